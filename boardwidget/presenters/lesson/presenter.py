"""A lesson or a set of puzzles on the page."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from ...draw.board import picture
from ...draw.text import printable
from ...lessons import saved
from ...lessons.progress import Progress, StepRecord
from ...lessons.puzzles import shipped
from ...lessons.rules import rules_of
from ...lessons.step import Step
from ...lessons.tutor import Tutor
from ...lessons.work import LessonWork, StepWork
from ...rules import Game, as_game, caption, drawable
from ..hand_in import HandingIn
from ..requests import request
from ..scene import mark_ages
from .view import LessonView, Saving, lesson_view


class LessonPresenter(HandingIn):
    """Saves what is answered by clicking.

    From the first such answer on, the screen shows the saved work, and so agrees with a hand-in.
    What a cell answers is shown on top of that, and is never saved.
    """

    bundle = "lesson"

    def __init__(self, title: str, steps: Iterable[Step], id: str | None = None) -> None:
        if not isinstance(title, str):
            raise TypeError('A lesson takes its title first, as in Lesson("Pushing", steps).')
        if not isinstance(id, str | None):
            raise TypeError(f"A lesson's id is text, not {id!r}.")
        self.title, self.tutor = title, Tutor(steps)
        self._lock = threading.RLock()  # a click may be handled beside a running cell
        blanks = map(StepWork.of, self.tutor.steps, self.tutor.progress.steps)
        self._blank = LessonWork(id or title, title, tuple(blanks))
        saved.follow_edits(self._blank)
        self._revision, self._unsaved = 0, saved.flush()
        self._begin()
        super().__init__()

    @property
    def progress(self) -> Progress:
        return self.tutor.progress

    def reset(self) -> None:
        """Go back to how the lesson opened. What is saved stays saved."""
        with self.changing():
            self._begin()

    def resume(self) -> None:
        """Take up the progress that was saved."""
        with self.changing() as tutor:
            self._begin()
            self._show_saved()
            tutor.go_to_first_unsolved()

    def __repr__(self) -> str:
        place = f"step {self.tutor.index + 1} of {len(self.tutor.steps)}"
        return printable(f"<Lesson {self.title!r}, {place}: {self.tutor.instruction}>")

    @contextmanager
    def changing(self) -> Iterator[Tutor]:
        """The tutor, for one action of a cell's."""
        with self._lock:
            yield self.tutor
            for index, event in self.tutor.take_events():
                self._by_cell[index] = self._by_cell[index].plus(event)
            self._revision += 1
        self.refresh()

    def _begin(self) -> None:
        self.tutor.reset()
        self._by_cell = list(self._blank.progress.steps)
        self._erased: LessonWork | None = None  # by Start afresh, while that can be undone
        earlier = saved.load(self._blank).progress
        self._earlier = earlier.solved if any(each.begun for each in earlier.steps) else None

    def _show_saved(self) -> None:
        records = saved.load(self._blank).progress.steps
        self.tutor.progress = Progress(tuple(map(StepRecord.plus, records, self._by_cell)))
        self._earlier = self._erased = None

    def _click(self, revision: int | None, action: Callable[[Tutor], object]) -> None:
        """Act, unless the page was behind, as it is on the second half of a double click."""
        with self._lock:
            if revision not in (None, self._revision):
                return
            action(self.tutor)
            for index, event in (events := self.tutor.take_events()):
                saved.change(self._blank, partial(LessonWork.plus, index=index, event=event))
            self._unsaved = saved.flush()
            if events:
                self._show_saved()
            self._revision += 1
        self.refresh()

    def view(self) -> LessonView:
        with self._lock:
            saving = Saving(earlier=self._earlier, erased=bool(self._erased), unsaved=self._unsaved)
            return lesson_view(self.tutor, self.title, self._revision, saving)

    def picture(self, first: bool = False) -> str:
        with self._lock:
            moves, state = self.tutor.match.moves, self.tutor.match.state
            marks = filter(None, map(state.pieces, state.game.sides))
            order = f"{caption(state)} Oldest first: {'; '.join(map(' '.join, marks))}"
            status = order if mark_ages(state) else None
            return picture(
                drawable(state, moves[-1] if moves else None, self.tutor.drawings, status)
            )

    @request
    def _on_play(self, revision: int, answer: str) -> None:
        self._click(revision, lambda tutor: tutor.play(answer))

    @request
    def _on_act(self, revision: int, action: Literal["hint", "next", "retry"]) -> None:
        self._click(revision, getattr(Tutor, action))

    @request
    def _on_go(self, index: int) -> None:
        self._click(None, lambda tutor: tutor.go(index))

    @request
    def _on_resume(self, wanted: bool) -> None:
        """Continue from the saved work; or start afresh, which erases it until that is undone."""
        with self._lock:
            if wanted and self._erased:
                saved.change(self._blank, partial(LessonWork.merged, other=self._erased))
            elif not wanted and self._earlier is not None:
                erased, blank = saved.load(self._blank), self._blank
                saved.change(blank, lambda _: blank)
                self._begin()
                self._erased = erased
                self._revision += 1
            self._unsaved = saved.flush()
        if wanted:
            self.resume()
        else:
            self.refresh()

    def _to_hand_in(self) -> tuple[list[LessonWork], list[str]]:
        with self._lock:
            self._unsaved = saved.flush()
            if not self._erased:
                self._show_saved()  # another kernel may have added to it
        self.refresh()
        lessons, problems = saved.everything()
        if any(each.begun for each in self._by_cell):
            problems.append("What a cell answered is not handed in. Retry those steps by clicking.")
        return lessons, problems


def rules_lesson(game: Game | str) -> tuple[str, Iterable[Step]]:
    game = as_game(game)
    return f"Learn {game.title}", rules_of(game)


def puzzle_lesson(game: Game | str, grade: int | str | None = None) -> tuple[str, Iterable[Step]]:
    game = as_game(game)
    steps, title = shipped(game, grade), f"{game.title} puzzles"
    return (title if grade is None else f"{title}: {steps[0].topic.lower()}"), steps
