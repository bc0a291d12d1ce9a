"""Lessons and puzzles, as a cell sees them."""

from collections.abc import Iterable

from ..lessons.progress import Progress
from ..lessons.step import Step
from ..lessons.tasks import Feedback
from ..presenters.lesson.presenter import LessonPresenter, puzzle_lesson, rules_lesson
from ..rules import Game, State
from .base import Widget
from .traits import Forwarded


class Lesson(Widget[LessonPresenter]):
    """Steps to solve on a board. Whatever the learner can do there, a cell can do too.

    What is answered by clicking is saved, and the next lesson of this title offers to continue.
    """

    progress = Forwarded[Progress](read_only=True, help="How the learner is getting on.")

    def __init__(self, title: str, steps: Iterable[Step], *, id: str | None = None) -> None:
        super().__init__(LessonPresenter(title, steps, id))

    @property
    def title(self) -> str:
        return self._presenter.title

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._presenter.tutor.steps

    @property
    def index(self) -> int:
        """Which of `steps` is on the board, counted from zero."""
        return self._presenter.tutor.index

    @property
    def step(self) -> Step:
        return self._presenter.tutor.step

    @property
    def state(self) -> State:
        """The position on the board."""
        return self._presenter.tutor.match.state

    def play(self, answer: str) -> Feedback:
        """Answer with a move or a square; in a prediction, for one piece, and "off" if it leaves.

        A wrong answer is explained and taken back. An impossible one raises IllegalMove.
        """
        with self._presenter.changing() as tutor:
            return tutor.play(answer)

    def hint(self) -> str:
        """Show the next hint, and return it. The last one gives the answer."""
        with self._presenter.changing() as tutor:
            return tutor.hint()

    def next(self) -> None:
        """Go on to the next step that is not solved yet."""
        with self._presenter.changing() as tutor:
            tutor.next()

    def go(self, index: int) -> None:
        """Go to the start of `steps[index]`."""
        with self._presenter.changing() as tutor:
            tutor.go(index)

    def retry(self) -> None:
        """Begin this step again. Its record stands."""
        with self._presenter.changing() as tutor:
            tutor.retry()

    def resume(self) -> None:
        """Take up the progress that was made by clicking, in this kernel or an earlier one."""
        self._presenter.resume()

    def reset(self) -> None:
        """Begin afresh at the first step. What has been saved stays saved."""
        self._presenter.reset()


def learn(game: Game | str) -> Lesson:
    """A lesson on every rule of `game`. For your own game, examples are found by playing it."""
    return Lesson(*rules_lesson(game))


def puzzles(game: Game | str, grade: int | str | None = None) -> Lesson:
    """Proven puzzles, as a lesson. `grade` picks the wins in 1 to 5 moves, or "defence"."""
    return Lesson(*puzzle_lesson(game, grade))
