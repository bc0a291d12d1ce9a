"""A class's progress, from the files that its students handed in."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ...draw import table
from ...draw.svg import escape
from ...draw.text import printable
from ...lessons.progress import StepRecord
from ...lessons.work import PROGRESS_FILE, LessonWork, combined, lessons_in, same_steps
from ..spreadsheet import csv_bytes, write_or_rescue
from ..submissions import Submission, distinct_names, read_class

_MOST_SHOWN, _LONGEST_NAME = 10, 130
_TOTALS = ("solved", "total", "stars", "mistakes", "hints")


class Stumble(NamedTuple):
    """Of the students who `tried` a step, how many `stumbled`: made a mistake or took a hint."""

    lesson: str
    step: int  # counted from 1, as the lesson shows it
    text: str
    tried: int
    stumbled: int


class _HandIn(NamedTuple):
    student: Submission
    origin: str
    lessons: list[LessonWork]


def class_progress(folder: str | PathLike[str]) -> ClassProgress:
    """Read what a class handed in from lessons, as a table of who solved what.

    Args:
        folder: A folder or a zip of files from `hand_in`, arranged in any way. In an export from
            Canvas or Moodle, the export says whose each file is. Elsewhere the file itself does.

    >>> import json, pathlib
    >>> work = {"format": "boardwidget-progress", "version": 2, "student": "Ann", "lessons": []}
    >>> pathlib.Path("class").mkdir()
    >>> _ = pathlib.Path("class/progress.json").write_text(json.dumps(work))
    >>> bw.class_progress("class").problems
    ('Ann handed in no work.',)
    """
    found = read_class(folder, [".json"])
    problems, students = list(found.problems), defaultdict[object, list[_HandIn]](list)
    for each in found.submissions:
        if not each.answers:
            problems.append(f"{each.student} handed in no .json file.")
        for file in each.files:
            if file not in each.answers:
                problems.append(f"{file.origin} was left out: it is not a .json file.")
                continue
            try:
                data = PROGRESS_FILE.loads(file.data, file.origin)
            except ValueError as error:
                problems.append(
                    str(error) if file.origin in str(error) else f"{file.origin}: {error}"
                )
                continue
            # The name in an export is surer than the one that the student typed.
            name = each.student if each.id else " ".join(data["student"].split())
            if not name:
                problems.append(f"{file.origin} was left out: it names no student.")
                continue
            key = each.id, unicodedata.normalize("NFKC", name).casefold()
            students[key].append(
                _HandIn(replace(each, student=name), file.origin, lessons_in(data))
            )
    if not (students or problems):
        raise ValueError(f"{folder} has no .json files.")

    groups = sorted(students.values(), key=lambda own: own[0].student.student.casefold())
    names = distinct_names([own[0].student for own in groups], _LONGEST_NAME)
    work, notes = {}, []
    for name, own in zip(names, groups, strict=True):
        work[name] = combined(lesson for each in own for lesson in each.lessons)
        if not work[name]:
            problems.append(f"{name} handed in no work.")
        if len(own) > 1:
            notes.append(f"{name} has the work of {' and '.join(each.origin for each in own)}.")
    return ClassProgress(work, tuple(problems), tuple(notes))


@dataclass(frozen=True, repr=False)
class ClassProgress:
    """What each student solved in each lesson. It displays as tables."""

    _work: dict[str, list[LessonWork]]  # by student
    problems: tuple[str, ...]  # a sentence for each file that was not counted
    notes: tuple[str, ...]  # a sentence for each student whose files were counted as one

    def rows(self) -> list[dict[str, Any]]:
        """A dictionary for each student and lesson, as pandas takes them."""
        return [
            {"student": student, "lesson": lesson.title}
            | {name: getattr(lesson.progress, name) for name in _TOTALS}
            for student, lessons in self._work.items()
            for lesson in lessons
        ]

    def stumbles(self) -> list[Stumble]:
        """The steps at which anyone stumbled, those with the most students first."""
        lessons = [lesson for own in self._work.values() for lesson in own]
        newest = combined(lessons)
        tries: defaultdict[tuple[str, int, str, str], list[StepRecord]] = defaultdict(list)
        for lesson in lessons:
            # Students may have had different editions. A step goes by its place in the newest.
            edition = next((each for each in newest if each.is_edition_of(lesson)), lesson)
            places = same_steps(lesson.steps, edition.steps)
            for at, own in enumerate(lesson.steps):
                step = edition.steps[places[at]] if at in places else own
                if own.record.begun:
                    key = edition.title, places.get(at, at) + 1, step.record.text, step.task
                    tries[key].append(own.record)
        found = [
            Stumble(title, number, text, len(records), stumbled)
            for (title, number, text, _), records in tries.items()
            if (stumbled := sum(each.mistakes + each.hints > 0 for each in records))
        ]
        return sorted(found, key=lambda each: (-each.stumbled, each.tried, each))

    def save(self, path: str | PathLike[str]) -> None:
        """Write `rows` as a CSV file.

        Args:
            path: The file to write.
        """
        rows = [["student", "lesson", *_TOTALS], *([*row.values()] for row in self.rows())]
        write_or_rescue(Path(path).expanduser(), csv_bytes(rows))

    def _tables(self) -> dict[str, table.Cells]:
        students = [["Student", "Lesson", "Solved", "Stars", "Mistakes", "Hints"]]
        for row in self.rows():
            counts = (str(row[name]) for name in _TOTALS[2:])
            students.append(
                [row["student"], row["lesson"], f"{row['solved']} of {row['total']}", *counts]
            )
        steps = [["Lesson", "Step", "Stumbled"]]
        for each in self.stumbles()[:_MOST_SHOWN]:
            steps.append(
                [each.lesson, f"{each.step}. {each.text}", f"{each.stumbled} of {each.tried}"]
            )
        return {"The class": students} | ({"Where most stumbled": steps} if steps[1:] else {})

    def __repr__(self) -> str:
        parts = [f"{name}\n{table.text(cells, (0, 1))}" for name, cells in self._tables().items()]
        return "\n\n".join([*parts, *map(printable, self.problems + self.notes)])

    def _repr_html_(self) -> str:
        return table.output(
            *(table.html(name, cells, (1,)) for name, cells in self._tables().items()),
            *(f"<p>{escape(problem)}</p>" for problem in self.problems + self.notes),
        )
