"""`grade`: every submission in a folder, each in a process of its own."""

from __future__ import annotations

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir
from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from ...rules import Game, as_game
from ...search.budget import positive_time
from ..grader.exam import LOADING, algorithm_named, cause_of_death, examine, report_of, silenced
from ..grader.report import Failure, Report
from ..sandbox import PROCESSES, LoadError, Sandbox, TimeLimit, pack
from ..submissions import Submission, submissions
from .grades import Grade, Grades
from .loading import load

_LOADING_TIME = 6  # in time-outs for one position
_LARGEST_FILE = 50_000_000  # bytes


def grade(
    folder: str | PathLike[str],
    algorithm: str,
    function: str = "my_search",
    *,
    game: Game | str | None = None,
    timeout: float = 5,
    memory: float = 2000,
    workers: int | None = None,
    progress: bool = True,
) -> Grades:
    """Run `check` on the `function` of every .py file and notebook in `folder`.

    Each has `timeout` seconds for a position, six times that to load, and `memory` megabytes.
    """
    from loky import cpu_count
    from tqdm.auto import tqdm

    title, seconds = algorithm_named(algorithm), positive_time(timeout) or 0
    if not (isinstance(function, str) and function.strip().isidentifier()):
        raise ValueError(f'function takes a name, such as "my_search", not {function!r}.')
    if not (memory > 0 and (workers is None or workers > 0) and PROCESSES):
        raise ValueError("Marking needs memory above 0, and at least one worker process.")
    found = submissions(Path(folder).expanduser().resolve(), {".py", ".ipynb"})
    if not found:
        raise ValueError(f"{folder} has no .py files and no notebooks.")
    mark = partial(_mark, function.strip(), title, None if game is None else as_game(game), seconds)
    with ThreadPoolExecutor(workers or cpu_count()) as threads, ExitStack() as stack:
        # Closing a sandbox kills its process, which is how Ctrl-C stops the threads.
        sandboxes = [stack.enter_context(Sandbox(memory)) for _ in found]
        marked = threads.map(mark, found, sandboxes)
        bar = tqdm(marked, "Marking", len(found), leave=False, unit="student", disable=not progress)
        return Grades(title, tuple(bar))


def _mark(
    name: str,
    algorithm: str,
    game: Game | None,
    seconds: float,
    submission: Submission,
    sandbox: Sandbox,
) -> Grade:
    if (path := submission.main_file(name)) is None:
        return Grade(submission, None, None, "It has no .py file and no notebook.")
    if path.stat().st_size > _LARGEST_FILE:
        return Grade(submission, path, None, f"It is over {_LARGEST_FILE // 10**6} MB.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, sandbox:
        steps = partial(_steps, path, name, algorithm, game, seconds, scratch)
        run = sandbox.run(pack(steps, "The game"), _LOADING_TIME * seconds)
    if any(isinstance(item, Report | Failure) for item in run.items):
        return Grade(submission, path, report_of(run, name, algorithm, seconds))
    problem = f"While it was loading, it {cause_of_death(run, _LOADING_TIME * seconds)}."
    return Grade(submission, path, None, problem if run.failure else run.items[-1])


def _steps(
    path: Path, name: str, algorithm: str, game: Game | None, seconds: float, scratch: str
) -> Iterator[str | Failure | TimeLimit | Report]:
    """In the worker. Whatever the code writes goes to `scratch`, and what it prints, nowhere."""
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    os.environ |= {"BOARDWIDGET_HOME": scratch, "MPLBACKEND": "agg"}
    with chdir(scratch):
        yield "loading"
        loading = LOADING.set(True)
        try:
            with silenced():
                function = load(path, name)
        except LoadError as error:
            yield str(error)
            return
        LOADING.reset(loading)
        yield from examine(function, name, algorithm, game, seconds)
