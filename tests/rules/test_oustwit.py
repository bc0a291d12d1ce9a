import json
from collections import Counter
from pathlib import Path

import pytest

import boardwidget as bw

GAME = bw.Oustwit()
CASES = Path(__file__).parents[1] / "cases" / "oustwit-endings.jsonl"
ENDINGS = [json.loads(line) for line in CASES.read_text().splitlines()]


def test_move_sequences():
    ways, counts = Counter([GAME.start()]), [36]
    for _ in range(3):
        following = Counter()
        for state, count in ways.items():
            for move in state.legal_moves():
                following[state.play(move)] += count
        ways = following
        counts.append(sum(len(state.legal_moves()) * count for state, count in ways.items()))
    assert counts == [36, 1_260, 42_900, 1_421_952]


@pytest.mark.parametrize("case", ENDINGS, ids=lambda case: case["case"])
def test_endings(case):
    state = bw.Match.from_moves(GAME, case["moves"]).state
    assert state.pieces("red") == tuple(case["red"].split())
    assert state.pieces("blue") == tuple(case["blue"].split())
    assert state.outcome.winner == case["winner"]
    assert {state.at(square) for square in state.outcome.squares} == {case["winner"]}
    assert state.legal_moves() == ()


def test_every_ruling_on_a_double_win():
    doubles = [
        match
        for case in ENDINGS
        if (match := bw.Match.from_moves(GAME, case["moves"])).outcome.reason == "double win"
    ]
    assert len(doubles) >= 4
    for match in doubles:
        winners = [
            bw.Match.from_moves(bw.Oustwit(double_win=ruling), match.moves).outcome.winner
            for ruling in ("mover", "opponent", "draw")
        ]
        assert winners == [match.states[-2].turn, match.state.turn, None]


def test_one_move_pushes_blocks_and_returns():
    state = GAME.position("a1 c2", "b3 d2")
    assert set(state.events("b2")) == {
        bw.Event("placed", "red", "b2"),
        bw.Event("pushed", "blue", "b3", "b4"),
        bw.Event("blocked", "red", "c2", "d2"),
        bw.Event("returned", "red", "a1"),
    }
    assert state.play("b2") == GAME.position("b2 c2", "b4 d2", turn="blue")
    assert state.play("b2").in_hand("red") == 6


def test_pushing_the_opponent_into_a_line_loses():
    state = GAME.position("", "a4 b3 c4").play("b2")
    assert state.outcome == bw.Outcome("blue", "pushed into a line", ("a4", "b4", "c4"))
    assert GAME.verdict(state.outcome) == "Blue wins: Red pushed Blue into a line."


@pytest.mark.parametrize("pieces", ["a5 a6 b1", "a1 a2 a4", "a6 c1 d2", "a1 a6 b5"])
def test_gaps_and_edges_break_a_line(pieces):
    assert GAME.position(pieces, "", turn="blue").outcome is None


def test_pieces_have_no_age():
    one, other = (bw.Match.from_moves(GAME, moves).state for moves in ("a1 f6 d1", "d1 f6 a1"))
    assert one == other
    assert len({one, other}) == 1


def test_other_sizes_and_hands():
    match = bw.Match.from_moves(bw.Oustwit(size=10, pieces=2), "a10 j1 j10")
    assert match.outcome == bw.Outcome("red", "all pieces", ("a10", "j10"))


@pytest.mark.parametrize(
    ("red", "cause"),
    [("a1 a3 a5 c1 c3 c5 e1 e3 f6", "only 8"), ("a1 a3 a5 c1 c3 c5 e1 e3", "Red has placed every")],
)
def test_impossible_positions(red, cause):
    with pytest.raises(ValueError, match=cause):
        GAME.position(red, "", turn="red")
