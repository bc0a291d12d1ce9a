"""The progress that a learner made by clicking: a file for each lesson, and one to hand in.

A change is made to what the file holds at that moment, under a lock, so kernels can share a lesson.
One that cannot be written waits in memory, counts as made, and is written at the next chance.
"""

import atexit
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path

from ..files import NewerVersion, write_whole
from ..home import explain, home, location
from .work import PROGRESS_FILE, LessonWork, digest, dumps, lessons_in

Change = Callable[[LessonWork], LessonWork]

_FOLDER, _LOCK_SECONDS = "lessons", 5
_waiting: dict[Path, list[tuple[LessonWork, Change]]] = {}  # each with its lesson, still blank
_mutex = threading.RLock()


def load(blank: LessonWork) -> LessonWork:
    """`blank`, with the work that is saved for its steps."""
    with _mutex:
        return _filled(blank, _lessons(_path(blank.id), lenient=True))


def change(blank: LessonWork, edit: Change) -> None:
    """Edit the saved work on a lesson. `flush` writes it."""
    with _mutex:
        _waiting.setdefault(_path(blank.id), []).append((blank, edit))


def follow_edits(blank: LessonWork) -> None:
    """If an author has changed the lesson since it was saved, bring what is saved into line."""
    with _mutex:
        saved, current = _lessons(_path(blank.id), lenient=True), load(blank)
        editions = [(each.title, each.steps) for each in saved if each.is_edition_of(blank)]
        if editions and editions != [(current.title, current.steps)]:
            change(blank, lambda work: work)


@atexit.register
def flush() -> str:
    """Write every change that is waiting. Returns why one could not be written, or ""."""
    problem = ""
    with _mutex:
        for path in [each for each in _waiting if each.parent == location() / _FOLDER]:
            try:
                with _file_lock(home(_FOLDER)):
                    _set_aside_if_damaged(path)
                    write_whole(path, dumps(_lessons(path)))
                del _waiting[path]
            except (OSError, ValueError) as error:
                problem = explain(error) if isinstance(error, OSError) else str(error)
    return problem


def everything() -> tuple[list[LessonWork], list[str]]:
    """Every lesson that has been begun, and a sentence for each file that could not be read."""
    flush()
    folder, problems = location() / _FOLDER, []
    with _mutex:
        paths = {each for each in _waiting if each.parent == folder}
        for path in sorted(folder.glob("*.json")):
            try:
                paths |= {_path(lesson.id) for lesson in _read(path)}
            except (OSError, ValueError) as error:
                problems.append(f"Left out, from {folder}: {error}")
        found = [
            replace(lesson, removed=())
            for path in paths
            for lesson in _lessons(path, lenient=True)
            if _path(lesson.id) == path and any(step.begun for step in lesson.steps)
        ]
    return sorted(found, key=lambda lesson: (lesson.title, lesson.time)), problems


def hand_in_text(name: str, lessons: list[LessonWork]) -> str:
    if not (student := " ".join(str(name).split())):
        raise ValueError("Give your name, so that your instructor knows whose work this is.")
    if not lessons:
        raise ValueError("There is nothing to hand in yet. Only answers that you click are saved.")
    return dumps(lessons, student)


def hand_in(path: str | PathLike[str], name: str) -> None:
    """Write what you answered by clicking, in every lesson, puzzle and exercise, to one file.

    Args:
        path: The file to write, for your instructor.
        name: Your name, which the file holds.

    >>> bw.hand_in("progress.json", "Ann")
    Traceback (most recent call last):
    ValueError: There is nothing to hand in yet. Only answers that you click are saved.
    """
    lessons, problems = everything()
    for problem in problems:
        warnings.warn(problem, stacklevel=2)
    write_whole(path, hand_in_text(name, lessons))


def _lessons(path: Path, *, lenient: bool = False) -> list[LessonWork]:
    """What `path` holds, with the waiting changes. If `lenient`, a bad file counts as empty."""
    lessons: list[LessonWork] = []
    with suppress(OSError, ValueError) if lenient else nullcontext():
        lessons = _read(path) if path.exists() else _strays(path)
    for blank, edit in _waiting.get(path, ()):
        edited = replace(edit(_filled(blank, lessons)), time=time.time())
        lessons = [*(each for each in lessons if not each.is_edition_of(blank)), edited]
    return lessons


def _filled(blank: LessonWork, lessons: list[LessonWork]) -> LessonWork:
    for lesson in [each for each in lessons if each.is_edition_of(blank)]:
        blank = blank.merged(lesson)
    return blank


def _strays(path: Path) -> list[LessonWork]:
    """The lessons that belong in `path`, and that a file of version 1 holds among others."""
    found: list[LessonWork] = []
    for other in path.parent.glob("*.json"):
        with suppress(OSError, ValueError):
            found += [lesson for lesson in _read(other) if _path(lesson.id) == path]
    return found


def _set_aside_if_damaged(path: Path) -> None:
    try:
        _read(path)
    except (FileNotFoundError, NewerVersion):
        pass
    except ValueError:
        path.replace(path.with_suffix(f".damaged-{time.time_ns()}"))


def _file_lock(folder: Path) -> AbstractContextManager[object]:
    if sys.platform == "emscripten":  # a browser has one kernel, and no file locks
        return nullcontext()
    from filelock import FileLock

    return FileLock(folder / ".lock", timeout=_LOCK_SECONDS)


def _read(path: Path) -> list[LessonWork]:
    return lessons_in(PROGRESS_FILE.read(path))


def _path(lesson_id: str) -> Path:
    return location() / _FOLDER / f"{digest(lesson_id)}.json"
