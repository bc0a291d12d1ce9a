"""Class lists, the sheets printed from them, and an exercise as a figure."""

import re
from xml.etree import ElementTree

import pandas
import pytest
from PIL import Image

import boardwidget as bw
from boardwidget.classroom.marking.roster import read_roster
from tests.widgets.test_figures import compiled, is_grey, pages

CLASS = [("s01", "Zoë Li"), ("s02", "Bo Ek")]
TURNED = [("s01", "Li, Zoë"), ("s02", "Ek, Bo")]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)
    Points Possible,,,,,10.00
"Li, Zoë",901,s01,zli,AI,
"Ek, Bo",902,s02,bek,AI,7
"Student, Test",903,,4f2a,AI,
"""


@pytest.mark.parametrize(
    ("text", "students"),
    [
        (CANVAS, TURNED),
        ('"First name",Surname,"ID number","Email address"\nZoë,Li,s01,z@x\nBo,Ek,s02,b@x', CLASS),
        ("\ufeffName;Student ID\r\nLi, Zoë;s01\r\n\r\nEk, Bo; s02 \r\n", TURNED),
        ("AI 101\nAutumn\n\nid\tname\ns01\tZoë Li\ns02\tBo Ek\n", CLASS),
        ("Nr,Vorname,Nachname,Matrikelnummer\n1,Zoë,Li,s01\n2,Bo,Ek,s02\n", CLASS),
        ("Name,Matrikel\nZoë Li,s01\nBo Ek,s02\n", CLASS),
        ("s01,Zoë Li\ns02,Bo Ek\n", CLASS),
        ("Matrikel\n01\n02\n", [("01", ""), ("02", "")]),
        ("s01\ns02\n", [("s01", ""), ("s02", "")]),
        ("Zoë Li\nBo Ek\n", [("Zoë Li", "Zoë Li"), ("Bo Ek", "Bo Ek")]),
        ("Zoë Li\nBo Ek\ns03\n", [("Zoë Li", "Zoë Li"), ("Bo Ek", "Bo Ek"), ("s03", "s03")]),
        ("zli\nbek2\ncho3\n", [("zli", "zli"), ("bek2", "bek2"), ("cho3", "cho3")]),
        ("Li, Zoë\nEk, Bo\n", [("Li Zoë", "Li Zoë"), ("Ek Bo", "Ek Bo")]),
        ("Name,Mark\nZoë Li,7\nBo Ek,9\n", [("Zoë Li", "Zoë Li"), ("Bo Ek", "Bo Ek")]),
    ],
)
def test_a_class_list_as_people_save_it(tmp_path, text, students):
    (tmp_path / "class.csv").write_bytes(text.encode())
    assert list(read_roster(tmp_path / "class.csv").students) == students


def test_a_class_list_from_a_cell():
    frame = pandas.DataFrame(CLASS, columns=["Student ID", "Name"])
    for source in (
        frame,
        frame.set_index("Student ID"),
        dict(CLASS),
        CLASS,
        [{"ID": id, "Name": name} for id, name in CLASS],
    ):
        assert list(read_roster(source).students) == CLASS
    assert [each.id for each in read_roster(range(3)).students] == ["0", "1", "2"]
    assert [each.id for each in read_roster([11.0, float("nan"), 12]).students] == ["11", "12"]


def test_nobody_is_dropped_in_silence(tmp_path):
    (path := tmp_path / "class.csv").write_text(
        f'{CANVAS}"Ek, Bo",902,s02,bek,Lab,\nCy,904,,cy,AI,\n', encoding="utf-8"
    )
    roster = read_roster(path)
    assert [each.id for each in roster.students] == ["s01", "s02", "cy"]
    assert (roster.column, len(roster.notes)) == ("SIS User ID", 4)
    assert read_roster(path, "sis login id").students[0].id == "zli"
    with pytest.raises(ValueError, match=r"no column 'Number'.*SIS User ID"):
        read_roster(path, "Number")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (["Bo Ek", "bo ek"], "same question"),
        ({"007": "Zoë", "7": "Bo"}, "same question"),
        ([], "empty"),
        (range(10**12), "2,000"),
    ],
)
def test_a_list_that_cannot_be_used(source, cause):
    with pytest.raises(ValueError, match=cause):
        read_roster(source)


@pytest.mark.slow
def test_a_page_for_each_student_and_the_keys_apart(tmp_path):
    exercise = bw.exercise("alphabeta", "secret", depth=2, ties=True, prune_equal=False)
    made = exercise.sheets({"S01": "Zoë <b>Li", "s02": "#panic()"}, tmp_path / "quiz.pdf")
    sheets, keys = pages(tmp_path / "quiz.pdf"), pages(tmp_path / "quiz-keys.pdf")
    for sheet, key, row in zip(sheets, keys, made.rows(), strict=True):
        own = bw.exercise("alphabeta", f"secret {row['id']}", 2, ties=True, prune_equal=False)
        assert (row["value"], row["pruned"]) == (own.answer.value, own.answer.pruned)
        leaves = "".join(f"{leaf.value}{at}" for at, leaf in enumerate(own.tree.leaves, 1))
        assert row["name"].replace(" ", "") in sheet and "α>β" in sheet and "α>β" in key
        assert leaves in re.sub(r"\D", "", sheet)
        assert "secret" not in sheet and "Key" not in sheet
        assert f"Ais{row['value']}." in key and ",".join(map(str, row["pruned"])) in key
    with pytest.raises(ValueError, match="of their own"):
        exercise.sheets(["a"], tmp_path / "quiz.pdf", keys=tmp_path / "quiz.pdf")


@pytest.mark.slow
def test_an_exercise_and_its_key_go_to_each_format(tmp_path):
    exercise = bw.exercise("alphabeta", tree=[[31, 12], [7, 46]])
    for subject, is_key in (exercise, False), (exercise.answer, True):
        for suffix in "svg", "png", "pdf", "tex":
            bw.export(subject, tmp_path / f"figure.{suffix}", style="print")
        texts = [each.text for each in ElementTree.parse(tmp_path / "figure.svg").iter()]
        assert texts.count("12") == (3 if is_key else 1)
        assert ("Key" in pages(tmp_path / "figure.pdf")[0]) == is_key
        with Image.open(tmp_path / "figure.png") as image:
            assert is_grey(image)
        compiled(tmp_path / "figure.tex")
        assert "46" in pages(tmp_path / "figure.pdf")[0]
