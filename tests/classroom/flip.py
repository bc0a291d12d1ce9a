"""A game that is unlike the built-in ones: its board fills up, and pieces change sides."""

from dataclasses import dataclass

import boardwidget as bw


class Flip(bw.Game):
    """A piece takes over its neighbours in the same rank. On a full board, the most pieces win."""

    name, size, sides = "flip", 3, ("black", "white")

    def start(self):
        return FlipState(self, (None,) * 9, "black")


@dataclass(frozen=True)
class FlipState(bw.State):
    game: Flip
    cells: tuple
    turn: str

    @property
    def outcome(self):
        return None if None in self.cells else bw.Outcome(max(self.cells, key=self.cells.count))

    def at(self, square):
        return self.cells[self.game.squares.index(square)]

    def legal_moves(self):
        return tuple(square for square in self.game.squares if not self.at(square))

    def play(self, move):
        placed = self.game.squares.index(self.parse_move(move))
        cells = tuple(
            self.turn if at == placed or (owner and abs(at - placed) == 3) else owner
            for at, owner in enumerate(self.cells)
        )
        return FlipState(self.game, cells, self.game.opponent(self.turn))
