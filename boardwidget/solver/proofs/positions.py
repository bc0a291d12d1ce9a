"""How a proof names a position: by a key that its turns and reflections share.

A key has a letter for each square, a1 first and then up each file: "x" for the side to move,
"o" for the other, and "." for neither. Where marks vanish, they are "a", "b", "c" and "A", "B",
"C" from the oldest. Of a position's images, the key is the first in alphabetical order.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from ...games.oustwit.rules import Oustwit
from ...games.tictactoe.rules import TicTacToe
from ...rules import Game, State, grid


class Orientation(NamedTuple):
    """One way to turn the board. A move that is not a square stays as it is."""

    letters: Callable[[Any], Any]  # picks a key's letters from those of the squares
    forth: dict[str, str]
    back: dict[str, str]

    def to_key(self, move: str) -> str:
        return self.forth.get(move, move)

    def to_board(self, move: str) -> str:
        return self.back.get(move, move)


def key_of(state: State) -> tuple[str, Orientation]:
    """The position's key, and the way to turn the board so that it reads so."""
    game = state.game
    aged = isinstance(game, TicTacToe) and game.mark_limit
    own, other = state.pieces(state.turn), state.pieces(game.opponent(state.turn))
    letters = dict.fromkeys(game.squares, ".")
    letters.update(zip(own, "abc" if aged else repeat("x"), strict=False))
    letters.update(zip(other, "ABC" if aged else repeat("o"), strict=False))
    images = (("".join(each.letters(letters)), each) for each in orientations(game))
    return min(images, key=itemgetter(0))


@lru_cache(maxsize=16)
def orientations(game: Game) -> list[Orientation]:
    """The identity first. A game of your own has no other, since its rules may favour a side."""
    symmetries = grid.symmetries(game.size)[: 8 if type(game) in (Oustwit, TicTacToe) else 1]
    inverses = [{image: square for square, image in each.items()} for each in symmetries]
    return [
        Orientation(itemgetter(*map(back.get, game.squares)), forth, back)
        for forth, back in zip(symmetries, inverses, strict=True)
    ]
