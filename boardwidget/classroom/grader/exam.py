"""`check`: a student's search on every case, in a process that can be killed."""

from __future__ import annotations

import math
import os
import re
import reprlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from heapq import nlargest
from inspect import signature
from pathlib import Path
from typing import Any

from ...rules import Game, as_game
from ...search.budget import positive_time
from ...search.player import name_of
from ..sandbox import PROCESSES, Run, Sandbox, TimeLimit, pack
from .attempt import Attempt
from .cases import cases_for, standard_cases
from .report import ALPHA_BETA, Failure, Report, Weights, read_weights
from .tree import Case
from .verdict import ExamVerdict

# True while a submission is being loaded to be marked, when its own checks would be wasted.
LOADING = ContextVar("loading", default=False)
_SLOWEST_EXAM = 20  # the whole exam's limit, as a multiple of the limit for one position
_MOST_RUNAWAYS, _MOST_REPEATED = 3, 20
_JUDGING_TIME = TimeLimit(600)  # for the grader's own work, which is not held against a student
# Each algorithm's title, and its parts with their default weights.
_ALGORITHMS = {
    "minimax": (
        "minimax",
        {"legal moves": 10, "depth": 20, "endings": 20, "best move": 30, "whole tree": 20},
    ),
    "alphabeta": (
        ALPHA_BETA,
        {"legal moves": 10, "depth": 15, "endings": 15, "best move": 20, "pruning": 40},
    ),
}


def check(
    function: Callable[..., Any],
    algorithm: str,
    *,
    game: Game | str | None = None,
    timeout: float = 5,
    workers: int = 1,
    weights: Weights | None = None,
) -> Report:
    """Test a student's search on a few hundred positions, and report on it.

    Args:
        function: Takes `(state, depth, evaluate)`, and returns a move.
        algorithm: What it should be: "minimax" or "alphabeta".
        game: The one game to take positions from. By default, the built-in games.
        timeout: Seconds of processor time for each position.
        workers: 0 runs the function in this process, with no time limit.
        weights: What each part of the report counts for in its score, such as
            `{"best move": 2, "pruning": 1}`. A part that is left out counts for nothing.

    >>> def first_move(state, depth, evaluate):
    ...     return state.legal_moves()[0]
    >>> report = bw.check(first_move, "minimax", workers=0)
    >>> report.passed, report.score
    (False, 0.1)
    """
    exam = Exam.of(algorithm, game=game, timeout=timeout, weights=weights)
    if not callable(function):
        raise TypeError(f"check takes your function itself, not {reprlib.repr(function)}.")
    name = name_of(function)
    if LOADING.get():
        return Report(name, exam.title, 0, weights=exam.weights)
    if not (workers and PROCESSES):
        return exam.report(Run(list(replace(exam, seconds=math.inf).run(function, name))), name)
    with Sandbox() as sandbox:
        steps = pack(partial(exam.run, function, name), name)
        return exam.report(sandbox.run(steps, exam.seconds), name)


@dataclass(frozen=True)
class Exam:
    """The options of `check`, validated. `run` goes in the worker, and `report` in its parent."""

    title: str
    game: Game | None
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
    ) -> Exam:
        if (key := re.sub(r"[\s_–-]", "", str(algorithm)).lower()) not in _ALGORITHMS:
            names = " or ".join(map(repr, _ALGORITHMS))
            raise ValueError(f"The algorithm is {names}, not {reprlib.repr(algorithm)}.")
        title, usual = _ALGORITHMS[key]
        shares = read_weights(usual if weights is None else weights, usual)
        seconds = positive_time(timeout) or 0
        return cls(title, None if game is None else as_game(game), seconds, shares)

    def cases(self) -> list[Case]:
        """The positions, smallest first. They are computed once in each process."""
        return cases_for(self.game) if self.game else standard_cases()

    def run(
        self, function: Callable[..., Any], name: str
    ) -> Iterator[Failure | TimeLimit | Report]:
        """Yield each position before it is tried, in case the process dies there, then a report."""
        cases = self.cases()
        if problem := _wrong_arguments(function):
            yield self._zero(name, Failure.at(cases[0], problem))
            return
        attempts: list[Attempt] = []
        # Watching for a built-in search is slow, so only the smallest case of each depth has it.
        watched = {case.tree.depth: case for case in reversed(cases)}
        started, allowed = time.process_time(), _SLOWEST_EXAM * self.seconds
        yield TimeLimit(self.seconds)
        for case in cases:
            yield Failure.at(case)
            if time.process_time() - started > allowed:
                problem = f"It is too slow: {len(attempts)} positions took over {allowed:g} s."
                yield self._zero(name, Failure.at(case, problem))
                return
            with silenced():
                attempt = Attempt(function, case, watch=case in watched.values())
                if harder := attempt.counterexample():
                    attempt = Attempt(function, harder)
            attempts.append(attempt)
            if attempt.built_in:
                break
            if attempt.runaway and sum(each.runaway for each in attempts) == _MOST_RUNAWAYS:
                break
        yield Failure.at(case)
        with silenced():
            remembers = not attempt.built_in and _remembers(function, attempts)
        yield _JUDGING_TIME
        yield ExamVerdict(attempts, len(cases), self.title, remembers).report(name, self.weights)

    def report(self, run: Run, name: str) -> Report:
        """The report that `run` ended with, or else one on why it never came."""
        last = next(item for item in reversed(run.items) if isinstance(item, Report | Failure))
        if isinstance(last, Report):
            return last
        hint = "Look for a loop that never ends." if run.failure == "hung" else ""
        problem = f"It {cause_of_death(run, self.seconds)}."
        return self._zero(name, replace(last, problem=problem, hint=hint))

    def _zero(self, name: str, failure: Failure) -> Report:
        return Report(name, self.title, 0, failure, weights=self.weights)


def cause_of_death(run: Run, seconds: float) -> str:
    """Why a process ended early, as the words that follow "it"."""
    causes = {
        "hung": f"was still running after {seconds:g} s {run.where}".strip(),
        "raised": f"raised {run.where}",
        "memory": "used too much memory",
    }
    return causes.get(run.failure or "", "killed the process that it ran in")


@contextmanager
def silenced() -> Iterator[None]:
    """Drop a student's debugging prints."""
    with (
        Path(os.devnull).open("w", encoding="utf-8", errors="replace") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        yield


def _remembers(function: Callable[..., Any], attempts: Sequence[Attempt]) -> bool:
    """Whether it keeps values between calls: given a case again, it evaluates far too little."""
    if all(attempt.right for attempt in attempts):
        return False
    answered = (attempt for attempt in attempts if attempt.move)
    for first in nlargest(_MOST_REPEATED, answered, key=lambda attempt: len(attempt.seen)):
        again = Attempt(function, first.case)
        if again.move and 4 * len(again.seen) < len(first.seen) and again.rival:
            return True
    return False


def _wrong_arguments(function: Callable[..., Any]) -> str:
    try:
        signature(function).bind("state", "depth", "evaluate")
    except TypeError as error:
        return f"It cannot be called with (state, depth, evaluate): {error}."
    return ""
