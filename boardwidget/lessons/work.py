"""A learner's work on lessons as plain data: its file format, and what makes a step the same step.

A step has two fingerprints: its task (the position and the right answers) and its wording (the
position and the text). Either identifies it, so that an author can mend the one or the other.
"""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypedDict

from ..files import BOOLEAN, TEXT, Format, dict_of, list_of, object_with
from .progress import Progress, StepRecord
from .step import Step

_COUNT = {"type": "integer", "minimum": 0, "maximum": 1_000_000}
_RECORD = {"topic": TEXT, "text": TEXT, "solved": BOOLEAN}
_RECORD |= {"mistakes": _COUNT, "hints": _COUNT, "told": BOOLEAN}
_STEP = object_with(task=TEXT, wording=TEXT, **_RECORD)
_STEP["properties"]["entries"] = object_with(values=dict_of(TEXT), cuts=list_of(TEXT))  # optional
_STEPS = list_of(_STEP)
_LESSON = object_with(id=TEXT, title=TEXT, time={"type": "number"}, steps=_STEPS, removed=_STEPS)
PROGRESS_FILE = Format(
    "boardwidget-progress",
    "file of lesson progress",
    {
        1: object_with(student=TEXT, lessons=dict_of(dict_of(object_with(**_RECORD)))),
        2: object_with(student=TEXT, lessons=list_of(_LESSON)),
    },
)
_ALL_PUZZLES = 144  # of one game, in version 1


class Entries(TypedDict):
    """What is written on an exercise's tree. A node goes by its name: "B" or "leaf 1"."""

    values: dict[str, str]
    cuts: list[str]  # the nodes whose branches are crossed out


class StepWork(NamedTuple):
    task: str
    wording: str
    record: StepRecord
    entries: Entries | None = None

    @property
    def begun(self) -> bool:
        return self.record.begun or self.entries is not None

    @classmethod
    def of(cls, step: Step, record: StepRecord) -> StepWork:
        state, task = step.state, step._tasks[()]
        position = [state.game.name, state.turn, [state.pieces(side) for side in state.game.sides]]
        asked = [type(task).__name__, sorted(task.answers), *position]
        return cls(digest(json.dumps(asked)), digest(json.dumps([step.text, *position])), record)


@dataclass(frozen=True)
class LessonWork:
    """The record of each step of a lesson, as the lesson stood at `time`."""

    id: str
    title: str
    steps: tuple[StepWork, ...]
    removed: tuple[StepWork, ...] = ()  # work on steps that were taken out, in case they return
    time: float = 0

    @property
    def progress(self) -> Progress:
        return Progress(tuple(step.record for step in self.steps))

    def with_records(self, records: Iterable[StepRecord]) -> LessonWork:
        pairs = zip(self.steps, records, strict=True)
        return replace(self, steps=tuple(step._replace(record=record) for step, record in pairs))

    def plus(self, index: int, event: StepRecord) -> LessonWork:
        records = list(self.progress.steps)
        records[index] = records[index].plus(event)
        return self.with_records(records)

    def is_edition_of(self, other: LessonWork) -> bool:
        """Lessons with no step in common are different lessons, whatever they are called."""
        return self.id == other.id and bool(same_steps(self.steps, other.steps))

    def merged(self, other: LessonWork) -> LessonWork:
        """This lesson's steps, each with the further along of its record here and in `other`."""
        theirs, steps = other.steps + other.removed, list(self.steps)
        pairs = same_steps(self.steps, theirs)
        for own, their in pairs.items():
            ours, best = steps[own], max(steps[own], theirs[their], key=_how_far)
            record = replace(best.record, topic=ours.record.topic, text=ours.record.text)
            steps[own] = ours._replace(record=record, entries=best.entries)
        kept = set(pairs.values())
        removed = (step for at, step in enumerate(theirs) if at not in kept and step.begun)
        return replace(self, steps=tuple(steps), removed=(*self.removed, *removed))


def _how_far(step: StepWork) -> tuple[int, int, bool]:
    return step.record.stars, step.record.mistakes + step.record.hints, step.entries is not None


def same_steps(ours: Sequence[StepWork], theirs: Sequence[StepWork]) -> dict[int, int]:
    """For each of `ours` that is among `theirs`, its index there. Twins pair off in order."""
    pairs: dict[int, int] = {}
    for names in (("task", "wording"), ("task",), ("wording",)):
        key, taken, free = attrgetter(*names), set(pairs.values()), defaultdict(list)
        for at, step in enumerate(theirs):
            if at not in taken:
                free[key(step)].append(at)
        for at, step in enumerate(ours):
            if at not in pairs and free[key(step)]:
                pairs[at] = free[key(step)].pop(0)
    return pairs


def combined(lessons: Iterable[LessonWork]) -> list[LessonWork]:
    """Each lesson once, in its newest edition, with the work of all its editions."""
    found: list[LessonWork] = []
    for lesson in sorted(lessons, key=lambda each: -each.time):
        at = next((at for at, each in enumerate(found) if each.is_edition_of(lesson)), None)
        if at is None:
            found.append(lesson)
        else:
            found[at] = found[at].merged(lesson)
    return sorted(found, key=lambda each: (each.title, each.time))


def dumps(lessons: Iterable[LessonWork], student: str = "") -> str:
    def steps(some: Iterable[StepWork]) -> list[dict[str, Any]]:
        return [
            {"task": task, "wording": wording, **asdict(record)}
            | ({"entries": entries} if entries else {})
            for task, wording, record, entries in some
        ]

    rows = [vars(it) | {"steps": steps(it.steps), "removed": steps(it.removed)} for it in lessons]
    return json.dumps(PROGRESS_FILE.header | {"student": student, "lessons": rows}, indent=1) + "\n"


def lessons_in(data: dict[str, Any]) -> list[LessonWork]:
    """The lessons of a file that PROGRESS_FILE has read."""
    if data["version"] == 1:
        return [each for item in data["lessons"].items() for each in _from_version_1(*item)]
    return [
        LessonWork(
            row["id"], row["title"], _steps(row["steps"]), _steps(row["removed"]), row["time"]
        )
        for row in data["lessons"]
    ]


def _steps(rows: Iterable[dict[str, Any]]) -> tuple[StepWork, ...]:
    return tuple(
        StepWork(
            row["task"], row["wording"], StepRecord(*itemgetter(*_RECORD)(row)), row.get("entries")
        )
        for row in rows
    )


def _from_version_1(title: str, records: dict[str, dict[str, Any]]) -> list[LessonWork]:
    """Version 1 knew a step by its wording alone, and kept a game's sets of puzzles as one."""
    steps = _steps(row | {"task": key, "wording": key} for key, row in records.items())
    sets: defaultdict[str, list[StepWork]] = defaultdict(list)
    for step in steps:
        sets[step.record.topic].append(step)
    graded = all(len(each) == _ALL_PUZZLES // 6 for each in sets.values())
    if not (title.endswith(" puzzles") and graded and len(steps) < _ALL_PUZZLES):
        return [LessonWork(title, title, steps)]
    named = {f"{title}: {topic.lower()}": each for topic, each in sets.items()}
    return [LessonWork(name, name, tuple(each)) for name, each in named.items()]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
