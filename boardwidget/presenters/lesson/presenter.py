"""A lesson or a set of puzzles on the page."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from ...draw.board import picture
from ...draw.text import printable
from ...home import explain
from ...lessons import saved
from ...lessons.progress import Progress, Record
from ...lessons.step import Step
from ...lessons.tutor import Tutor
from ...play.table import StaleOffer
from ...rules import Game, as_game, caption, drawable
from ..base import Presenter
from ..requests import Download, request
from ..scene import mark_ages
from .view import LessonView, lesson_view


class LessonPresenter(Presenter):
    """Saves what is answered by clicking."""

    bundle = "lesson"

    def __init__(self, title: str, steps: Iterable[Step]) -> None:
        if not isinstance(title, str):
            raise TypeError('A lesson takes its title first, as in Lesson("Pushing", steps).')
        self.title, self.tutor = title, Tutor(steps)
        self._lock = threading.RLock()  # a click may be handled beside a running cell
        self._revision, self._unsaved = 0, ""
        keys = [saved.key_of(step) for step in self.tutor.steps]
        self._keys, self._blank = keys, dict(zip(keys, self.tutor.blank_records(), strict=True))
        self._earlier = sum(record.solved for record in self._saved_records())
        super().__init__()

    @property
    def progress(self) -> Progress:
        return self.tutor.progress

    def resume(self) -> None:
        """Take up the progress that was saved."""
        with self.changing() as tutor:
            tutor.take_up(self._saved_records())
            self._earlier = 0

    def __repr__(self) -> str:
        place = f"step {self.tutor.index + 1} of {len(self.tutor.steps)}"
        return printable(f"<Lesson {self.title!r}, {place}: {self.tutor.instruction}>")

    @contextmanager
    def changing(self, revision: int | None = None) -> Iterator[Tutor]:
        with self._lock:
            if revision not in (None, self._revision):
                raise StaleOffer("The page was behind.")
            yield self.tutor
            self._revision += 1
        self.refresh()

    def _saved_records(self) -> list[Record]:
        records = self._blank
        with self._noting_failure():
            records = records | saved.load(self.title)
        return [records[key] for key in self._keys]

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        """The lesson goes on, whatever has become of its file."""
        try:
            yield
            self._unsaved = ""
        except (OSError, ValueError) as error:
            cause = (
                explain(error) if isinstance(error, OSError) else f"In {saved.folder()}, {error}"
            )
            self._unsaved = f"Your progress is not being saved. {cause}"

    def _click(self, revision: int, action: Callable[[Tutor], object]) -> None:
        with suppress(StaleOffer), self.changing(revision) as tutor:
            index, before = tutor.index, tutor.record
            action(tutor)
            if (after := tutor.progress.steps[index]) != before:
                with self._noting_failure():
                    saved.add(self.title, self._blank, self._keys[index], before, after)

    def view(self) -> LessonView:
        with self._lock:
            return lesson_view(self.tutor, self.title, self._revision, self._earlier, self._unsaved)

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
    def _on_resume(self, wanted: bool) -> None:
        self._earlier = 0
        self.resume() if wanted else self.refresh()

    @request
    def _on_hand_in(self, name: str) -> Download:
        return {"name": "progress.json", "text": saved.everything(name)}

    @request
    def _on_go(self, index: int) -> None:
        with self.changing() as tutor:
            tutor.go(index)


def rules_lesson(game: Game | str) -> tuple[str, Iterable[Step]]:
    from ...lessons.catalog import rules_of

    game = as_game(game)
    return (f"Learn {game.title}", rules_of(game))


def puzzle_lesson(game: Game | str, grade: int | str | None = None) -> tuple[str, Iterable[Step]]:
    from ...lessons.puzzles import shipped

    game = as_game(game)
    return (f"{game.title} puzzles", shipped(game, grade))
