"""Matches between two players, for the benchmarks that measure strength."""

from random import Random

import boardwidget as bw

MOVE_LIMIT, SIDES = 200, ("red", "blue")


def opening(number, plies=2):
    """A few random moves, the same ones for the same number."""
    chance, state, moves = Random(number), bw.Oustwit().start(), []
    for _ in range(plies):
        moves.append(chance.choice(state.legal_moves()))
        state = state.play(moves[-1])
    return moves


def position(moves):
    return bw.Match.from_moves("oustwit", moves).states[-1]


def play(first, second, number):
    """The points of `first`. A player takes the game's number, state and moves."""
    moves, side = opening(number // 2), SIDES[number % 2]
    state = position(moves)
    while not state.outcome and len(moves) < MOVE_LIMIT:
        moves.append((first if state.turn == side else second)(number, state, moves))
        state = state.play(moves[-1])
    return float(state.outcome.winner == side) if state.outcome else 0.5


def duel(first, second, games):
    """Play each opening from both sides."""
    return summary([play(first, second, number) for number in range(games)])


def summary(points):
    wins, draws, losses = (points.count(each) for each in (1, 0.5, 0))
    return f"{sum(points) / len(points):.1%} (+{wins} ={draws} -{losses})"
