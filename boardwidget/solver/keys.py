"""How a proof names a position: by a key that its turns and reflections share.

A key has a letter for each square, a1 first and then up each file: "x" for the side to move,
"o" for the other, and "." for neither. Where marks vanish, they are "a", "b", "c" and "A", "B",
"C" from the oldest. Of a position's images, the key is the first in alphabetical order.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from ..rules import Game, State


class Strategy(NamedTuple):
    """The winner's move and the plies left, by key. Wins in one are left out."""

    winner: str | None
    entries: Mapping[str, tuple[str, int]]


DRAWN = Strategy(None, {})  # it is proved that neither side has one


class Orientation(NamedTuple):
    """One way to turn the board. A move that is not a square stays as it is."""

    letters: Callable[[Any], Any]  # picks a key's letters from those of the squares
    forth: dict[str, str]
    back: dict[str, str]

    def to_key(self, move: str) -> str:
        return self.forth.get(move, move)

    def to_board(self, move: str) -> str:
        return self.back.get(move, move)


class PositionKeys:
    """The keys of one game's positions."""

    def __init__(self, game: Game, symmetries: Sequence[dict[str, str]], aged: bool) -> None:
        self._game, self._aged = game, aged
        inverses = [{image: square for square, image in each.items()} for each in symmetries]
        self.orientations = [
            Orientation(itemgetter(*map(back.get, game.squares)), forth, back)
            for forth, back in zip(symmetries, inverses, strict=True)
        ]

    def of(self, state: State) -> tuple[str, Orientation]:
        """The position's key, and the way to turn the board so that it reads so."""
        own, other = state.pieces(state.turn), state.pieces(self._game.opponent(state.turn))
        letters = dict.fromkeys(self._game.squares, ".")
        letters.update(zip(own, "abc" if self._aged else repeat("x"), strict=False))
        letters.update(zip(other, "ABC" if self._aged else repeat("o"), strict=False))
        images = (("".join(each.letters(letters)), each) for each in self.orientations)
        return min(images, key=itemgetter(0))
