"""One learner's way through some steps."""

import reprlib
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from ..draw.position import Drawing
from ..record import Match
from .progress import Progress, StepRecord
from .step import Step
from .tasks import Feedback, Hint, Picks, Predict, Task


class Tutor:
    """Judges answers, gives hints and keeps the score. A wrong answer leaves `match` as it was."""

    match: Match  # the right moves of this step so far, with their replies
    task: Task | None  # None once the step is solved
    instruction: str
    picks: Picks  # the part of an answer that has been given
    hints: tuple[Hint, ...]  # those shown for this task
    feedback: Feedback | None
    demonstration: Match | None  # the moves that the feedback speaks of

    def __init__(self, steps: Iterable[Step]) -> None:
        self.steps = (steps,) if isinstance(steps, Step) else tuple(steps)
        if not self.steps:
            raise ValueError("A lesson needs at least one step.")
        for step in self.steps:
            if not isinstance(step, Step):
                raise TypeError(f"A lesson is made of Steps, not {reprlib.repr(step)}.")
        self._events: list[tuple[int, StepRecord]] = []
        self.reset()

    def reset(self) -> None:
        headings = [step.topic for step in self.steps]
        topics: Iterable[str] = accumulate(headings, lambda last, own: own or last)
        self.progress = Progress(tuple(map(StepRecord, topics, (step.text for step in self.steps))))
        self.go(0)

    def take_events(self) -> list[tuple[int, StepRecord]]:
        """Each mistake, hint and solution since the last call, with the index of its step."""
        events, self._events = self._events, []
        return events

    def go_to_first_unsolved(self) -> None:
        self.go(min(range(len(self.steps)), key=lambda index: self.progress.steps[index].solved))

    def go(self, index: int) -> None:
        if not hasattr(index, "__index__") or not 0 <= index < len(self.steps):
            span = f"0 to {len(self.steps) - 1}"
            raise ValueError(f"There is no step {reprlib.repr(index)}. They run from {span}.")
        self.index, self.step = int(index), self.steps[index]
        self.match = Match.from_moves(self.step.state)
        self.feedback = self.demonstration = None
        self._enter(())

    def retry(self) -> None:
        self.go(self.index)

    def next(self) -> None:
        """Go to the next step that is unsolved, round the end if need be; or else to the next."""
        count = len(self.steps)
        order = [(self.index + ahead) % count for ahead in range(1, count + 1)]
        self.go(min(order, key=lambda index: self.progress.steps[index].solved))

    def play(self, pick: str) -> Feedback:
        task = self._unsolved()
        picks = (*self.picks, task.read(pick))
        if isinstance(task, Predict) and len(picks) < len(task.pieces):
            self.picks, self.feedback, self.demonstration = picks, None, None
            return Feedback(None, task.question(picks))
        self.picks, self.feedback = (), (feedback := task.judge(picks))
        self.demonstration = Match.from_moves(task.state, feedback.moves)
        if feedback.right:
            self.match = Match.from_moves(self.step.state, self.match.moves + feedback.moves)
            self._enter(self._path + picks)
            self._note(solved=self.task is None)
        else:
            self._note(mistakes=1)
        return feedback

    def hint(self) -> str:
        hints = self._unsolved().hints
        if len(self.hints) < len(hints):
            self.hints = hints[: len(self.hints) + 1]
            self._note(hints=1, told=self.hints == hints)
        self.feedback = self.demonstration = None
        return self.hints[-1].text

    @property
    def record(self) -> StepRecord:
        return self.progress.steps[self.index]

    @property
    def drawings(self) -> tuple[Drawing, ...]:
        hinted = self.hints[-1].drawings if self.hints else ()
        own = self.task.drawings(self.picks) if self.task else ()
        covered = {each.square for each in hinted if not each.to}
        return (*(each for each in own if each.to or each.square not in covered), *hinted)

    def _enter(self, path: Picks) -> None:
        self._path, self.task = path, self.step._tasks.get(path)
        self.picks, self.hints = (), ()
        if self.task:
            self.instruction = self.task.text

    def _unsolved(self) -> Task:
        if self.task is None:
            raise ValueError("This step is solved. Go on with next(), or again with retry().")
        return self.task

    def _note(self, **counts: Any) -> None:
        self._events.append((self.index, event := StepRecord("", "", **counts)))
        records = list(self.progress.steps)
        records[self.index] = self.record.plus(event)
        self.progress = Progress(tuple(records))
