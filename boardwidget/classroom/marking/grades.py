"""A class's marks: a table, a CSV file, and a page for each student."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any

from ...draw import table
from ...draw.page import headed_page
from ...draw.svg import escape
from ...draw.text import printable
from ..grader.report import Report, percent
from ..output_folder import write_folder
from ..spreadsheet import csv_bytes, write_or_rescue
from ..submissions import LAYOUTS, ClassFolder, Submission, distinct_names
from .gradebook import FilledSheet, Sheet


@dataclass(frozen=True)
class Grade:
    """One student's mark, from the best of their files. Without a `report`, `problem` says why."""

    submission: Submission
    file: str = ""
    report: Report | None = None
    problem: str = ""
    skipped: tuple[str, ...] = ()  # a sentence for each of a notebook's statements that failed
    other_scores: Mapping[str, float] = field(default_factory=dict)  # of the other files tried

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
        reason = f"{failure.problem} {failure.hint}" if failure else self.problem
        # A name is usually undefined because the statement that defines it failed.
        causes = self.skipped[:1] if "NameError" in reason else ()
        return " ".join(" ".join([reason, *causes]).split())

    @property
    def others(self) -> str:
        """The student's other files, with the score of each that was tried."""
        scores = {name: f" ({percent(score)})" for name, score in self.other_scores.items()}
        names = (each.name for each in self.submission.files if each.name != self.file)
        return ", ".join(name + scores.get(name, "") for name in names)


@dataclass(frozen=True, repr=False)
class Grades:
    """A `Grade` for each student, in the order of their names."""

    algorithm: str
    parts: tuple[str, ...]
    grades: tuple[Grade, ...]
    _folder: ClassFolder

    def __iter__(self) -> Iterator[Grade]:
        return iter(self.grades)

    def __len__(self) -> int:
        return len(self.grades)

    @property
    def unused(self) -> Mapping[str, str]:
        """Each file that was left out, with the reason."""
        return self._folder.unused

    def rows(self) -> list[dict[str, Any]]:
        """A dictionary for each student, as `pandas.DataFrame` takes them."""
        return [
            {"student": each.student, "id": each.submission.id, "score": each.score}
            | dict(dict.fromkeys(self.parts, 0.0) if each.report is None else each.report.parts)
            | {"late": each.submission.late, "file": each.file, "others": each.others}
            | {"reason": each.reason}
            for each in self
        ]

    def save(self, path: str | PathLike[str], feedback: str | PathLike[str] | None = None) -> Path:
        """Write the marks, and a page for each student. Returns the pages' folder.

        Args:
            path: The CSV file. If it cannot be written, the error names a spare that was.
            feedback: The folder for the pages: by default, grades-feedback for grades.csv. The
                pages that an earlier call wrote there for other students are removed.
        """
        path, rows, names = Path(path).expanduser(), self.rows(), self._page_names()
        folder = Path(feedback or path.with_name(f"{path.stem}-feedback")).expanduser()
        lines = ([*row.values(), name] for row, name in zip(rows, names, strict=True))
        try:
            write_folder(folder, dict(zip(names, map(_page, self), strict=True)))
        finally:
            write_or_rescue(path, csv_bytes([[*rows[0], "feedback"], *lines]))
        return folder

    def gradebook(
        self, sheet: str | PathLike[str], column: str | None = None, points: float | None = None
    ) -> FilledSheet:
        """Fill in a sheet from Canvas or Moodle. Save the result, and import it there.

        Args:
            sheet: The CSV file: Canvas's gradebook, or Moodle's grading worksheet or gradebook.
            column: The assignment's name. A grading worksheet needs none.
            points: What full marks are worth. By default, what the sheet says.
        """
        scores = [(each.submission, each.score) for each in self]
        return Sheet(sheet, column, points).fill(scores, self._folder.layout)

    def _page_names(self) -> list[str]:
        """A page's name comes from its own student, so marking again never gives it to another."""
        stems = []
        for each in self:
            name = f"{each.student} {each.submission.id}".strip()
            stem = re.sub(r"\W+", "-", name)[:60].strip("-")
            stems.append(stem if stem.replace("-", " ") == name else f"{stem}-{_checksum(each)}")
        counts = Counter(map(str.casefold, stems))  # a file system may ignore case
        return [
            f"{stem}.html" if counts[stem.casefold()] == 1 else f"{stem}-{_checksum(each)}.html"
            for stem, each in zip(stems, self, strict=True)
        ]

    def _headline(self) -> str:
        passed = sum(bool(each.report) for each in self)
        mean = percent(fmean(each.score for each in self))
        return f"{passed} of {len(self)} passed as {self.algorithm}. The mean is {mean}."

    def _cells(self) -> table.Cells:
        cells = [["Student", "Score", "File", "Reason"]]
        for name, each in zip(distinct_names(self._folder.submissions, 90), self, strict=True):
            rivals = [file.name for file in each.submission.answers if file.name != each.file]
            file = f"{each.file} (not {', '.join(rivals)})" if rivals else each.file
            student = f"{name}, late" if each.submission.late else name
            cells.append([student, percent(each.score), file, each.reason])
        return cells

    def _notes(self) -> list[str]:
        what = f"{self._folder.root}/" if self._folder.root else "the class"
        return [f"Read {what} as {LAYOUTS[self._folder.layout]}.", *self._folder.problems]

    def __repr__(self) -> str:
        marks = table.text(self._cells(), prose=(0, 2, 3))
        return "\n".join([self._headline(), marks, *map(printable, self._notes())])

    def _repr_html_(self) -> str:
        notes = (f"<div>{escape(note)}</div>" for note in self._notes())
        return table.output(table.html(self._headline(), self._cells(), prose=(0, 2, 3)), *notes)


def _checksum(grade: Grade) -> str:
    return f"{zlib.crc32(ascii((grade.student, grade.submission.id)).encode()):08x}"


def _page(grade: Grade) -> str:
    notes = [
        f"Marked: {grade.file}" if grade.file else "",
        f"Also handed in: {grade.others}" if grade.others else "",
        *(grade.submission.problems if grade.file else ()),
        *grade.skipped[:5],
        grade.problem,
    ]
    body = "".join(f"<p>{escape(note)}</p>" for note in notes if note)
    verdict = "" if grade.report is None else grade.report.html()
    return headed_page(f"{grade.student}: {percent(grade.score)}", body + verdict)
