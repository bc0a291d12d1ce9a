"""Practical chances: how positions turn out between players of levels 4 and 5.

`python -m benchmarks.chances --fit` gives the figures here.
"""

import math
from dataclasses import dataclass

from ...games.oustwit.rules import Oustwit
from ...games.tictactoe.rules import TicTacToe
from ...rules import Game, State
from ...solver.levels import AI
from ...solver.solve import is_solved
from .lookahead import Lookahead, is_compiled

_GLANCE = AI("hard", nodes=2_000, seed=0, traps=False)
_IN_SIGHT = 11  # plies; in tic-tac-toe, a longer win is no easier to collect than a draw is to win


@dataclass(frozen=True)
class Curve:
    """The points that the side to move goes on to score, a draw being a half."""

    wins: tuple[float, ...]  # with a forced win in 1 or 2 plies, 3 or 4... The last is for the rest
    losses: tuple[float, ...]
    reach: float = 0  # with nothing forced, the most that the score moves it from a half
    scale: float = 1  # the score that goes three quarters of that way

    def chance(self, plies: int, score: float) -> float:
        if not plies:
            return 0.5 + self.reach * math.tanh(score / self.scale)
        steps = self.wins if plies > 0 else self.losses
        return steps[min((abs(plies) - 1) // 2, len(steps) - 1)]


OUSTWIT = Curve((0.99, 0.98, 0.89, 0.69), (0.01, 0.01, 0.08, 0.18), reach=0.18, scale=35)
TICTACTOE = Curve((0.99, 0.99, 0.98), (0.01, 0.01, 0.02), reach=0.06, scale=80)
_ESTIMATE = Curve((0.99, 0.97, 0.93), (0.01, 0.03, 0.07), reach=0.4, scale=25)


def curve_for(game: Game) -> Curve:
    return TICTACTOE if is_solved(game) else OUSTWIT if is_compiled(game) else _ESTIMATE


def is_fitted(game: Game) -> bool:
    """Whether the curve comes from games under these very rules."""
    return game == TicTacToe() or (game == Oustwit() and is_compiled(game))


def features(look: Lookahead, state: State) -> tuple[int, float]:
    """The distance to a forced end within the usual horizon, or else a quick search's score."""
    forced = look.at(state)
    if is_solved(state.game):
        # With nothing in sight, it is the second side that does better between such players.
        edge = -100 if state.turn == state.game.sides[0] else 100
        return (forced.plies, 0) if 0 < abs(forced.plies) <= _IN_SIGHT else (0, edge)
    if 0 < abs(forced.plies) <= look.horizon:
        return forced.plies, 0
    return 0, _GLANCE.search(state, stop=look.stop).score or 0


def practical_chance(look: Lookahead, state: State) -> float:
    """For the side to move. Only a finished game is certain."""
    if outcome := state.outcome:
        return float(outcome.winner == state.turn) if outcome.winner else 0.5
    return curve_for(state.game).chance(*features(look, state))
