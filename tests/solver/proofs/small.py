"""Small proofs and an independent judge of them, which the tests here share."""

from functools import cache
from random import Random

import boardwidget as bw
from tests.search.positions import TACTICS, after


def tactic(plies):
    """A position whose shortest win, as an outside program found, takes that many plies."""
    case = next(each for each in TACTICS if each["win_in_plies"] == plies)
    return after(bw.Oustwit().start(), case["moves"])


@cache
def small_proof(plies=5):
    return bw.proof(tactic(plies), nodes=100_000)


def wins_within(state, side, plies):
    """The definition itself, with no table and no cleverness."""
    if state.outcome or not plies:
        return bool(state.outcome) and state.outcome.winner == side
    results = (wins_within(state.play(move), side, plies - 1) for move in state.legal_moves())
    return any(results) if state.turn == side else all(results)


def near_the_end(game, seed, plies=3):
    """The position that many plies before the end of a random game."""
    chance, states = Random(seed), [game.start()]
    while not states[-1].outcome:
        states.append(states[-1].play(chance.choice(states[-1].legal_moves())))
    return states[-1 - plies]
