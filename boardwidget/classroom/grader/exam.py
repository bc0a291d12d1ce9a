"""`check`: a student's function on one assignment, in a process that can be killed."""

from __future__ import annotations

import math
import re
import reprlib
import time
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, fields, replace
from functools import partial
from inspect import signature
from itertools import count

from ...draw.text import plural
from ...rules import Game, as_game
from ...search.budget import positive_time
from ...search.player import name_of
from ..sandbox import PROCESSES, Run, Sandbox, TimeLimit, pack
from .assignment import Assignment, Function, Marks, silenced
from .depth.alphabeta import AlphaBetaAssignment
from .depth.expectimax import ExpectimaxAssignment
from .depth.minimax import MinimaxAssignment
from .mcts.assignment import MCTSAssignment
from .perfect import PerfectAssignment
from .report import Failure, Report, Weights, read_weights

ASSIGNMENTS: dict[str, type[Assignment]] = {
    "minimax": MinimaxAssignment,
    "alphabeta": AlphaBetaAssignment,
    "expectimax": ExpectimaxAssignment,
    "mcts": MCTSAssignment,
    "perfect": PerfectAssignment,
}
# True while a submission is being loaded to be marked, when its own checks would be wasted.
LOADING = ContextVar("loading", default=False)
_SLOWEST_EXAM = 20  # the whole exam's limit, as a multiple of `timeout`


def check(
    function: Function,
    algorithm: str,
    *,
    game: Game | str | None = None,
    prune_equal: bool | None = None,
    timeout: float = 5,
    workers: int = 1,
    weights: Weights | None = None,
) -> Report:
    """Test a student's search on many positions, and report on it.

    Args:
        function: Returns a move. What it takes depends on `algorithm`.
        algorithm: "minimax", "alphabeta" or "expectimax", which take `(state, depth, evaluate)`;
            "mcts", which takes `(state, playouts)`; or "perfect", which takes the state alone and
            plays classic tic-tac-toe perfectly, as in CS50's assignment.
        game: The one game to take positions from. By default, the built-in games.
        prune_equal: For "alphabeta": True if it must prune when α = β, and False if it must not.
            By default either will do.
        timeout: Seconds of processor time for each position. "perfect" has four times that.
        workers: 0 runs the function in this process, with no time limit.
        weights: What each part of the report counts for in its score, such as
            `{"best move": 2, "pruning": 1}`. A part that is left out counts for nothing.

    >>> def first_move(state, depth, evaluate):
    ...     return state.legal_moves()[0]
    >>> report = bw.check(first_move, "minimax", workers=0)
    >>> report.passed, report.score
    (False, 0.1)
    """
    exam = Exam.of(algorithm, game=game, timeout=timeout, weights=weights, prune_equal=prune_equal)
    if not callable(function):
        raise TypeError(f"check takes your function itself, not {reprlib.repr(function)}.")
    name = name_of(function)
    if LOADING.get():
        return Report(name, exam.title, 0, weights=exam.weights)
    if not (workers and PROCESSES):
        return exam.report(Run(list(replace(exam, seconds=math.inf).run(function, name))), name)
    with Sandbox() as sandbox:
        steps = pack(partial(exam.run, function, name), name)
        return exam.report(sandbox.run(steps, exam.seconds, seed=0), name)


@dataclass(frozen=True)
class Exam:
    """The options of `check`, validated. `run` goes in the worker, and `report` in its parent."""

    assignment: Assignment
    seconds: float
    weights: Mapping[str, float]

    @classmethod
    def of(
        cls,
        algorithm: str,
        *,
        game: Game | str | None = None,
        timeout: float = 5,
        weights: Weights | None = None,
        **options: object,
    ) -> Exam:
        """`options` are those of one assignment. One that is None was not given."""
        if not (kind := ASSIGNMENTS.get(key := re.sub(r"[\s_–-]", "", str(algorithm)).lower())):
            names = ", ".join(map(repr, ASSIGNMENTS))
            raise ValueError(f"The algorithm is one of {names}, not {reprlib.repr(algorithm)}.")
        given = {name: value for name, value in options.items() if value is not None}
        if unknown := sorted(given.keys() - {each.name for each in fields(kind)}):
            raise ValueError(f"{key!r} has no option {unknown[0]}.")
        assignment = kind(None if game is None else as_game(game), **given)
        shares = read_weights(kind.weights if weights is None else weights, kind.weights)
        return cls(assignment, positive_time(timeout) or 0, shares)

    @property
    def title(self) -> str:
        return self.assignment.title

    @property
    def _seconds_a_position(self) -> float:
        return self.seconds * self.assignment.patience

    def run(self, function: Function, name: str) -> Iterator[Failure | TimeLimit | Report]:
        """Yield each position before it is tried, in case the process dies there, then a report."""
        first = self.assignment.first()
        if refusal := _wrong_arguments(function, self.assignment.arguments):
            yield self._marked(name, Marks(0, first.saying(*refusal)))
            return
        started, allowed = time.process_time(), _SLOWEST_EXAM * self.seconds
        yield TimeLimit(self._seconds_a_position)
        steps = self.assignment.steps(function)
        for done in count():
            with silenced():
                step = next(steps)
            if isinstance(step, Failure) and time.process_time() - started > allowed:
                problem = f"It is too slow: {plural(done, 'position')} took over {allowed:g} s."
                step = Marks(0, step.saying(problem))
            if isinstance(step, Marks):
                yield self._marked(name, step)
                return
            yield step

    def report(self, run: Run, name: str) -> Report:
        """The report that `run` ended with, or else one on why it never came."""
        last = next(item for item in reversed(run.items) if isinstance(item, Report | Failure))
        if isinstance(last, Report):
            return last
        hint = self.assignment.why_hung if run.failure == "hung" else ""
        problem = f"It {cause_of_death(run, self._seconds_a_position)}."
        return self._marked(name, Marks(0, last.saying(problem, hint)))

    def _marked(self, name: str, marks: Marks) -> Report:
        earned = marks.failure and marks.parts
        parts = dict(zip(self.weights, earned, strict=True)) if earned else {}
        right, failure, advice = marks.positions, marks.failure, marks.advice
        return Report(name, self.title, right, failure, advice, parts, self.weights)


def cause_of_death(run: Run, seconds: float) -> str:
    """Why a process ended early, as the words that follow "it"."""
    causes = {
        "hung": f"was still running after {seconds:g} s {run.where}".strip(),
        "raised": f"raised {run.where}",
        "memory": "used too much memory",
    }
    return causes.get(run.failure or "", "killed the process that it ran in")


def _wrong_arguments(function: Function, arguments: tuple[str, ...]) -> tuple[str, str] | None:
    """The problem and a hint, if the function cannot take these arguments."""
    if not (error := _binding_error(function, arguments)):
        return None
    problem = f"It cannot be called with ({', '.join(arguments)}): {error}."
    for name, kind in ASSIGNMENTS.items():
        if not _binding_error(function, kind.arguments):
            return problem, f'The assignment "{name}" takes ({", ".join(kind.arguments)}).'
    return problem, ""


def _binding_error(function: Function, arguments: tuple[str, ...]) -> str:
    try:
        signature(function).bind(*arguments)
    except TypeError as error:
        return str(error)
    return ""
