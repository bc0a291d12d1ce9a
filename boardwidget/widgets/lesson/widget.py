"""Lessons and puzzles, for a learner's hands and an instructor's cells."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

import traitlets

from ...draw.board import picture
from ...draw.text import printable
from ...home import explain
from ...lessons import saved
from ...lessons.progress import Progress, Record
from ...lessons.step import Step
from ...lessons.tasks import Feedback
from ...lessons.tutor import Tutor
from ...play.table import StaleOffer
from ...rules import Game, State, as_game, caption, drawable
from ..base import Widget
from ..messages import Download, request
from ..scene import mark_ages
from .view import View, lesson_view


class Lesson(Widget):
    """Steps to solve on a board. Whatever the learner can do there, a cell can do too.

    What is answered by clicking is saved, and the next lesson of this title offers to continue.
    """

    _bundle = "lesson"

    progress = traitlets.Instance(Progress, read_only=True, help="How the learner is getting on.")

    def __init__(self, title: str, steps: Iterable[Step]) -> None:
        if not isinstance(title, str):
            raise TypeError('A lesson takes its title first, as in Lesson("Pushing", steps).')
        self.title, self._tutor = title, Tutor(steps)
        self._lock = threading.RLock()  # a click may be handled beside a running cell
        self._revision, self._unsaved = 0, ""
        keys = [saved.key_of(step) for step in self.steps]
        self._keys, self._blank = keys, dict(zip(keys, self._tutor.blank_records(), strict=True))
        self._earlier = sum(record.solved for record in self._saved_records())
        super().__init__()
        self.set_trait("progress", self._tutor.progress)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._tutor.steps

    @property
    def index(self) -> int:
        """Which of `steps` is on the board, counted from zero."""
        return self._tutor.index

    @property
    def step(self) -> Step:
        return self._tutor.step

    @property
    def state(self) -> State:
        """The position on the board."""
        return self._tutor.match.state

    def play(self, answer: str) -> Feedback:
        """Answer with a move or a square; in a prediction, for one piece, and "off" if it leaves.

        A wrong answer is explained and taken back. An impossible one raises IllegalMove.
        """
        with self._changing() as tutor:
            return tutor.play(answer)

    def hint(self) -> str:
        """Show the next hint, and return it. The last one gives the answer."""
        with self._changing() as tutor:
            return tutor.hint()

    def next(self) -> None:
        """Go on to the next step that is not solved yet."""
        with self._changing() as tutor:
            tutor.next()

    def go(self, index: int) -> None:
        """Go to the start of `steps[index]`."""
        with self._changing() as tutor:
            tutor.go(index)

    def retry(self) -> None:
        """Begin this step again. Its record stands."""
        with self._changing() as tutor:
            tutor.retry()

    def resume(self) -> None:
        """Take up the progress that was made by clicking, in this kernel or an earlier one."""
        with self._changing() as tutor:
            tutor.take_up(self._saved_records())
            self._earlier = 0

    def reset(self) -> None:
        """Begin afresh at the first step. What has been saved stays saved."""
        with self._changing() as tutor:
            tutor.reset()

    def __repr__(self) -> str:
        place = f"step {self.index + 1} of {len(self.steps)}"
        return printable(f"<Lesson {self.title!r}, {place}: {self._tutor.instruction}>")

    @contextmanager
    def _changing(self, revision: int | None = None) -> Iterator[Tutor]:
        with self._lock:
            if revision not in (None, self._revision):
                raise StaleOffer("The page was behind.")
            yield self._tutor
            self._revision += 1
        self._refresh()
        self.set_trait("progress", self._tutor.progress)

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
        with suppress(StaleOffer), self._changing(revision) as tutor:
            index, before = tutor.index, tutor.record
            action(tutor)
            if (after := tutor.progress.steps[index]) != before:
                with self._noting_failure():
                    saved.add(self.title, self._blank, self._keys[index], before, after)

    def _render(self) -> View:
        with self._lock:
            return lesson_view(
                self._tutor, self.title, self._revision, self._earlier, self._unsaved
            )

    def _still(self) -> str:
        with self._lock:
            moves = self._tutor.match.moves
            marks = filter(None, map(self.state.pieces, self.state.game.sides))
            order = f"{caption(self.state)} Oldest first: {'; '.join(map(' '.join, marks))}"
            status = order if mark_ages(self.state) else None
            return picture(
                drawable(self.state, moves[-1] if moves else None, self._tutor.drawings, status)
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
        self.resume() if wanted else self._refresh()

    @request
    def _on_hand_in(self, name: str) -> Download:
        return {"name": "progress.json", "text": saved.everything(name)}

    @request
    def _on_go(self, index: int) -> None:
        self.go(index)


def learn(game: Game | str) -> Lesson:
    """A lesson on every rule of `game`. For your own game, examples are found by playing it."""
    from ...lessons.catalog import rules_of

    game = as_game(game)
    return Lesson(f"Learn {game.title}", rules_of(game))


def puzzles(game: Game | str, grade: int | str | None = None) -> Lesson:
    """Proven puzzles, as a lesson. `grade` picks the wins in 1 to 5 moves, or "defence"."""
    from ...lessons.puzzles import shipped

    game = as_game(game)
    return Lesson(f"{game.title} puzzles", shipped(game, grade))
