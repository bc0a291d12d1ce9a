"""What the examples share. A set of squares is an integer with a bit for each, a "bitboard", so
one shift moves every piece at once. rules/grid.py has the helpers."""

from abc import abstractmethod
from dataclasses import dataclass, field

from boardwidget.rules import Game, Outcome, State, grid
from boardwidget.rules.game import Squares


class BitboardGame(Game):
    @abstractmethod
    def state(self, mine: int, theirs: int, turn: str) -> State:
        """The state with these pieces, and its outcome. `mine` are those of the side to move."""

    @abstractmethod
    def fault(self, mine: int, theirs: int, turn: str) -> str | None:
        """Why no game could come to this position, if none could."""

    def position(self, first: Squares = "", second: Squares = "", turn: str | None = None) -> State:
        bit, fault = grid.bits(self.size), None
        boards = [sum(map(bit.__getitem__, each)) for each in self._read_pieces(first, second)]
        for side in [self.side(turn)] if turn else self.sides:
            mine, theirs = boards if side == self.sides[0] else boards[::-1]
            if not (fault := self.fault(mine, theirs, side)):
                return self.state(mine, theirs, side)
        raise ValueError(f"Impossible position: {fault}.")


@dataclass(frozen=True, slots=True, repr=False)
class BitboardState(State):
    game: BitboardGame = field(hash=False)
    mine: int  # the pieces of the side to move
    theirs: int
    turn: str
    outcome: Outcome | None

    @property
    def waiting(self) -> str:
        return self.game.opponent(self.turn)

    def at(self, square: str) -> str | None:
        bit = grid.bits(self.game.size)[self.game.square(square)]
        return self.turn if self.mine & bit else self.waiting if self.theirs & bit else None

    def pieces(self, side: str) -> tuple[str, ...]:
        held = self.mine if self.game.side(side) == self.turn else self.theirs
        return grid.names(held, self.game.size)

    def lead(self, area: int) -> int:
        """How many more pieces the side to move has in `area` than its opponent."""
        return (self.mine & area).bit_count() - (self.theirs & area).bit_count()
