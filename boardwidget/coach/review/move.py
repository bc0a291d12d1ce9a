"""What a review says of one move."""

from dataclasses import dataclass
from typing import Literal

from ...rules import State
from .theory import points_lost

Grade = Literal["good", "inaccuracy", "mistake", "blunder"]
Label = Literal[Grade, "forced", "too late", "in a lost position"]
Tag = Literal["missed-win", "allowed-loss", "only-move", "found-win", "theory", "lost", "too-late"]
Fault = Literal["missed", "allowed", "quiet"]  # a slip's kind: of a forced win, or of neither
Result = Literal["win", "draw", "loss"]

GRADES: tuple[Grade, ...] = ("good", "inaccuracy", "mistake", "blunder")


@dataclass(frozen=True, slots=True, repr=False)
class ReviewedMove:
    """A move and its grade. `before` and `after` are the mover's chances, a draw being a half."""

    state: State  # the position that it was played in
    move: str
    before: float
    after: float
    line: tuple[str, ...]  # the best play from `state`
    refutation: tuple[str, ...]  # the best play after `move`
    grade: Grade = "good"
    tags: tuple[Tag, ...] = ()
    why: str = ""  # what a slip missed or allowed, or what a good move does
    advice: str = ""  # what the best move would have done, unless this one was good
    pattern: str = ""  # the name of the way to win that was missed or allowed
    tip: str = ""  # what a learner should know of that pattern
    fault: Fault | None = None
    proved: tuple[Result | None, Result | None] = (None, None)  # for the mover, before and after
    has_puzzle: bool = False

    @property
    def side(self) -> str:
        return self.state.turn

    @property
    def best(self) -> str:
        return self.line[0]

    @property
    def label(self) -> Label:
        """The grade, unless "good" would praise a move where no choice mattered."""
        if len(self.state.legal_moves()) == 1:
            return "forced"
        if "lost" in self.tags:
            return "too late" if "too-late" in self.tags else "in a lost position"
        return self.grade

    @property
    def drop(self) -> float:
        """The points of win chance, out of 100, that the move gave away."""
        return 0 if self.move == self.best else points_lost(self.before, self.after)

    def __repr__(self) -> str:
        better = f", {self.best} was better" if self.grade != "good" else ""
        return f"<{self.side.title()} {self.move}: {self.label}{better}>"
