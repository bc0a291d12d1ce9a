"""A game with what the examples lack: a move twice running, a free pass, glyphs, a tall board."""

from dataclasses import dataclass, replace

import boardwidget as bw
from boardwidget.rules import grid


class Race(bw.Game):
    """Step a piece forward, or capture diagonally and move again. You may pass once in the game.

    Reach the far rank to win. A side that can neither move nor pass loses.
    """

    name, size, sides = "race", (3, 5), ("north", "south")
    shapes, chequered = ("♞", "♞"), True

    def start(self):
        return self.position("a1 b1 c1", "a5 b5 c5")

    def position(self, first="", second="", turn=None):
        pieces = tuple(frozenset(self.read_squares(each)) for each in (first, second))
        return RaceState(self, pieces, self.side(turn or "north"), frozenset(self.sides))


@dataclass(frozen=True, repr=False)
class RaceState(bw.State):
    game: Race
    held: tuple
    turn: str
    may_pass: frozenset

    def at(self, square):
        owners = zip(self.game.sides, self.held, strict=True)
        return next((side for side, held in owners if square in held), None)

    def _moves(self):
        mover = self.game.sides.index(self.turn)
        steps = [
            square + to
            for square in sorted(self.held[mover])
            for sideways in (-1, 0, 1)
            if (to := grid.step(square, (sideways, 1 - 2 * mover), self.game.size))
            and self.at(to) == (self.game.opponent(self.turn) if sideways else None)
        ]
        return (*steps, "pass") if self.turn in self.may_pass else tuple(steps)

    @property
    def outcome(self):
        for side, held, rank in zip(self.game.sides, self.held, "51", strict=True):
            if arrived := tuple(square for square in held if square[1] == rank):
                return bw.Outcome(side, "a piece reached the far rank", arrived)
        return None if self._moves() else bw.Outcome(self.game.opponent(self.turn), "no move")

    def legal_moves(self):
        return () if self.outcome else self._moves()

    def play(self, move):
        move, waiting = self.parse_move(move), self.game.opponent(self.turn)
        if move == "pass":
            return replace(self, turn=waiting, may_pass=self.may_pass - {self.turn})
        start, to = move[:2], move[2:]
        held = tuple(each - {start} | {to} if start in each else each - {to} for each in self.held)
        return replace(self, held=held, turn=self.turn if self.at(to) else waiting)
