"""The progress that a learner made by clicking: a file for each lesson, and one to hand in.

Both have the same format. A step is known by its text and position, so a lesson can be edited
without losing the progress on its other steps.
"""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ..files import read_at_most, refuse_newer, write_whole
from ..home import location, made
from .progress import Record
from .step import Step

FORMAT, VERSION = "boardwidget-progress", 1
MAX_BYTES, MAX_COUNT = 5_000_000, 1_000_000

Records = dict[str, Record]  # by the step's key, in the lesson's order


class Work(NamedTuple):
    student: str
    lessons: dict[str, Records]  # by title


def folder() -> Path:
    return location() / "lessons"


def key_of(step: Step) -> str:
    state = step.state
    pieces = [state.pieces(side) for side in state.game.sides]
    return _digest(json.dumps([step.text, state.game.name, state.turn, pieces]))


def load(title: str) -> Records:
    """What is saved of one lesson. Raises ValueError or OSError if its file can't be read."""
    path = _path(title)
    return read(path).lessons.get(title, {}) if path.exists() else {}


def add(title: str, blank: Records, key: str, before: Record, after: Record) -> None:
    """Save the change that one click made. As in a lesson, a solved step's record stands."""
    records = blank | load(title)
    if not (own := records[key]).solved:
        records[key] = replace(
            own,
            solved=after.solved and not before.solved,
            mistakes=own.mistakes + after.mistakes - before.mistakes,
            hints=own.hints + after.hints - before.hints,
            told=own.told or after.told,
        )
    made(folder())
    write_whole(_path(title), dumps(Work("", {title: records})).encode())


def everything(student: str) -> str:
    """The text of the file to hand in."""
    if not (name := " ".join(str(student).split())):
        raise ValueError("Give your name, so that your instructor knows whose work this is.")
    lessons: dict[str, Records] = {}
    for path in sorted(folder().glob("*.json")):
        lessons |= read(path).lessons
    if not lessons:
        raise ValueError("There is nothing to hand in yet. Only answers that you click are saved.")
    return dumps(Work(name, dict(sorted(lessons.items()))))


def hand_in(path: str | PathLike[str], name: str) -> None:
    """Write your progress in every lesson and puzzle set to one file, for your instructor."""
    write_whole(path, everything(name).encode())


def dumps(work: Work) -> str:
    lessons = {
        title: {key: asdict(record) for key, record in records.items()}
        for title, records in work.lessons.items()
    }
    data = {"format": FORMAT, "version": VERSION, "student": work.student, "lessons": lessons}
    return json.dumps(data, indent=1) + "\n"


def read(path: Path) -> Work:
    text = read_at_most(path, MAX_BYTES, f"{path.name} is over {MAX_BYTES // 10**6} MB.")
    damaged = ValueError(f"{path.name} is not a file of lesson progress, or is damaged.")
    try:
        data = json.loads(text)
        version = data["version"] if data["format"] == FORMAT else None
        if version == VERSION and isinstance(data["student"], str):
            lessons = {
                title: {key: _record(each) for key, each in records.items()}
                for title, records in data["lessons"].items()
            }
            return Work(data["student"], lessons)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise damaged from None
    refuse_newer(path.name, version, VERSION)
    raise damaged


def _record(data: dict[str, Any]) -> Record:
    typed = all(type(data[field.name]) is field.type for field in fields(Record))
    if not (typed and all(0 <= data[count] <= MAX_COUNT for count in ("mistakes", "hints"))):
        raise ValueError
    return Record(**data)


def _path(title: str) -> Path:
    return folder() / f"{_digest(title)}.json"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
