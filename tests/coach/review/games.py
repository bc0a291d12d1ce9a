"""Games to review, and a plain search to judge the review's claims by."""

import random
from functools import cache

import boardwidget as bw
from boardwidget.examples import Breakthrough, ConnectFour, Othello

EXAMPLES = [ConnectFour(), Othello(), Breakthrough()]
MISSED_WIN = bw.Match.from_moves("oustwit", "b3 f3 e4 d5 d4 e3 e5 c4 d3 d5 c4 b2 b5 d2 c3")
ALLOWED_LOSS = bw.Match.from_moves(
    "oustwit", "a2 d1 d2 b2 c2 d3 b3 c2 d3 b3 c2 e2 b4 c3 e5 b4 c3 c2"
)


def random_match(game, seed, move_limit=30):
    rng, match = random.Random(seed), bw.Match.from_moves(game, move_limit=move_limit)
    while not match.outcome:
        match = match.play(rng.choice(match.state.legal_moves()))
    return match


def beginners_match(game, seed, levels=(1, 2), move_limit=100):
    """Each move has its own seed, so that a position that comes again need not repeat its move."""
    match = bw.Match.from_moves(game, move_limit=move_limit)
    while not match.outcome:
        level = levels[match.game.sides.index(match.state.turn)]
        match = match.play(bw.AI(level, seed=100 * seed + len(match.moves))(match.state))
    return match


def ending(game, seed, plies=4):
    """The last plies of a random game, as a match of their own."""
    return last_plies(random_match(game, seed, move_limit=None), plies)


def last_plies(match, plies):
    plies = min(plies, len(match.moves))
    return bw.Match.from_moves(match.states[-plies - 1], match.moves[-plies:])


@cache
def forces_win(state, side, plies):
    """From the rules alone. It shares nothing with the solver."""
    if state.outcome or not plies:
        return bool(state.outcome) and state.outcome.winner == side
    answers = (forces_win(state.play(move), side, plies - 1) for move in state.legal_moves())
    return any(answers) if state.turn == side else all(answers)
