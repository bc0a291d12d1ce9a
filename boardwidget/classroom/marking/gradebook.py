"""A sheet that Canvas or Moodle exported, filled in so that it imports there.

The rules are in Canvas's lib/gradebook_importer.rb, and in Moodle's mod/assign/feedback/offline
(the grading worksheet) and grade/import/csv (the gradebook).
"""

import csv
import io
import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ...draw.text import plural, printable
from ..spreadsheet import plain, read_tables, write_or_rescue
from ..submissions import Submission

_NAMES = ("student", "fullname", "lastname", "surname", "firstname")
_LOGINS = ("id", "idnumber", "sisuserid", "sisloginid", "username", "email", "emailaddress")
_NOT_TO_BE_MARKED = {"EX": "excused", "N/A": "not assigned this"}  # as Canvas exports them


@dataclass(frozen=True, repr=False)
class FilledSheet:
    """A sheet with the marks in it, and whoever is missing on either side."""

    _rows: Sequence[Sequence[str]]
    _headline: str
    not_handed_in: tuple[str, ...]  # in the sheet, with no submission; their cells are unchanged
    not_in_sheet: tuple[str, ...]  # marked, but with no row that is surely theirs
    notes: tuple[str, ...]  # a sentence for each mark that was replaced or held back

    def save(self, path: str | PathLike[str]) -> None:
        """Write the CSV file to import."""
        # Both importers take commas and plain UTF-8. An escaped cell would be imported as changed.
        csv.writer(text := io.StringIO()).writerows(self._rows)
        write_or_rescue(Path(path).expanduser(), text.getvalue().encode())

    def __repr__(self) -> str:
        lists = {"No submission": self.not_handed_in, "Not found in the sheet": self.not_in_sheet}
        missing = (f"{what}: {'; '.join(names)}." for what, names in lists.items() if names)
        return printable("\n".join([self._headline, *missing, *self.notes]))


class Sheet:
    """An exported sheet, and the column to fill. Raises ValueError if it cannot be filled."""

    def __init__(self, path: str | PathLike[str], column: str | None, points: float | None) -> None:
        self._header, *self._rows = _read_rows(Path(path))
        self._titles = [plain(title) for title in self._header]
        self._is_canvas = {"id", "section"} <= set(self._titles)
        self._column = self._find_column(column)
        self._points = self._find_points(points)
        # Canvas has rows of points and of posting policies, where a student's row has an ID.
        cells = enumerate(map(self._by_title, self._rows))
        self._students = {index: row for index, row in cells if row["id"] or not self._is_canvas}
        self._aliases = {index: self._aliases_of(index) for index in self._students}

    def fill(self, scores: Sequence[tuple[Submission, float]], layout: str) -> FilledSheet:
        """`scores` are from 0 to 1, and `layout` says whose IDs the submissions have."""
        rows, filled, lost, notes = [row[:] for row in self._rows], 0, [], []
        matches = [self._rows_of(submission, layout) for submission, _ in scores]
        claims = Counter(index for found, _ in matches for index in found)
        for (submission, score), (found, is_sure) in zip(scores, matches, strict=True):
            name = submission.student + (f" ({submission.id})" if submission.id else "")
            mark = f"{score * self._points:.2f}"
            if not is_sure or any(claims[index] > 1 for index in found):
                lost.append(name)
                if found:
                    notes.append(f"{name} has a namesake: enter {mark} by hand.")
                continue
            for index in found:
                who, old = self._label(index), rows[index][self._column].strip()
                if why := _NOT_TO_BE_MARKED.get(old.upper()):
                    notes.append(f"{who} is {why}, so {mark} was not entered.")
                    continue
                if old not in ("", "-") and _number(old) != float(mark):
                    notes.append(f"{who} had {old}, which {mark} replaces.")
                rows[index][self._column], filled = mark, filled + 1
        absent = (self._label(index) for index in self._students if index not in claims)
        title = self._header[self._column].strip()
        headline = f"Filled in {plural(filled, 'mark')} out of {self._points:g}, under {title}."
        return FilledSheet([self._header, *rows], headline, (*absent,), (*lost,), (*notes,))

    def _rows_of(self, submission: Submission, layout: str) -> tuple[list[int], bool]:
        """The rows that may be this student's or this group's, and whether they surely are."""
        name = plain(submission.student)

        def having(title: str, value: str) -> list[int]:
            return [index for index, row in self._students.items() if plain(row[title]) == value]

        if submission.id and layout == "canvas" and self._is_canvas:
            return (found := having("id", submission.id)), len(found) == 1
        if layout == "moodle" and name and (members := having("group", name)):
            return members, True
        if submission.id and layout == "moodle" and "identifier" in self._titles:
            found = having("identifier", f"participant{submission.id}")
            if "group" in self._titles:  # the number may be a group's
                found = [index for index in found if name in self._aliases[index]]
            return found, len(found) == 1
        found = [index for index in self._students if name in self._aliases[index]]
        return found, len(found) == 1

    def _by_title(self, row: Sequence[str]) -> dict[str, str]:
        """A row's cells, and "" for a column that the sheet lacks."""
        cells = (cell.strip().removesuffix(".0") for cell in row)  # pandas may save an ID as 11.0
        return defaultdict(str, reversed(list(zip(self._titles, cells, strict=False))))

    def _name(self, index: int) -> str:
        names = (self._students[index][title] for title in reversed(_NAMES))
        return " ".join(filter(None, names)) or self._rows[index][0].strip()

    def _logins(self, index: int) -> list[str]:
        return [login for title in _LOGINS if (login := self._students[index][title])]

    def _label(self, index: int) -> str:
        """A row's name, with its ID or login if it has a namesake."""
        name = self._name(index)
        if sum(plain(name) in aliases for aliases in self._aliases.values()) == 1:
            return name
        return f"{name} ({next(iter(self._logins(index)), f'row {index + 2}')})"

    def _aliases_of(self, index: int) -> set[str]:
        """What a student's file or folder may be named: their name either way round, or a login."""
        name, logins = self._name(index), self._logins(index)
        last, first = name.split(",", 1) if "," in name else name.partition(" ")[::2]
        aliases = [name, first + last, *logins, *(each.partition("@")[0] for each in logins)]
        return set(map(plain, aliases)) - {""}

    def _find_column(self, column: str | None) -> int:
        wanted = plain("Grade" if column is None else column)
        # Canvas has "Search (123)", and Moodle's gradebook has "Assignment: Search (Real)".
        short = [re.sub(r"\([^()]*\)\s*$", "", title) for title in self._header]
        for titles in (self._header, short, [title.partition(":")[2] for title in short]):
            found = [index for index, title in enumerate(titles) if plain(title) == wanted != ""]
            if found:
                break
        if len(found) == 1 and self._titles[found[0]] not in (*_NAMES, *_LOGINS):
            return found[0]
        choices = [self._header[index] for index in found] if found[1:] else self._header
        asked = "Name the column to fill" if column is None else f"{column!r} is not one assignment"
        raise ValueError(f"{asked}. The sheet has: {', '.join(map(str.strip, choices))}.")

    def _find_points(self, points: float | None) -> float:
        possible = [row[self._column] for row in self._rows if "pointspossible" in map(plain, row)]
        if possible and plain(possible[0]) == "readonly":
            raise ValueError(f"{self._header[self._column]} is a total, which Canvas works out.")
        most = _number(self._by_title(self._rows[0])["maximumgrade"])
        if points is None and not (points := most or _number("".join(possible[:1]))):
            raise ValueError("The sheet does not say what full marks are worth. Give the points.")
        if not (isinstance(points, int | float) and 0 < points < math.inf):
            raise ValueError(f"points takes a number above 0, not {points!r}.")
        if most and points > most:
            raise ValueError(f"Moodle ignores a mark over {most:g}, the sheet's maximum grade.")
        return points


def _read_rows(path: Path) -> list[list[str]]:
    """The header and the rows under it, all of one length."""
    for rows in read_tables(path):
        for index, row in enumerate(rows[:-1]):
            if len(row) > 2 and {*map(plain, row)} & {*_NAMES, "identifier"}:
                return [each + [""] * (len(row) - len(each)) for each in rows[index:]]
    raise ValueError(
        f"{path} has no students under a heading such as Student, Identifier or First name. "
        "Give a sheet that Canvas or Moodle exported, in English."
    )


def _number(cell: str) -> float | None:
    match = re.fullmatch(r"\s*(\d+(?:[.,]\d*)?)\s*", cell)
    return float(match[1].replace(",", ".")) if match else None
