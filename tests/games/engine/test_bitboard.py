"""The compiled rules against the plain ones."""

from collections import Counter

import pytest
from numba import njit

import boardwidget as bw
from benchmarks.baseline import perft
from boardwidget.games.oustwit.engine import bitboard
from tests.search.positions import wander

GAME = bw.Oustwit()
BIT = dict(zip(GAME.squares, bitboard.BITS.tolist(), strict=True))


@njit
def play(own, other, piece):
    return bitboard.play(own, other, piece)


@njit
def winning_squares(own, other):
    return bitboard.winning_squares(own, other)


def bits(state, first):
    return tuple(sum(map(BIT.get, state.pieces(side))) for side in (first, GAME.opponent(first)))


@pytest.mark.parametrize(
    ("depth", "counts"),
    [(1, (36, 0)), (2, (1260, 0)), (4, (1_421_952, 0)), (5, (45_923_628, 58_888))],
)
def test_move_counts(depth, counts):
    assert perft(0, 0, depth) == counts


def test_moves_and_winning_squares_match_the_rules():
    endings = Counter()
    for state in wander(GAME, 1500):
        own, other = bits(state, state.turn)
        wins = 0
        for move in state.legal_moves():
            after = state.play(move)
            assert play(own, other, BIT[move]) == bits(after, state.turn)
            if after.outcome:
                endings[after.outcome.reason] += 1
                wins |= BIT[move] * (after.outcome.winner == state.turn)
        assert winning_squares(own, other)[0] == winning_squares(other, own)[1] == wins
    assert endings.keys() == {"line", "all pieces", "pushed into a line", "double win"}
