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

    What is answered by clicking is saved, and offered when the lesson is next opened.

    Args:
        title: The lesson's name, on the page and in an instructor's table.
        steps: The Steps, in order.
        id: What its progress is saved under. By default, the title.

    >>> lesson = bw.Lesson("Corners", [bw.Step("tictactoe", "Take a corner.", "a1 a3 c1 c3")])
    >>> lesson.play("b2").right, lesson.play("c3").right
    (False, True)
    >>> lesson.progress
    <Progress: 1 of 1 solved; stars 2, mistakes 1, hints 0>
    """

    progress = Forwarded[Progress](read_only=True, help="The learner's score so far.")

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
        """Answer the step. A wrong answer is explained and taken back.

        Args:
            answer: A move or a square. In a prediction, where one piece ends up, or "off".
                An impossible one raises IllegalMove.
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
        """Go back to how the lesson opened. What has been saved stays saved."""
        self._presenter.reset()


def learn(game: Game | str) -> Lesson:
    """A lesson on every rule of a game.

    Args:
        game: A game or its name. For one of your own, examples are found by playing it.

    >>> bw.learn("tictactoe").play("b2").right
    True
    """
    return Lesson(*rules_lesson(game))


def puzzles(game: Game | str, grade: int | str | None = None) -> Lesson:
    """Proven puzzles, as a lesson.

    Args:
        game: A built-in game or its name.
        grade: 1 to 5 for the wins in that many moves, or "defence". By default, all of them.

    >>> len(bw.puzzles("oustwit", grade=2).steps)
    24
    """
    return Lesson(*puzzle_lesson(game, grade))
