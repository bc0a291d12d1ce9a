"""A class's progress, from the files that its students handed in."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ...draw import table
from ...draw.svg import escape
from ...draw.text import printable
from ...lessons import saved
from ...lessons.progress import Progress, Record
from ..spreadsheet import write_csv
from ..submissions import submissions

_MOST_SHOWN = 10
_TOTALS = ("solved", "total", "stars", "mistakes", "hints")


class Stumble(NamedTuple):
    """Of the students who `tried` a step, how many `stumbled`: made a mistake or took a hint."""

    lesson: str
    step: int  # counted from 1, as the lesson shows it
    text: str
    tried: int
    stumbled: int


def class_progress(folder: str | PathLike[str]) -> ClassProgress:
    """Read a folder of files from `hand_in`, as Canvas or Moodle exports it or otherwise."""
    works, problems = [], []
    for each in submissions(Path(folder).expanduser(), {".json"}):
        problems += [f"{each.student}: no .json file was handed in."] * (not each.files)
        readable = []
        for path in each.files:
            try:
                readable.append(saved.read(path))
            except (ValueError, OSError) as error:
                problems.append(f"{each.student}: {error}" if each.id else str(error))
        if readable:  # the name from the export is surer than the one that the student typed
            work = max(readable, key=_solved)
            works.append(work._replace(student=each.student) if each.id else work)
    if not (works or problems):
        raise ValueError(f"{folder} has no .json files.")
    works.sort(key=lambda work: work.student.casefold())
    return ClassProgress(tuple(works), tuple(problems))


def _solved(work: saved.Work) -> int:
    return sum(each.solved for records in work.lessons.values() for each in records.values())


@dataclass(frozen=True, repr=False)
class ClassProgress:
    _works: tuple[saved.Work, ...]
    problems: tuple[str, ...]  # a sentence for each file that could not be read

    def rows(self) -> list[dict[str, Any]]:
        """A dictionary for each student and lesson, as pandas takes them."""
        return [
            {"student": work.student, "lesson": title}
            | {name: getattr(Progress(tuple(records.values())), name) for name in _TOTALS}
            for work in self._works
            for title, records in work.lessons.items()
        ]

    def stumbles(self) -> list[Stumble]:
        """The steps at which anyone stumbled, those with the most students first."""
        tries: defaultdict[tuple[str, str], list[tuple[int, Record]]] = defaultdict(list)
        for work in self._works:
            for title, records in work.lessons.items():
                for number, (key, each) in enumerate(records.items(), 1):
                    if each.solved or each.mistakes or each.hints:
                        tries[title, key].append((number, each))
        found = [
            Stumble(title, made[0][0], made[0][1].text, len(made), stumbled)
            for (title, _), made in tries.items()
            if (stumbled := sum(each.mistakes + each.hints > 0 for _, each in made))
        ]
        return sorted(found, key=lambda each: (-each.stumbled, each.tried, each))

    def save(self, path: str | PathLike[str]) -> None:
        """Write `rows` as a CSV file."""
        rows = ([*row.values()] for row in self.rows())
        write_csv(Path(path).expanduser(), [["student", "lesson", *_TOTALS], *rows])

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
        return "\n\n".join([*parts, *map(printable, self.problems)])

    def _repr_html_(self) -> str:
        return table.output(
            *(table.html(name, cells, (1,)) for name, cells in self._tables().items()),
            *(f"<p>{escape(problem)}</p>" for problem in self.problems),
        )
