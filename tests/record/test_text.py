import random
import re
import textwrap
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardwidget as bw
from boardwidget.coach.analysis import Analysis
from tests.strategies import matches

SAMPLES = Path(__file__).parent / "samples"
MATCH = bw.Match.load(SAMPLES / "match-v1.json")
TEXT = (SAMPLES / "match-v1.txt").read_text("utf-8")
WON = bw.Match.from_moves(
    "oustwit", "e4 e1 f3 c6 d5", players=('A "B" [c] *d* _e_ -- ...', "é  %41")
)

# What chat and mail programs, and the people who use them, do to a message.
MANGLINGS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "one line": lambda text: " ".join(text.split()),
    "wrapped": lambda text: textwrap.fill(text, 12, break_long_words=False, break_on_hyphens=False),
    "quoted": lambda text: textwrap.indent(text, "> > ", lambda line: True),
    "fenced": lambda text: f"```pgn\n{text}```",
    "chatter": lambda text: f"Here's game 1 (we're at 1-0), see a1:\n{text}\nWhy not c3?",
    "curled": lambda text: re.sub('"(.*)"', r"“\1”", text),
    "dashes": lambda text: re.sub(r"(?<=\d)-(?=\d)|--", "–", text).replace("...", "…"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "markdown": lambda text: re.sub(r"(?<!\w)([*_])(\w.*?)\1", r"\2", text),
}


def test_version_1_opens_whole():
    assert bw.Match.from_text(TEXT) == MATCH
    assert MATCH.to_text() == TEXT


@given(matches(), st.tuples(*[st.none() | st.text(st.characters())] * 2), st.booleans())
def test_every_match_survives_its_text(match, players, resigned):
    match = replace(match, players=players)
    match = match.resign(match.state.turn, "forfeit") if resigned and not match.outcome else match
    assert bw.Match.from_text(match.to_text()) == match


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
@pytest.mark.parametrize("match", [MATCH, WON, WON.until(3), WON.until(0)], ids=repr)
def test_it_comes_whole_through_a_message(match, mangle):
    assert bw.Match.from_text(mangle(match.to_text())) == match


@pytest.mark.parametrize("match", [MATCH, WON], ids=repr)
def test_a_text_that_is_cut_short_is_refused_or_whole(match):
    text = match.to_text()
    for end in range(len(text)):
        with suppress(ValueError):
            assert bw.Match.from_text(text[:end]) == match, text[:end]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace('widget "1"', 'widget "2"'), "version 2, newer.*Upgrade"),
        (TEXT + TEXT, "more than one match"),
        (TEXT.replace(" 2. d4", ""), "should have 3 plies, and has 2"),
        (TEXT.replace("c3", "b2"), "Move 2 .* occupied"),
        (TEXT.replace('"50"', '"fifty"'), "MoveLimit takes a whole number"),
        (TEXT.replace("size=", "width="), "no option 'width'"),
        (WON.to_text().replace("1-0", "0-1"), "0-1 does not follow.*Red wins"),
        ("1. c3 d4", "does not say its game"),
        (" \n", "empty"),
        (" " * 5_000_001, "5 MB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_text_names_its_fault(text, cause):
    with pytest.raises(ValueError, match=cause):
        bw.Match.from_text(text)


def test_bare_moves_take_the_game_that_is_given_and_tags_overrule_it():
    assert bw.Match.from_text("1. c3 d4", "oustwit").moves == ("c3", "d4")
    assert bw.Match.from_text("1. c3 0-1", "oustwit").outcome == bw.Outcome("blue", "resignation")
    assert bw.Match.from_text(TEXT, "tictactoe") == MATCH


@given(st.data())
def test_any_damage_is_a_value_error_or_a_match(data):
    at = data.draw(st.integers(0, len(TEXT)))
    text = TEXT[:at] + data.draw(st.text('[]"{}()=/%*-10a \n', max_size=4)) + TEXT[at + 1 :]
    with suppress(ValueError):
        assert bw.Match.from_text(text).game.name == "oustwit"


def test_othello_transcripts_are_read_with_their_players_and_disc_score():
    passes = 0
    for seed in range(40):
        chance, match = random.Random(seed), bw.Match.from_moves("othello", players=("Ann", None))
        while not match.outcome:
            match = match.play(chance.choice(match.state.legal_moves()))
        score = "-".join(str(len(match.state.pieces(side))) for side in match.game.sides)
        moves = "".join(move.upper() for move in match.moves if move != "pass")
        tags = f'[Event "Open"]\n[Black "Ann"]\n[White "?"]\n[Result "{score}"]\n'
        assert bw.Match.from_text(f"{tags}{moves}\n{score}", "othello") == match
        assert bw.Match.from_text(tags + moves, "othello") == match
        assert bw.Match.from_moves("othello", f"{moves} {score}").moves == match.moves
        passes += "pass" in match.moves
    assert passes > 5
    with pytest.raises(ValueError, match="does not follow"):
        bw.Match.from_text(f"{moves} 32-32", "othello")


@pytest.mark.parametrize(
    ("typed", "tree"),
    [
        ("1. c3 d4 (e4) 2. f1", "1. c3 d4 (1… e4) 2. f1"),
        ("1. c3 d4 ({Better is} 1... e4 2. a1) 2. f1", "1. c3 d4 (1… e4 {Better is} 2. a1) 2. f1"),
        ("c3 d4 (e4 a1 (b1)) (e5) f1", "1. c3 d4 (1… e4 2. a1 (2. b1)) (1… e5) 2. f1"),
        ("c3 d4 (e4 was better) f1 ; a fine move", "1. c3 d4 {e4 was better} 2. f1 {a fine move}"),
    ],
)
def test_a_match_and_an_analysis_read_a_variation_alike(typed, tree):
    assert Analysis.from_text(typed, "oustwit").text == tree
    assert bw.Match.from_text(typed, "oustwit").moves == ("c3", "d4", "f1")


@pytest.mark.parametrize("name", ["windows", "one line", "wrapped", "quoted", "fenced", "chatter"])
def test_an_analysis_comes_whole_through_a_message(name):
    analysis = Analysis.from_text("c3 d4 (e4 a1) f1", "oustwit")
    analysis.comment = "A long remark… that (surely) wraps,\nwith 1-0 and {braces} in it"
    assert Analysis.from_text(MANGLINGS[name](analysis.to_text())).text == analysis.text
