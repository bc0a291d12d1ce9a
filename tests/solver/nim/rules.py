from dataclasses import dataclass

from boardwidget.rules import Game, Outcome, State, grid


class Nim(Game):
    """Mark an empty square, and with it every empty square below. The last to mark wins."""

    name, size, sides = "nim", (5, 7), ("x", "o")

    def start(self):
        return NimState(self, (0,) * 5, "x")


@dataclass(frozen=True)
class NimState(State):
    game: Nim
    heights: tuple
    turn: str

    @property
    def outcome(self):
        return Outcome(self.game.opponent(self.turn)) if min(self.heights) == 7 else None

    def at(self, square):
        file, rank = grid.coordinates(square)
        return "x" if rank < self.heights[file] else None

    def legal_moves(self):
        return tuple(square for square in self.game.squares if not self.at(square))

    def play(self, move):
        file, rank = grid.coordinates(self.parse_move(move))
        heights = (*self.heights[:file], rank + 1, *self.heights[file + 1 :])
        return NimState(self.game, heights, self.game.opponent(self.turn))
