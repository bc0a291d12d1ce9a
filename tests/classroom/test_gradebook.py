"""Sheets in the shapes that Canvas and Moodle export, filled in."""

import csv
import io

import pytest

from boardwidget.classroom.marking.gradebook import Sheet
from boardwidget.classroom.submissions import Submission

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Search (71),Search 2 (72),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,5.00,(read only)
"Lee, Ann",11,007,alee,A,,4.00,80.00
"Lee, Ann",12,008,alee2,A,3.00,,15.00
"Ng, Zoë",13,009,zng,B,EX,,
"Roy, Al",14,010,aroy,B,,-1.00,
"""
WORKSHEET = """\
Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Ann Lee,alee@example.edu,,"10,00",-,- see me
Participant 12,Ann Lee,alee2@example.edu,,"10,00",-,
Participant 13,Zoë Ng,zng@example.edu,,"10,00",-,
"""
TEAMS = """\
Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)
Participant 1,Ann Lee,Team_Red,,10.00,-
Participant 2,Zoë Ng,Team_Red,,10.00,-
Participant 3,Al Roy,Blue,,10.00,-
"""
GRADEBOOK = """\
First name,Last name,ID number,Email address,Assignment: Search (Real),Course total (Real)
Ann,Lee,007,alee@example.edu,-,-
Ann,Lee,008,alee2@example.edu,-,-
Zoë,Ng,009,zng@example.edu,-,-
"""


def cells(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.fixture
def fill(tmp_path):
    def fill(text, layout, scores, column=None, points=None):
        """The result, and each cell that changed, by its row and its heading."""
        (path := tmp_path / "sheet.csv").write_bytes(text.encode(errors="surrogateescape"))
        marks = [(Submission(*who.split("#")), score) for who, score in scores.items()]
        filled = Sheet(path, column, points).fill(marks, layout)
        filled.save(path)
        return filled, cells(path.read_text(encoding="utf-8"))

    return fill


def with_marks(text, column, marks):
    """The sheet with just these cells changed, since the importers read all of the others too."""
    rows = cells(text)
    for row, mark in marks.items():
        rows[row][column] = mark
    return rows


def resaved(text, **dialect):
    csv.writer(saved := io.StringIO(), **dialect).writerows(cells(text))
    return saved.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CANVAS,
        "\ufeff" + resaved(CANVAS, delimiter=";"),
        resaved(CANVAS, delimiter="\t", lineterminator="\r"),
        f"Grades, fall\n\n{CANVAS},,,,,,,\n",
    ],
)
def test_canvas_is_matched_by_id(fill, text):
    scores = {"leeann#12": 0.625, "leeann#11": 1, "ngzoë#13": 1, "royal#99": 1}
    filled, rows = fill(text, "canvas", scores, " search ")
    assert rows == with_marks(CANVAS, 5, {3: "20.00", 4: "12.50"})
    assert (filled.not_handed_in, filled.not_in_sheet) == (("Roy, Al",), ("royal (99)",))
    assert "Lee, Ann (12) had 3.00" in filled.notes[0] and "Ng, Zoë is excused" in filled.notes[1]


def test_ids_that_were_saved_as_decimals_keep_their_value(fill):
    filled, rows = fill(
        CANVAS.replace(",11,", ",11.0,"), "canvas", {"a#11": 1, "b#110": 0}, "Search"
    )
    assert (rows[3][5], filled.not_in_sheet) == ("20.00", ("b (110)",))


def test_without_ids_a_name_or_a_login_must_fit_one_row_and_one_submission(fill):
    scores = {"al_roy": 0.5, "ann lee": 1, "zng": 1, "Zoe Ng": 0}
    filled, rows = fill(CANVAS, "folders", scores, "Search 2 (72)", 8)
    assert rows == with_marks(CANVAS, 6, {6: "4.00"})
    assert filled.not_in_sheet == ("ann lee", "zng", "Zoe Ng")


def test_a_moodle_worksheet_is_matched_by_participant_or_by_group(fill):
    filled, rows = fill(WORKSHEET, "moodle", {"Ann Lee#12": 0.55, "Participant#11": 0})
    assert rows == with_marks(WORKSHEET, 3, {1: "0.00", 2: "5.50"})
    assert filled.not_handed_in == ("Zoë Ng",)
    filled, rows = fill(TEAMS, "moodle", {"Team Red#3": 1, "Green#3": 0.5})
    assert rows == with_marks(TEAMS, 3, {1: "10.00", 2: "10.00"})
    assert (filled.not_handed_in, filled.not_in_sheet) == (("Al Roy",), ("Green (3)",))


def test_moodle_s_gradebook_has_no_participant_numbers_so_namesakes_are_held_back(fill):
    filled, rows = fill(GRADEBOOK, "moodle", {"Zoë Ng#7": 1, "Ann Lee#8": 1}, "Search", 30)
    assert rows == with_marks(GRADEBOOK, 4, {3: "30.00"})
    assert "Ann Lee (8)" in filled.notes[0] and "30.00" in filled.notes[0]


@pytest.mark.parametrize(
    ("text", "column", "points", "words"),
    [
        (CANVAS, None, None, r"Name the column.*Search \(71\)"),
        (CANVAS, "Serch", None, "not one assignment"),
        (CANVAS, "ID", 5, "not one assignment"),
        (CANVAS.replace("Search 2", "Search"), "Search", 5, r"has: Search \(71\), Search \(72\)"),
        (CANVAS, "Current Score", 5, "is a total"),
        (CANVAS, "Search", float("nan"), "above 0"),
        (GRADEBOOK, "Search", None, "Give the points"),
        (WORKSHEET, None, 20, "ignores a mark over 10"),
        (CANVAS.replace("ë", "\udceb"), "Search", 5, "UTF-8"),
        ("", "Search", 5, "has no students"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused(fill, text, column, points, words):
    with pytest.raises(ValueError, match=words):
        fill(text, "canvas", {}, column, points)
