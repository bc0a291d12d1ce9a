"""Random games for property tests."""

import random

from hypothesis import strategies as st

import boardwidget as bw

GAMES = [
    bw.TicTacToe(),
    bw.TicTacToe(None),
    bw.TicTacToe(None, "draw"),
    bw.Oustwit(),
    bw.Oustwit(double_win="draw"),
    bw.Oustwit(4, 5, "opponent"),
]


def random_match(game, seed, plies=60):
    rng, match = random.Random(seed), bw.Match.from_moves(game)
    while not match.outcome and len(match.moves) < plies:
        match = match.play(rng.choice(match.state.legal_moves()))
    return match


def matches(games=GAMES):
    return st.builds(random_match, st.sampled_from(games), st.integers(), st.integers(1, 60))


def endless(plies):
    """Moves of Oustwit in which each side keeps pushing the other off the edge."""
    return [("a1", "a2", "b1")[ply % 3] for ply in range(plies)]
