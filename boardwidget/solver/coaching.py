"""What a review needs to know of one game: its chances, its patterns and its words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..rules import Game, Outcome, State


@dataclass(frozen=True)
class Curve:
    """The points that the side to move goes on to score, a draw being a half.

    `python -m benchmarks.chances GAME --fit` gives the figures.
    """

    wins: tuple[float, ...]  # with a forced win in 1 or 2 plies, 3 or 4... The last is for the rest
    losses: tuple[float, ...]
    even: float = 0.5  # with nothing forced, and a score of 0
    reach: float = 0  # the most that a score adds to that, or takes away
    scale: float = 1  # the score that moves it three quarters of that way

    def chance(self, plies: int, score: float) -> float:
        if not plies:
            return self.even + self.reach * math.tanh(score / self.scale)
        steps = self.wins if plies > 0 else self.losses
        return steps[min((abs(plies) - 1) // 2, len(steps) - 1)]


class Pattern(NamedTuple):
    """A way to win or lose that has a name."""

    name: str  # "the open pair"
    tip: str  # what a learner should know of it


OPEN_PAIR = Pattern(
    "the open pair", "Two pieces in a line, with its third square free, win on the next move."
)


class Coaching:
    """The default, for any game. A game's `coaching.py` has `coaching(game)`, giving its own."""

    fitted_levels: tuple[int, int] | None = None  # whose games, under these rules, gave the curve
    # If not, a fault with nothing forced in sight is left to theory, and is never a mistake.
    trusts_evaluation = True

    def __init__(self, game: Game) -> None:
        self.game = game

    def curve(self, side: str) -> Curve:
        """For positions in which `side` is to move."""
        return Curve((0.99, 0.97, 0.93), (0.01, 0.03, 0.07), reach=0.4, scale=25)

    def finish(self, states: Sequence[State], move: str) -> tuple[Pattern | None, str]:
        """The pattern of a win, and what its last `move` does, in words that follow "would".

        `states` are the last few positions of the game, and end with the finished one.
        """
        return None, "win"

    def victory(self, outcome: Outcome) -> str:
        """What a winning move does, in words that follow its name."""
        return "wins"

    def prize(self, outcome: Outcome) -> str:
        """What the winner gets, as in "gives Red the game" and "you can't stop" it."""
        return "the win"

    def trap(self, state: State, move: str, whose: str) -> str:
        """Why `move` does not do what it seems to, if so. `whose` is "your" or such as "X's"."""
        return ""
