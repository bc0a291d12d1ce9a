"""A learner's score, for each step and in all."""

from dataclasses import asdict, dataclass, replace
from typing import Any


@dataclass(frozen=True)
class StepRecord:
    """What a learner did on one step, up to the first time that it was solved."""

    topic: str
    text: str
    solved: bool = False
    mistakes: int = 0
    hints: int = 0
    told: bool = False  # whether a hint gave the answer away

    @property
    def begun(self) -> bool:
        return self.solved or self.mistakes + self.hints > 0

    def plus(self, later: "StepRecord") -> "StepRecord":
        """This record, with what happened `later`. A solved step's record stands."""
        if self.solved:
            return self
        mistakes, hints = self.mistakes + later.mistakes, self.hints + later.hints
        told = self.told or later.told
        return replace(self, solved=later.solved, mistakes=mistakes, hints=hints, told=told)

    @property
    def stars(self) -> int:
        """Three with no help, two after one mistake or hint, and otherwise one."""
        if not self.solved:
            return 0
        return 1 if self.told else max(1, 3 - self.mistakes - self.hints)


@dataclass(frozen=True, repr=False)
class Progress:
    """A record for each of `steps`, and their totals."""

    steps: tuple[StepRecord, ...]

    @property
    def solved(self) -> int:
        return sum(step.solved for step in self.steps)

    @property
    def total(self) -> int:
        return len(self.steps)

    @property
    def done(self) -> bool:
        return self.solved == self.total

    @property
    def mistakes(self) -> int:
        return sum(step.mistakes for step in self.steps)

    @property
    def hints(self) -> int:
        return sum(step.hints for step in self.steps)

    @property
    def stars(self) -> int:
        return sum(step.stars for step in self.steps)

    def rows(self) -> list[dict[str, Any]]:
        """A dictionary for each step, as pandas takes them."""
        return [asdict(step) | {"stars": step.stars} for step in self.steps]

    def __repr__(self) -> str:
        return (
            f"<Progress: {self.solved} of {self.total} solved; "
            f"stars {self.stars}, mistakes {self.mistakes}, hints {self.hints}>"
        )
