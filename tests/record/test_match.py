from contextlib import suppress
from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardwidget as bw
from tests.strategies import endless, matches


@pytest.mark.parametrize(
    "typed",
    [
        "1. c3 d4 2. e2",
        "1.C3,D4;2.E2",
        "1) c3 d4\r\n2) e2\r\n",
        "\ufeff1. c3 1... d4\t2. e2.",
        "c3\u00a0-\u00a0d4 -> e2",
        "c3. d4. e2.",
        "1 c3 d4\n2 e2",
        "1 c3 d4 2 e2",
        "c3d4e2",
        "['c3', 'd4', 'e2']",
        ["C3", " d4 ", "e2"],
    ],
)
def test_moves_are_read_as_typed(typed):
    assert bw.Match.from_moves("oustwit", typed).moves == ("c3", "d4", "e2")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1. a1 b2 2. a1", "Move 3 .* a1 is occupied by X"),
        ("a1 d4", "Move 2 .* off the board"),
        ("a1 banana", "Move 2 .* 'banana' is not a square"),
        ("5 1 9", "Move 1 .* '5' is not a square"),
        ("a1 b1 a2 b2 a3 c3", "Move 6 .* The game is over. X wins"),
    ],
)
def test_a_bad_record_names_the_move(typed, cause):
    with pytest.raises(bw.IllegalMove, match=cause):
        bw.Match.from_moves("tictactoe", typed)


@given(st.text("abcdefC123456 .,;)-\r\n") | st.text())
def test_any_text_is_a_match_or_an_illegal_move(text):
    with suppress(bw.IllegalMove):
        match = bw.Match.from_moves("oustwit", text)
        assert len(match.states) == len(match.moves) + 1


@given(matches())
def test_a_match_reads_its_own_text(match):
    assert bw.Match.from_moves(match.game, match.text) == match


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (repeat("a1"), "100,000 plies"),
        ("a1 " * 100_001, "100,000 plies"),
        (" " * 5_000_001, "5 MB"),
    ],
    ids=["endless", "long", "large"],
)
def test_an_oversized_record_is_refused_before_it_is_played(moves, cause):
    with pytest.raises(ValueError, match=cause):
        bw.Match.from_moves("oustwit", moves)


def test_the_longest_record_takes_no_more():
    match = bw.Match.from_moves("oustwit", endless(100_000))
    with pytest.raises(bw.IllegalMove, match="100,000 plies"):
        match.play("f6")


def test_the_move_limit_draws_but_a_win_on_it_stands():
    drawn = bw.Match.from_moves("tictactoe", "a1 b1", move_limit=2)
    assert drawn.outcome == bw.Outcome(None, "move limit")
    with pytest.raises(bw.IllegalMove, match="move limit"):
        drawn.play("c1")
    assert bw.Match.from_moves("tictactoe", "a1 b1 a2 b2 a3", move_limit=5).outcome.winner == "x"


def test_a_match_prints_and_displays():
    match = bw.Match.from_moves("tictactoe", "a1 b2 c3").resign("O")
    assert repr(match) == "<Match of tictactoe at ply 3. X wins: O resigned.>"
    assert str(match).endswith("X wins: O resigned.\n1. a1 b2 2. c3")
    assert "X wins: O resigned." in match._repr_svg_()
