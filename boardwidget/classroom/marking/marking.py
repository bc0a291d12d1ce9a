"""`grade`: every submission in a folder, each in a process of its own."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from ...rules import Game
from ..grader.exam import LOADING, Exam, cause_of_death
from ..sandbox import PROCESSES, Sandbox, pack
from ..sandbox.workers import cores
from ..submissions import CODE, File, Submission, read_class
from ..submissions.loading import LoadError, function_name, load_function
from .grades import Grade, Grades

_LOADING_TIME = 6  # in time-outs for one position
_MOST_FILES_TRIED = 10


def grade(
    folder: str | PathLike[str],
    algorithm: str,
    function: str = "my_search",
    *,
    layout: str | None = None,
    game: Game | str | None = None,
    timeout: float = 5,
    weights: Mapping[str, float] | str | None = None,
    memory: float = 2000,
    workers: int | None = None,
    progress: bool = True,
    **options: Any,
) -> Grades:
    """Run `check` on each student's .py files and notebooks, and keep the mark of their best.

    Args:
        folder: The submissions, as a folder or a zip, such as Canvas or Moodle exports.
        algorithm: What was assigned, as for `check`.
        function: The name of the function that each student defines.
        layout: "canvas", "moodle", "nbgrader", "files", "folders" or "sections". It is needed only
            where two of them fit.
        game: The one game to take positions from.
        timeout: Seconds of processor time for a position. Loading a file may take six times that.
        weights: What each part counts for, as for `check`.
        memory: The megabytes that one student's code may hold.
        workers: How many students to mark at once. By default, one for each core.
        progress: Whether to show a progress bar.
        options: Whatever else `check` takes for this algorithm, such as `prune_equal`.

    >>> from pathlib import Path
    >>> Path("class").mkdir()
    >>> _ = Path("class/ann.py").write_text("def search(state, depth, evaluate): ...")
    >>> [(each.student, each.reason) for each in bw.grade("class", "minimax", progress=False)]
    [('ann', 'It has no function named my_search. It defines search.')]
    """
    from tqdm.auto import tqdm

    exam = Exam.of(algorithm, game=game, timeout=timeout, weights=weights, **options)
    if not (memory > 0 and (workers is None or workers > 0) and PROCESSES):
        raise ValueError("Marking needs memory above 0, and at least one worker process.")
    found = read_class(folder, CODE, function := function_name(function), layout)
    students = found.submissions
    sandbox = Sandbox(memory, hidden=[Path(folder).expanduser()], prepare=partial(_prepare, exam))
    # The sandbox closes first and kills its processes, which is how Ctrl-C stops the threads.
    with ThreadPoolExecutor(workers or cores()) as threads, sandbox:
        marked = threads.map(partial(_mark_best, sandbox, exam, function), students)
        bar = tqdm(marked, "Marking", len(students), False, unit="student", disable=not progress)
        return Grades(exam.title, tuple(exam.weights), tuple(bar), found)


def _mark_best(sandbox: Sandbox, exam: Exam, function: str, submission: Submission) -> Grade:
    tried: list[Grade] = []
    for file in submission.answers[:_MOST_FILES_TRIED]:
        tried.append(_mark(sandbox, exam, function, submission, file))
        if tried[-1].report:  # it passed
            break
    if not tried:
        problem = " ".join(submission.problems) or "It has no .py file and no notebook."
        return Grade(submission, problem=problem)
    best = max(tried, key=lambda each: (each.score, each.report is not None))
    return replace(best, other_scores={each.file: each.score for each in tried if each is not best})


def _mark(sandbox: Sandbox, exam: Exam, function: str, submission: Submission, file: File) -> Grade:
    steps = pack(partial(_steps, exam, function, file.name), "The game")
    seconds = _LOADING_TIME * exam.seconds
    run = sandbox.run(steps, seconds, submission.contents(), seed=0)
    match run.items:
        case [_, LoadError() as refusal]:
            return Grade(submission, file.name, problem=str(refusal))
        case [_, skipped, _, *_]:
            return Grade(submission, file.name, exam.report(run, function), skipped=tuple(skipped))
    problem = f"While it was loading, it {cause_of_death(run, seconds)}."
    return Grade(submission, file.name, problem=problem)


def _steps(exam: Exam, function: str, file: str) -> Iterator[object]:
    """In the worker. Yields None, then a LoadError or what a notebook skipped, then the exam."""
    os.environ["BOARDWIDGET_HOME"] = str(Path.cwd() / ".boardwidget")
    yield None
    loading, skipped = LOADING.set(True), list[str]()
    try:
        loaded = load_function(file, function, skipped)
    except LoadError as error:
        yield error
        return
    LOADING.reset(loading)
    yield skipped
    yield from exam.run(loaded, function)


def _prepare(exam: Exam) -> None:
    """Import IPython and build the exam's positions once, for all students."""
    import_module("..submissions.notebook", __package__)
    exam.assignment.first()
