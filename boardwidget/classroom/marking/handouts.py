"""An exercise on paper for a class: a page for each student, and the keys apart."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from ...draw.formats import convert
from ...draw.formats.monochrome import monochrome
from ...draw.text import plural, printable
from ...draw.worksheet import PAPERS
from ...files import write_whole
from ...lessons.exercises.question import Answer, Question
from ...rules.options import choice
from .roster import Roster, read_roster


@dataclass(frozen=True, repr=False)
class Handouts:
    """The two files that were written, and who is on each page."""

    path: Path
    keys: Path
    _roster: Roster
    _questions: list[Question]

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence for each row of the class list that was left out, or lacks its ID."""
        return self._roster.notes

    def rows(self) -> list[dict[str, Any]]:
        """For each page: the student's `id` and `name`, the `seed`, and `value` and `pruned`."""
        pairs = zip(self._roster.students, self._questions, strict=True)
        return [
            {"page": page, **student._asdict(), "seed": question.seed}
            | {"value": (key := Answer(question)).value, "pruned": key.pruned}
            for page, (student, question) in enumerate(pairs, 1)
        ]

    def __repr__(self) -> str:
        sheets, first = plural(len(self._questions), "sheet"), self._questions[0]
        lines = [f"Saved {sheets} in {self.path}, and the keys in {self.keys}."]
        if first.shape:
            source = f", from the column {self._roster.column}" if self._roster.column else ""
            lines.append(f"The first seed is {first.seed!r}{source}.")
        return printable("\n".join([*lines, *self.notes]))


def write_handouts(
    question: Question,
    students: Any,
    path: str | PathLike[str],
    keys: str | PathLike[str] | None,
    column: str | None,
    paper: str,
) -> Handouts:
    paper, path = choice("paper", paper, (*PAPERS,)), Path(path).expanduser()
    keys = Path(keys).expanduser() if keys else path.parent / f"{path.stem}-keys.pdf"
    for each in path, keys:
        if each.suffix.lower() != ".pdf":
            raise ValueError(f"The file's name must end in .pdf, unlike {each.name!r}.")
    if str(path.resolve()).casefold() == str(keys.resolve()).casefold():
        raise ValueError("The keys need a file of their own.")
    roster = read_roster(students, column)
    questions = [question.for_student(student.id) for student in roster.students]
    sheets, answers = [], []
    for number, (student, own) in enumerate(zip(roster.students, questions, strict=True), 1):
        # The seed gives the key to anyone with this package, so only the key shows it.
        footer = f"Sheet {number} of {len(questions)}"
        sheets.append(own.worksheet().page(paper, student.label, footer))
        footer = f"{footer}. {own.full_title}"
        answers.append(Answer(own).worksheet().page(paper, student.label, footer))
    # The keys are written first, so that sheets never exist without theirs.
    for target, pages in (keys, answers), (path, sheets):
        write_whole(target, convert.pdf([monochrome(page) for page in pages]))
    return Handouts(path, keys, roster, questions)
