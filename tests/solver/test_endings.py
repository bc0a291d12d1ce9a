"""Endings that are searched to the last move, against a search that shares nothing with that."""

import re
from functools import cache
from random import Random

import pytest

import boardwidget as bw
from boardwidget.examples import ConnectFour, Othello

VALUES = {"win": 1, "draw": 0, "loss": -1}
REPORTED = (
    "e6f6f5d6f7g4c3e3c4d7f3d3h5g7c6g3d8b2e7c8d2b6g5c5h7d1b3h3e2f4b1a3a2h8a4e1b8b5g2f1c7g6b7e8b4f2"
)


@cache
def value(state):
    """1, 0 or -1 for the side to move, in a game whose sides take turns."""
    if state.outcome:
        return 0 if not state.outcome.winner else 1 if state.outcome.winner == state.turn else -1
    best = -1
    for after in sorted(map(state.play, state.legal_moves()), key=lambda s: len(s.legal_moves())):
        if (best := max(best, -value(after))) == 1:
            break
    return best


def ending(game, empties, seed):
    """From a game between weak players, which is closer than one of random moves."""
    chance, state = Random(seed), game.start()
    while [*map(state.at, game.squares)].count(None) > empties:
        careless = chance.random() < 0.2
        move = chance.choice(state.legal_moves()) if careless else bw.AI("easy", seed=seed)(state)
        if (state := state.play(move)).outcome:
            return ending(game, empties, seed + 1000)
    return state


def check(state, solution):
    assert VALUES[solution.result] == value(state) == -value(state.play(solution.move))
    end = bw.Match.from_moves(state, solution.line).state
    assert end.outcome and value(end) * (1 if end.turn == state.turn else -1) == value(state)
    assert solution.result == "draw" or len(solution.line) <= solution.within
    value.cache_clear()


@pytest.mark.slow
def test_an_ending_from_a_tournament():
    state = Othello().start()
    for move in re.findall("..", REPORTED):
        state = (state.play("pass") if "pass" in state.legal_moves() else state).play(move)
    solution = bw.solve(state)
    assert solution.result == "loss"
    check(state, solution)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 103))
def test_othello_with_14_empty_squares_is_solved_by_default(seed):
    state = ending(Othello(), 14, seed)
    check(state, bw.solve(state))


@pytest.mark.parametrize("game", [Othello(), ConnectFour()], ids=repr)
def test_short_endings_have_the_distance_that_deepening_finds(game):
    for seed in range(12):
        solution = bw.solve(state := ending(game, 7, seed))
        check(state, solution)
        assert solution.plies == bw.solve(state, depth=30).plies
