"""A class's marks: a table, a file for the gradebook, and a page for each student."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any

from ...draw import table
from ...draw.page import headed_page
from ...draw.svg import escape
from ...record import file
from ..grader.report import Report, part_names, percent
from ..spreadsheet import write_csv
from ..submissions import Submission, distinct_names


@dataclass(frozen=True)
class Grade:
    """One student's mark. Where there is no `report`, `problem` says why."""

    submission: Submission
    path: Path | None
    report: Report | None
    problem: str = ""

    @property
    def student(self) -> str:
        return self.submission.student

    @property
    def score(self) -> float:
        return 0.0 if self.report is None else self.report.score

    @property
    def reason(self) -> str:
        """Why it is short of full marks."""
        failure = None if self.report is None else self.report.failure
        return " ".join((f"{failure.problem} {failure.hint}" if failure else self.problem).split())


@dataclass(frozen=True, repr=False)
class Grades:
    """A `Grade` for each student, in the order of their names."""

    algorithm: str
    grades: tuple[Grade, ...]

    def __iter__(self) -> Iterator[Grade]:
        return iter(self.grades)

    def __len__(self) -> int:
        return len(self.grades)

    def rows(self) -> list[dict[str, Any]]:
        """A dictionary for each student, as pandas takes them."""
        nothing = dict.fromkeys(part_names(self.algorithm), 0.0)
        return [
            {"student": each.student, "id": each.submission.id, "score": each.score}
            | dict(nothing if each.report is None else each.report.parts)
            | {"late": each.submission.late, "file": each.path.name if each.path else ""}
            | {"reason": each.reason}
            for each in self
        ]

    def save(self, path: str | PathLike[str], feedback: str | PathLike[str] | None = None) -> Path:
        """Write the CSV, and each student's page in `feedback`, which is returned.

        For grades.csv, that folder is by default grades-feedback.
        """
        path, rows = Path(path).expanduser(), self.rows()
        folder = Path(feedback or path.with_name(f"{path.stem}-feedback")).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        pages = self._page_names()
        lines = ([*row.values(), page] for row, page in zip(rows, pages, strict=True))
        write_csv(path, [[*rows[0], "feedback"], *lines])
        for each, page in zip(self, pages, strict=True):
            file.write(folder / page, _feedback(each))
        return folder

    def _page_names(self) -> list[str]:
        """They differ even where a file system ignores case."""
        taken: dict[str, str] = {}
        for number, name in enumerate(distinct_names((each.submission for each in self), 90), 1):
            stem = re.sub(r"\W+", "-", name).strip("-") or "student"
            while stem.casefold() in taken:
                stem = f"{stem}-{number}"
            taken[stem.casefold()] = f"{stem}.html"
        return list(taken.values())

    def _headline(self) -> str:
        passed, mean = sum(each.score == 1 for each in self), fmean(each.score for each in self)
        return f"{passed} of {len(self)} passed as {self.algorithm}. The mean is {percent(mean)}."

    def _cells(self) -> table.Cells:
        rows = ([each.student, percent(each.score), each.reason] for each in self)
        return [["Student", "Score", "Reason"], *rows]

    def __repr__(self) -> str:
        return f"{self._headline()}\n{table.text(self._cells(), prose=(0, 2))}"

    def _repr_html_(self) -> str:
        return table.output(table.html(self._headline(), self._cells(), prose=(2,)))


def _feedback(grade: Grade) -> str:
    marked = f"<p>Marked: <code>{escape(grade.path.name)}</code></p>" if grade.path else ""
    verdict = f"<p>{escape(grade.problem)}</p>" if grade.report is None else grade.report.html()
    return headed_page(f"{grade.student}: {percent(grade.score)}", marked + verdict)
