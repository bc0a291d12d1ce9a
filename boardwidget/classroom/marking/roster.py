"""A class list, from an export, a spreadsheet, a file of names or a cell."""

import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ...lessons.exercises.generate import plain_seed
from ..spreadsheet import plain, read_tables

MOST_ROWS = 2_000
_EMPTY = "The class list is empty: it has no students."
# Headings of IDs, those that a student is likeliest to know first. Canvas's own "ID" is internal.
_IDS = (
    *("studentid", "studentnumber", "studentno", "sid", "sisuserid", "idnumber", "sisloginid"),
    *("id", "userid", "netid", "username", "login", "loginid", "email", "emailaddress"),
)
_FULL_NAMES = ("name", "fullname", "studentname", "student", "students", "names")
_GIVEN_NAMES = ("firstname", "givenname", "forename", "first")
_NAME_PARTS = (*_GIVEN_NAMES, "lastname", "surname", "familyname", "last")
_NOT_STUDENTS = ("pointspossible", "studenttest", "teststudent")  # rows that Canvas adds

Rows = list[list[str]]


class Student(NamedTuple):
    id: str  # or the name, in a list with no IDs
    name: str

    @property
    def label(self) -> str:
        return self.id if self.name in ("", self.id) else f"{self.name} ({self.id})"


class Roster(NamedTuple):
    students: tuple[Student, ...]
    column: str  # the heading of the IDs, in a file that has headings
    notes: tuple[str, ...]


def read_roster(source: Any, column: str | None = None) -> Roster:
    """Each student once, in the list's order. `column` is the heading of the IDs."""
    rows = [[_cell(each) for each in row] for row in islice(_rows(source), MOST_ROWS + 1)]
    if len(rows) > MOST_ROWS:
        raise ValueError(f"A class list has at most {MOST_ROWS:,} rows.")
    if not (rows := [row for row in rows if any(row)]):
        raise ValueError(_EMPTY)
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    if (first := _first_student(rows, column)) == len(rows):
        raise ValueError(_EMPTY)
    above, rows = rows[:first], rows[first:]
    header = above.pop() if above else []
    ids, names = _columns(header, rows, column)
    students, notes = dict[str, Student](), [*map(_left_out, above)]
    for row in rows:
        name = " ".join(row[at] for at in names if row[at])
        id = next((row[at] for at in ids if row[at]), name)
        if not id or plain(name) in _NOT_STUDENTS:
            notes.append(_left_out(row))
            continue
        student = Student(id, name)
        if ids and not row[ids[0]]:
            notes.append(f"{name or id} lacks the ID that the others have, and goes by {id!r}.")
        if not (earlier := students.get(seed := plain_seed(id))):
            students[seed] = student
        elif id != name and plain(earlier.name) == plain(name):
            notes.append(f"{student.label} is listed more than once, and has one sheet.")
        else:
            raise ValueError(
                f"{earlier.label} and {student.label} would get the same question. "
                "Give each student an ID of their own."
            )
    if not students:
        raise ValueError(_EMPTY)
    title = header[(ids or names)[0]] if header and isinstance(source, str | PathLike) else ""
    return Roster(tuple(students.values()), title, tuple(notes))


def _left_out(row: list[str]) -> str:
    return f"The row {' '.join(filter(None, row))[:60]!r} is not a student, and was left out."


def _rows(source: Any) -> Iterable[Iterable[object]]:
    if isinstance(source, str | PathLike):
        tables = read_tables(Path(source))[::-1]  # a comma is last, since names have them
        return max(tables, key=_regularity)
    if hasattr(source, "itertuples"):  # a DataFrame, whose index may be the IDs
        table = source.reset_index() if source.index.name else source
        return [table.columns, *table.itertuples(index=False)]
    if isinstance(source, Mapping):
        return [("ID", "Name"), *source.items()]
    if not isinstance(source, Iterable):
        raise TypeError(f"students takes a file or a list, not {reprlib.repr(source)}.")
    items = list(islice(source, MOST_ROWS + 1))
    if items and all(isinstance(each, Mapping) for each in items):
        return [items[0], *([each.get(title) for title in items[0]] for each in items)]
    if any(isinstance(each, list | tuple) for each in items):
        return [each if isinstance(each, list | tuple) else [each] for each in items]
    return [["Student"], *([each] for each in items)]


def _regularity(rows: Rows) -> int:
    """The most rows that have the same number of cells, if that is more than one."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _cell(value: object) -> str:
    """pandas has NaN or NA for an empty cell, and may hold an ID as 11.0."""
    text = " ".join(str(value).split())
    empty = not isinstance(value, str) and text in ("None", "nan", "<NA>")
    return "" if empty else re.sub(r"^(\d+)\.0$", r"\1", text)


def _first_student(rows: Rows, column: str | None) -> int:
    """How many rows are titles or headings."""
    known = {plain(column)} if column else {*_IDS, *_FULL_NAMES, *_NAME_PARTS}
    for index, row in enumerate(rows[:10]):
        if known & {*map(plain, row)}:
            return index + 1
    if column:
        headings = ", ".join(filter(None, max(rows[:10], key=lambda row: sum(map(bool, row)))))
        raise ValueError(f"The class list has no column {column!r}. It begins: {headings}.")
    # Other headings are known by the IDs below them. Alone, a login could pass for a heading.
    if len(rows[0]) == 1:
        return int(
            not rows[0][0].isdigit() and len(rows) > 1 and all(it[0].isdigit() for it in rows[1:])
        )
    return next((index for index in range(min(10, len(rows))) if _id_columns(rows[index:])), 0)


def _columns(header: list[str], rows: Rows, column: str | None) -> tuple[list[int], list[int]]:
    """Where the IDs are, the best first, and where the parts of the names are."""
    titles = [plain(title) for title in header]

    def having(wanted: Iterable[str]) -> list[int]:
        found = [titles.index(title) for title in wanted if title in titles]
        return [at for at in found if any(row[at] for row in rows)]

    ids, parts = having([plain(column)] if column else _IDS), having(_NAME_PARTS)
    names = parts if len(parts) > 1 else having(_FULL_NAMES)[:1] + parts
    if column and not ids:
        raise ValueError(f"The column {column!r} is empty.")
    # A column of short numbers is likelier to hold marks, or to count the rows.
    guessed = sorted(_id_columns(rows), key=lambda at: len(rows[0][at]) < 3)
    if names:
        return ids or [at for at in guessed if at not in names and len(rows[0][at]) > 2][:1], names
    ids, filled = ids or guessed[:1], [at for at in range(len(rows[0])) if rows[0][at]]
    names = [at for at in filled if at not in ids and not any(_is_id(row[at]) for row in rows)]
    return ids, names[:2] if ids or names else filled[:1]


def _id_columns(rows: Rows) -> list[int]:
    """The columns in which each row has an ID of its own."""
    columns, people = zip(*rows, strict=True), len({*map(tuple, rows)})
    return [at for at, it in enumerate(columns) if all(map(_is_id, it)) and len({*it}) == people]


def _is_id(cell: str) -> bool:
    return " " not in cell and any(each.isdigit() or each == "@" for each in cell)
