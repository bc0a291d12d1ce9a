"""`check`: a student's search on every case, in a process that can be killed."""

from __future__ import annotations

import math
import os
import re
import reprlib
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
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
from .cases import Case, cases_for, standard_cases
from .report import ALPHA_BETA, Failure, Report
from .verdict import Verdict

# True while a submission is being loaded to be marked, when its own checks would be wasted.
LOADING = ContextVar("loading", default=False)
_SLOWEST_EXAM = 20  # in time-outs for one position
_ALGORITHMS = {"minimax": "minimax", "alphabeta": ALPHA_BETA}
_MOST_RUNAWAYS, _ASKED_AGAIN = 3, 20
OUR_OWN_WORK = TimeLimit(600)  # no student is to blame for the time that it takes


def check(
    function: Callable[..., Any],
    algorithm: str,
    *,
    game: Game | str | None = None,
    timeout: float = 5,
    workers: int = 1,
) -> Report:
    """Test `function(state, depth, evaluate) -> move` as a "minimax" or an "alphabeta".

    It runs in another process, with `timeout` seconds for each position, or with `workers=0` in
    this one. The positions come from both built-in games, or from `game`.
    """
    title = algorithm_named(algorithm)
    if not callable(function):
        raise TypeError(f"check takes your function itself, not {reprlib.repr(function)}.")
    seconds = positive_time(timeout) or 0
    name, game = name_of(function), None if game is None else as_game(game)
    if LOADING.get():
        return Report(name, title, 0)
    if not (workers and PROCESSES):
        return report_of(Run(list(examine(function, name, title, game))), name, title, seconds)
    with Sandbox() as sandbox:
        steps = pack(partial(examine, function, name, title, game, seconds), name)
        return report_of(sandbox.run(steps, seconds), name, title, seconds)


def algorithm_named(text: str) -> str:
    title = _ALGORITHMS.get(re.sub(r"[\s_–-]", "", str(text)).lower())
    if title is None:
        raise ValueError(f"The algorithm is 'minimax' or 'alphabeta', not {reprlib.repr(text)}.")
    return title


def report_of(run: Run, name: str, algorithm: str, seconds: float) -> Report:
    """The report at the end of a run of `examine`, or else one on why it never came."""
    last = next(item for item in reversed(run.items) if isinstance(item, Report | Failure))
    if isinstance(last, Report):
        return last
    problem, hint = cause_of_death(run, seconds), ""
    if run.failure == "hung":
        hint = "Look for a loop that never ends."
    return Report(name, algorithm, 0, last.because(f"It {problem}.", hint))


def cause_of_death(run: Run, seconds: float) -> str:
    if run.failure == "hung":
        return f"was still running after {seconds:g} s {run.where}".strip()
    return (
        "used too much memory" if run.failure == "memory" else "killed the process that it ran in"
    )


def examine(
    function: Callable[..., Any],
    name: str,
    algorithm: str,
    game: Game | None,
    seconds: float = math.inf,
) -> Iterator[Failure | TimeLimit | Report]:
    """Before each run, the failure that it is if the run never ends. Last, the report."""
    cases = cases_for(game) if game else standard_cases()
    if problem := _wrong_arguments(function):
        yield Report(name, algorithm, 0, _failure_at(cases[0]).because(problem))
        return
    attempts: list[Attempt] = []
    started, allowed = time.monotonic(), _SLOWEST_EXAM * seconds
    yield TimeLimit(seconds)
    for case in cases:
        yield _failure_at(case)
        if time.monotonic() - started > allowed:
            problem = f"It is too slow: {len(attempts)} positions took over {allowed:g} s."
            yield Report(name, algorithm, 0, _failure_at(case).because(problem))
            return
        with silenced():
            attempt = Attempt(function, case)
            if harder := attempt.counterexample():
                attempt = Attempt(function, harder)
        attempts.append(attempt)
        if attempt.runaway and sum(each.runaway for each in attempts) == _MOST_RUNAWAYS:
            break
    yield _failure_at(case)
    with silenced():
        remembers = _remembers(function, attempts)
    yield OUR_OWN_WORK
    yield Verdict(attempts, len(cases), algorithm, remembers).report(name)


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
    """Whether, asked the same again, it answers without evaluating what the answer needs."""
    if all(attempt.right for attempt in attempts):
        return False
    answered = (attempt for attempt in attempts if attempt.move)
    for first in nlargest(_ASKED_AGAIN, answered, key=lambda attempt: len(attempt.seen)):
        again = Attempt(function, first.case)
        if again.move and 4 * len(again.seen) < len(first.seen) and again.rival:
            return True
    return False


def _failure_at(case: Case) -> Failure:
    return Failure(case.state, case.tree.depth, "", evaluate=case.evaluate, moves=case.moves)


def _wrong_arguments(function: Callable[..., Any]) -> str:
    try:
        signature(function).bind("state", "depth", "evaluate")
    except TypeError as error:
        return f"It cannot be called with (state, depth, evaluate): {error}."
    return ""
