"""Pencil exercises, as a cell sees them."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from ..classroom.marking.handouts import Handouts, write_handouts
from ..draw.gametree import TreeNode
from ..lessons.exercises.attempt import Attempt
from ..lessons.exercises.marking import Marks, mark
from ..lessons.exercises.question import NAMES, Answer, Question
from ..lessons.progress import Progress
from ..presenters.exercise.presenter import ExercisePresenter
from ..search.gametree import GameTree
from .base import Widget
from .traits import Forwarded


class Exercise(Widget[ExercisePresenter]):
    """A tree to fill in, on the screen or on paper. `bw.exercise` makes one."""

    progress = Forwarded[Progress](read_only=True, help="The record of the student's Checks.")

    @property
    def tree(self) -> GameTree:
        """The question's tree."""
        return self._presenter.question.tree

    @property
    def answer(self) -> Answer:
        """The key: its `value`, `pruned`, `values`, `fail_hard` and `search`."""
        return Answer(self._presenter.question)

    @property
    def marks(self) -> Marks:
        """The part marks for what is on the screen."""
        return self._presenter.marks()

    def mark(
        self,
        value: float | str | None = None,
        pruned: Iterable[int | str] | str | None = None,
        values: Mapping[str, float | str] | None = None,
    ) -> Marks:
        """Give part marks to an answer.

        Args:
            value: The root's value.
            pruned: The leaves never looked at, numbered from 1 at the left: [5, 6] or "5-6, 9".
                A node's letter stands for all the leaves below it.
            values: The nodes' values by letter, if they were asked for: {"B": 3, "C": "≤ 2"}.

        >>> question = bw.exercise("alphabeta", tree=[[3, 12, 8], [2, 4, 6], [14, 5, 2]])
        >>> question.mark(value=3, pruned=[5]).score
        0.75
        """
        question = self._presenter.question
        return mark(question, Attempt.read(question, value, pruned, values))

    def sheets(
        self,
        students: Any,
        path: str | PathLike[str],
        *,
        keys: str | PathLike[str] | None = None,
        column: str | None = None,
        paper: str = "a4",
    ) -> Handouts:
        """Write a PDF with a page for each student, and another with their keys.

        Each gets a question of this shape, whose seed is this one's, a space, and their ID.
        It needs the `figures` extra.

        Args:
            students: A CSV or text file, such as an export from Canvas or Moodle; a list of IDs
                or names; a dict from IDs to names; or a DataFrame.
            path: The PDF to hand out.
            keys: The PDF of keys. By default it is beside `path`, and ends in "-keys.pdf".
            column: The heading of the IDs, where the one that is found is not the one you want.
            paper: "a4" or "letter".
        """
        return write_handouts(self._presenter.question, students, path, keys, column, paper)

    @property
    def caption(self) -> str:
        """What stands above the tree in TikZ. It leaves out the seed, which may be a secret."""
        question = self._presenter.question
        rule = f": prune when {question.cut_rule}" if question.prunes else ""
        return f"{NAMES[question.algorithm]}{rule}"

    def drawn(self) -> TreeNode:
        """The blank question, as plain data to draw."""
        return self._presenter.question.drawn()

    def _repr_svg_(self) -> str:
        return self._presenter.picture(first=True)


def exercise(
    algorithm: str,
    seed: str | int = "",
    depth: int | None = None,
    branching: int | None = None,
    *,
    prune_equal: bool = True,
    ties: bool = False,
    tree: Any = None,
    title: str = "",
) -> Exercise:
    """A pencil question on a game tree, to answer on the screen, mark from a cell, or print.

    Questions of one shape are about equally hard. What is entered on the screen is saved, and
    is handed in with the lessons.

    Args:
        algorithm: "minimax", "alphabeta" or "expectimax".
        seed: Any text, such as a student's ID. It gives the same question on every machine.
            Case, extra spaces and a number's leading zeros make no difference.
        depth: The moves from the root to a leaf, 3 by default.
        branching: The moves at each node, 3 by default. There can be up to 81 leaves.
        prune_equal: Whether to prune when α = β, as most books do, or only when α > β.
        ties: Make a tree on which those two rules differ. By default they agree.
        tree: A `GameTree` or nested lists of your own, in place of a seed.
        title: Its heading, on the screen, on paper and in a hand-in.

    >>> question = bw.exercise("alphabeta", seed="s1234", depth=2)
    >>> question.tree.to_list()
    [[20, 17, 2], [7, 16, 9], [3, 4, 8]]
    >>> question.answer.value, question.answer.pruned
    (7, (8, 9))
    >>> question.mark(value=7, pruned=[8, 9]).passed
    True
    """
    options: dict[str, Any] = {
        "prune_equal": prune_equal,
        "ties": ties,
        "tree": tree,
        "title": title,
    }
    return Exercise(ExercisePresenter(Question.of(algorithm, seed, depth, branching, **options)))
