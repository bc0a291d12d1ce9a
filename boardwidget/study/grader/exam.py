"""`check`: a student's search on one position after another, until it fails."""

from __future__ import annotations

import io
import re
import reprlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from inspect import signature
from typing import Any

from ...ai.budget import positive_time
from ...ai.player import name_of
from ...rules import Game, Oustwit, State, TicTacToe, as_game
from ..sandbox import PROCESSES, Run, Sandbox, pack
from .attempt import Attempt
from .reference import cases
from .report import Failure, Report

_ALGORITHMS = {"minimax": "minimax", "alphabeta": "alpha-beta"}
_ROOT_ALPHA = "It could prune more by passing α from each move at the root on to the next."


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
    title = _ALGORITHMS.get(re.sub(r"[\s_-]", "", str(algorithm)).lower())
    if title is None:
        raise ValueError(f"check takes 'minimax' or 'alphabeta', not {reprlib.repr(algorithm)}.")
    if not callable(function):
        raise TypeError(f"check takes your function itself, not {reprlib.repr(function)}.")
    seconds = positive_time(timeout) or 0
    games = (TicTacToe(), Oustwit()) if game is None else (as_game(game),)
    name = name_of(function)
    steps = partial(_exam, function, games, title == "alpha-beta")
    if workers and PROCESSES:
        with Sandbox() as sandbox:
            run = sandbox.run(pack(steps, name), seconds)
    else:
        run = Run(list(steps()))

    asked = [item for item in run.items if isinstance(item, tuple)]
    last = run.items[-1]
    if run.failure == "hung":
        problem = f"It was still running after {seconds:g} s {run.where}".strip() + "."
        last = Failure(last[0], last[1], problem, "Look for a loop that never ends.")
    elif run.failure:
        last = Failure(last[0], last[1], "It killed the process that it ran in.")
    if isinstance(last, Failure):
        return Report(name, title, len(asked) - 1, last)
    return Report(name, title, len(asked), advice=last)


def _exam(
    function: Callable[..., Any], games: Sequence[Game], prunes: bool
) -> Iterator[tuple[State, int] | Failure | str]:
    """Each position before it is tried; then the failure, or a word of advice."""
    advice = ""
    for case in cases(games):
        yield case.tree.state, case.depth
        if problem := _wrong_arguments(function):
            yield Failure(case.tree.state, case.depth, problem)
            return
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # debugging prints
            attempt = Attempt(function, case, prunes)
        if failure := attempt.failure():
            yield failure
            return
        if not advice and case.depth == 2 and attempt.ignores_root_alpha():
            advice = _ROOT_ALPHA
    yield advice


def _wrong_arguments(function: Callable[..., Any]) -> str:
    try:
        signature(function).bind("state", "depth", "evaluate")
    except TypeError as error:
        return f"It cannot be called with (state, depth, evaluate): {error}."
    return ""
