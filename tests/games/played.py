"""The games that every feature is tried on, and a match of each."""

from functools import cache
from itertools import count
from random import Random

import boardwidget as bw
from boardwidget.examples import Breakthrough, ConnectFour, Othello
from tests.games.race import Race

GAMES = [bw.TicTacToe(), bw.Oustwit(), ConnectFour(), Othello(), Breakthrough(), Race()]


@cache
def random_match(game):
    """The first that the last mover wins, with a pass and a move twice running if they exist."""
    for seed in count():
        chance, match = Random(seed), bw.Match.from_moves(game)
        while not match.outcome:
            match = match.play(chance.choice(match.state.legal_moves()))
        movers = [state.turn for state in match.states[:-1]]
        if (
            match.outcome.winner == movers[-1]
            and len(movers) > 6
            and ("pass" in match.moves or not isinstance(game, Othello | Race))
            and (any(map(str.__eq__, movers, movers[1:])) or not isinstance(game, Race))
        ):
            return match
    raise AssertionError


def samples(match):
    """The start, the last position with a move, and those before a pass or a move twice running."""
    steps = zip(match.states, match.moves, match.states[1:], strict=False)
    odd = [state for state, move, after in steps if move == "pass" or state.turn == after.turn]
    return [match.states[0], *odd[:3], match.states[-2]]


def winners(state, plies):
    """The side that wins by force within `plies`, and the moves that do so if it is to move."""

    def winner(state, plies):
        if state.outcome or not plies:
            return state.outcome and state.outcome.winner
        found = {winner(state.play(move), plies - 1) for move in state.legal_moves()}
        return state.turn if state.turn in found else found.pop() if len(found) == 1 else None

    moves = [m for m in state.legal_moves() if winner(state.play(m), plies - 1) == state.turn]
    return winner(state, plies), moves
