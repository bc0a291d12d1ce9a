"""Who handed in what, in every layout."""

import io
import zipfile
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardwidget.classroom.output_folder import write_folder
from boardwidget.classroom.submissions import Submission, distinct_names, read_class, unpacking

CODE = "def my_search(): ..."


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def folder_of(folder, files):
    """`files` maps paths to contents, or is just the paths of files that define the function."""
    for name, content in (files if isinstance(files, dict) else dict.fromkeys(files, CODE)).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read(folder, files, layout=None):
    return read_class(folder_of(folder, files), function="my_search", layout=layout)


def own_files(found):
    return {each.student: sorted(file.name for file in each.files) for each in found.submissions}


PATHS = {
    "canvas": "{name}_{id}_{upload}_{file}",
    "canvas, late": "{name}_LATE_{id}_{upload}_{file}",
    "moodle": "{name}_{id}_assignsubmission_file/{file}",
    "moodle, flat": "{name}_{id}_assignsubmission_file_{file}",
    "nbgrader": "submitted/{name}/ps1/{file}",
    "folders": "{name}/{file}",
    "files": "{name}.py",
}
NAMES = ["ann", "bo", "cy", "zoë", "team_red", "s1024", "王伟"]
FILES = ["search-old.py", "search_2026_10_05.py", "handout.py", "search (1).py"]


@st.composite
def classes(draw, sources, most=6):
    """A class's `files`, in any layout and wrapping, and each student's `answers` among them."""
    pattern = PATHS[layout := draw(st.sampled_from(list(PATHS)))]
    files, answers = {}, {}
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=most, unique=True))
    for id, name in enumerate(names, 11):
        versions = draw(st.lists(st.sampled_from(FILES), max_size=2, unique=True))
        own = ["search.py", *(() if layout == "files" else versions)]
        answers[name] = [draw(st.sampled_from(sources)) for _ in own]
        # An answer fails, unless it is beside its own student's helper.
        start = "" if layout == "files" else f"import helpers\nassert helpers.OWNER == {id}\n"
        work = {file: start + code for file, code in zip(own, answers[name], strict=True)}
        if layout != "files":
            work |= {"helpers.py": f"OWNER = {id}", "report.pdf": name}
            work = {"work.zip": zipped(work)} if draw(st.booleans()) else work
        for file, content in work.items():
            files[pattern.format(name=name, id=id, upload=900 + len(files), file=file)] = content
    wrapper = draw(st.sampled_from(["", "week 1/", "cs 188/fall/"]))
    files = {wrapper + path: content for path, content in files.items()}
    files = {"export.zip": zipped(files)} if draw(st.booleans()) else files
    return SimpleNamespace(files=files | {".DS_Store": ""}, answers=answers)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(classes([f"{CODE} # {number}" for number in range(9)]))
def test_every_student_is_found_once_with_their_own_files(tmp_path_factory, built):
    found = read(tmp_path_factory.mktemp("class"), built.files)
    assert sorted(each.student for each in found.submissions) == sorted(built.answers)
    assert found.unused.keys() == {".DS_Store"}
    for each in found.submissions:
        answers = [file.data.decode().splitlines()[-1] for file in each.answers]
        assert sorted(answers) == sorted(built.answers[each.student])
        helpers = {file.parts[-1] for file in each.files if file not in each.answers}
        assert helpers == (set() if found.layout == "files" else {"helpers.py", "report.pdf"})


@pytest.mark.parametrize(
    ("paths", "layout", "students"),
    [
        ("ann/search_2026_10_05.py bob/search_2026_10_05.py", "folders", "ann bob"),
        ("ann/search_10_12_2026.py bob/search_11_12_2026.py", "folders", "ann bob"),
        ("ann_2026_10_05_hw.py bo.py", "files", "ann_2026_10_05_hw bo"),
        ("hw_1_2_ann.py hw_1_2_bo.py", "files", "hw_1_2_ann hw_1_2_bo"),
        ("submitted/ann/search.py submitted/bo/search.py", "nbgrader", "ann bo"),
        ("submitted/ann/ps1/a.ipynb", "nbgrader", "ann"),
        ("cs1/source/ps1/a.py cs1/submitted/ann/ps1/a.py cs1/release/ps1/a.py", "nbgrader", "ann"),
        ("a/b/ann.py a/b/bo.py", "files", "ann bo"),
        ("week-1/ann/search.py week-1/bo/src/search.py", "folders", "ann bo"),
        ("ann/search.py ann/search-old.py", "folders", "ann"),
        ("ann/v1.py ann/v2.py", "folders", "ann"),
        ("ann/search_1_2_final.py bo/search.py", "folders", "ann bo"),
        ("hw/lab1_1024.py hw/lab1_1025.py", "files", "lab1_1024 lab1_1025"),
        ("ann/first.py ann/final.py", "folders", "ann"),
        ("ann/v1.py ann/v2.py bo/draft.py bo/final.py", "folders", "ann bo"),
        ("hw/s1024.py hw/s1025.py hw/ann.py hw/anna.py", "files", "ann anna s1024 s1025"),
        ("ann/search.py ann/old/search.py", "folders", "ann"),
        ("ann/first.py ann/final.py bo/search.py", "folders", "ann bo"),
        ("ann/search.py bo.py", "folders", "ann bo"),
        ("ann/submitted/search.py bo/search.py", "folders", "ann bo"),
        ("x/ann_1_9_a.py x/bo_2_8_a.py y/cy_3_7_a.py", "canvas", "ann bo cy"),
        ("export/ann_1_9_a.py export/ann_1_8_b.py", "canvas", "ann"),
        ("ann_1_9_a.py emailed.py", "canvas", "ann emailed"),
        (
            "Al_7_assignsubmission_file_hw_1_2_a.py Bo_8_assignsubmission_file_a.py",
            "moodle",
            "Al Bo",
        ),
    ],
)
def test_the_layout_is_decided_from_all_the_files(tmp_path, paths, layout, students):
    found = read(tmp_path, paths.split())
    assert (found.layout, " ".join(own_files(found))) == (layout, students)


@pytest.mark.parametrize(
    ("path", "student", "id", "late", "name"),
    [
        ("leeann_13_901_my search.py", "leeann", "13", False, "my search.py"),
        ("LATE_anon_Qw7Lp_902_search.py", "anon_Qw7Lp", "Qw7Lp", True, "search.py"),
        ("anon_12345_902_search.py", "anon_12345", "12345", False, "search.py"),
        ("team_red_LATE_21_901_search.py", "team_red", "21", True, "search.py"),
        ("lee--ann_late_21_901_a_1_2_b.py", "lee--ann", "21", True, "a_1_2_b.py"),
        ("王伟_2026_901_helpers-2.py", "王伟", "2026", False, "helpers.py"),
        ("bo_5_text.html", "bo", "5", False, "text.html"),
        ("Zoe\u0308 Ng_7_assignsubmission_file_/a/b.py", "Zoë Ng", "7", False, "a/b.py"),
        ("Al Roy_8_assignsubmission_file/b.py", "Al Roy", "8", False, "b.py"),
        ("Al Roy_8_assignsubmission_file_my_b.py", "Al Roy", "8", False, "my_b.py"),
        ("Default group_assignsubmission_file/b.py", "Default group", "", False, "b.py"),
    ],
)
def test_an_export_s_names_are_read(tmp_path, path, student, id, late, name):
    (each,) = read(tmp_path, [path]).submissions
    assert (each.student, each.id, each.late, each.files[0].name) == (student, id, late, name)


@pytest.mark.parametrize(
    ("paths", "readings"),
    [
        ("mon/ann.py mon/bo.py tue/cy.py", {"folders": "mon tue", "sections": "ann bo cy"}),
        ("mon/ann/a.py mon/bo/a.py tue/cy/a.py", {"folders": "mon tue", "sections": "ann bo cy"}),
        ("hw/ann.py hw/bo.py hw/search.py", {"files": "ann bo search", "folders": "hw"}),
        ("ann/mine.py ann/mine2.py", {"files": "mine mine2", "folders": "ann"}),
        ("ann/ab.py ann/ab_old.py", {"files": "ab ab_old", "folders": "ann"}),
        ("a/al_bot.py a/bo_bot.py a/bot.py", {"files": "al_bot bo_bot bot", "folders": "a"}),
        ("a/al.py a/bo.py b/cy.py c/di.py", {"folders": "a b c", "sections": "al bo cy di"}),
        ("a/al.py a/bo.py a/bot.py b/cy.py", {"folders": "a b", "sections": "al bo bot cy"}),
        ("ann/hw_1_2_a.py bo/hw_1_2_a.py", {"canvas": "hw", "folders": "ann bo"}),
        ("submitted/ann/a.py late/bo/a.py", {"nbgrader": "ann", "sections": "ann bo"}),
    ],
)
def test_two_layouts_that_disagree_stop_until_one_is_chosen(tmp_path, paths, readings):
    with pytest.raises(ValueError, match="Choose with layout=") as error:
        read(tmp_path, paths.split())
    for layout, students in readings.items():
        assert f"  {layout} (" in str(error.value)
        assert " ".join(own_files(read(tmp_path, [], layout))) == students


def test_files_that_name_their_student_are_not_grouped_by_folder(tmp_path):
    paths = ["mon/a.json", "mon/b.json", "tue/a.json", "tue/b.json"]
    found = read_class(folder_of(tmp_path, paths), [".json"])
    assert sorted(each.answers[0].origin for each in found.submissions) == paths


def test_zips_are_opened_and_the_whole_export_may_be_one(tmp_path):
    inner = zipped({"bo\\search.py": CODE, "__MACOSX/._a": "", "../../out.py": CODE})
    export = {"bo_2_8_bo.zip": inner, "cy_3_7_work.zip": b"cut short", "di_4_6_a.py": CODE}
    folder_of(tmp_path, {"export.zip": zipped(export)})
    for source in (tmp_path, tmp_path / "export.zip"):
        found = read_class(source, function="my_search")
        assert own_files(found) == {"bo": ["bo/bo/search.py"], "cy": [], "di": ["a.py"]}
        assert len(found.unused) == 3 and found.problems == found.submissions[1].problems
        assert (
            "export.zip/cy_3_7_work.zip was left out: it is a zip that is dam" in found.problems[0]
        )


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_MEGABYTES", 1)
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"a.py": CODE})})})})
    files = {"ann.py": CODE, "bo.zip": zipped({"a.py": " " * 1_000_001}), "cy.zip": deep}
    found = read(tmp_path, files | {"di.py": " " * 1_000_001})
    assert own_files(found) == {"ann": ["ann.py"], "bo": [], "cy": [], "di": []}
    with pytest.raises(ValueError, match=r"over the limit of \d+ MB when unzipped"):
        read_class(tmp_path / "bo.zip")
    monkeypatch.setattr(unpacking, "MAX_FILES", 3)
    with pytest.raises(ValueError, match="3 files"):
        read_class(tmp_path)


def test_loose_files_go_to_those_who_use_them_and_answers_to_nobody_else(tmp_path):
    files = {
        "ann.py": f"import math, helpers\nopen('weights.json')\n{CODE}",
        "ann.txt": "",
        "bo.py": "from ann import my_search  # with help from cy",
        "cy.py": "def search(): ...",
        "helpers.py": "from base import x",
        "base.py": "",
        "weights.json": "",
        "di.pdf": "",
    }
    (tmp_path / "ed").mkdir()
    write_folder(tmp_path / "grades-feedback", {"ann.html": ""})
    found = read(tmp_path, files)
    ann = ["ann.py", "ann.txt", "base.py", "helpers.py", "weights.json"]
    assert own_files(found) == {"ann": ann, "bo": ["bo.py"], "cy": ["cy.py"], "ed": []}
    assert found.unused.keys() == {"di.pdf", "ed", "grades-feedback"}


def test_namesakes_get_names_that_do_not_depend_on_each_other_s_order():
    found = [Submission("Al", "7"), Submission("Al", "8"), Submission("Bo\n"), Submission("Bo")]
    assert distinct_names(found, 90) == ["Al (7)", "Al (8)", "Bo", "Bo (2)"]


def test_saving_again_removes_only_what_was_written_and_not_edited(tmp_path):
    folder_of(tmp_path, {"games/2026.txt": "mine"})
    write_folder(tmp_path, {"games/1.txt": "a", "games/2.txt": "b", "games/3.txt": "c"})
    (tmp_path / "games/3.txt").write_text("c, with my notes")
    write_folder(tmp_path, {"games/1.txt": b"d"})
    left = {path.name: path.read_text() for path in (tmp_path / "games").iterdir()}
    assert left == {"1.txt": "d", "3.txt": "c, with my notes", "2026.txt": "mine"}
