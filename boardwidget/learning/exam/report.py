"""What `accuracy` returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...display import Displayed
from ...draw import table
from ...draw.text import plies, plural
from ...rules import Game, State

Result = Literal["win", "draw", "loss"]


class Share(NamedTuple):
    """How often the player kept the result, and random moves would, in so many positions."""

    score: float
    random: float
    positions: int


@dataclass(frozen=True)
class Mistake:
    """A position in which the player's `move` gave up the `result` that the `right` moves keep."""

    state: State
    move: str
    right: tuple[str, ...]
    result: Result  # for the side to move, with best play
    after: Result  # for that side, after its move
    plies: int | None  # to the end with best play, or None in a draw

    def __str__(self) -> str:
        had = f"a win in {plies(self.plies)}" if self.plies else "a draw"
        does = "loses" if self.after == "loss" else "only draws"
        return f"{self.state.turn.title()} has {had}, but {self.move} {does}."


@dataclass(frozen=True, repr=False)
class Accuracy(Displayed):
    """How often a player's move keeps the true result. It displays with its worst positions.

    Attributes:
        score: The share of the positions in which it does, from 0 to 1.
        random: The share that random moves get in the same positions, on average.
        positions: How many were asked.
        by_distance: Those three for each number of plies to the end. Draws are under None.
        worst: Up to eight mistakes: wins turned into losses first, and the shortest of those.
    """

    _presenter = "boardwidget.presenters.accuracy:AccuracyPresenter"

    name: str
    game: Game
    score: float
    random: float
    positions: int
    by_distance: Mapping[int | None, Share]
    worst: tuple[Mistake, ...]

    @property
    def summary(self) -> str:
        return (
            f"{self.name} keeps the result in {percent(self.score)} of "
            f"{plural(self.positions, 'position')} of {self.game.title}. "
            f"Random moves keep it in {percent(self.random)}."
        )

    def __str__(self) -> str:
        rows = [
            (distance_name(distance), f"{count:,}", percent(score), percent(random))
            for distance, (score, random, count) in self.by_distance.items()
        ]
        header = ("With best play", "Positions", "Kept", "Random")
        return f"{self.summary}\n{table.text([header, *rows])}"

    def __repr__(self) -> str:
        kept = f"{percent(self.score)} of {plural(self.positions, 'position')}"
        return f"<Accuracy: {kept}; random moves get {percent(self.random)}>"


def distance_name(distance: int | None) -> str:
    return f"Win in {plies(distance)}" if distance else "Draw"


def percent(share: float) -> str:
    """To a tenth of a point. Only a perfect score reads 100%."""
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"
