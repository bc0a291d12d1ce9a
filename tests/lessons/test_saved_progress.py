"""Lesson progress that is made by clicking: kept, handed in, and read for a class."""

import csv
import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import boardwidget as bw
from boardwidget import files
from boardwidget.home import home, location
from boardwidget.presenters.lesson.presenter import LessonPresenter, puzzle_lesson, rules_lesson
from tests.widgets.page import ask

SAMPLES = Path(__file__).with_name("samples")
A1, B2, C3 = (bw.Step("tictactoe", f"Play {at}.", goal=at) for at in ("a1", "b2", "c3"))


def learn():
    return LessonPresenter(*rules_lesson("tictactoe"))


def click(lesson, *answers):
    for answer in answers:
        revision = lesson.view()["revision"]
        if answer in ("hint", "next", "retry"):
            ask(lesson, "act", revision=revision, action=answer)
        else:
            ask(lesson, "play", revision=revision, answer=answer)
    return lesson


def solve(lesson):
    return click(lesson, *lesson.tutor.step.solution, "next")


def solved(lesson):
    return [step.solved for step in lesson.progress.steps]


def resumed(lesson):
    lesson.resume()
    return lesson


def rows(folder, *columns):
    return [tuple(row[name] for name in columns) for row in bw.class_progress(folder).rows()]


@pytest.fixture
def handed_in(tmp_path):
    """What the instructor's table says of a hand-in made now."""

    def table(*columns):
        (folder := tmp_path / "class").mkdir(exist_ok=True)
        bw.hand_in(folder / "progress.json", "Ann")
        return rows(folder, *columns or ("lesson", "solved", "total"))

    return table


@pytest.fixture
def student(tmp_path_factory, monkeypatch):
    """Hands in some clicks, made on a computer of their own."""

    def hand_in(path, name, answers, steps=(A1, B2, C3)):
        monkeypatch.setenv("BOARDWIDGET_HOME", str(tmp_path_factory.mktemp("home")))
        click(LessonPresenter("Mine", steps), *answers.split())
        path.parent.mkdir(exist_ok=True)
        bw.hand_in(path, name)

    return hand_in


def test_a_new_lesson_offers_to_continue():
    first = click(learn(), "a1", "b2", "next", "hint")
    again = learn()
    assert (again.progress.solved, again.view()["saving"]["earlier"]) == (0, 1)
    ask(again, "resume", wanted=True)
    assert (again.progress, again.tutor.index) == (first.progress, 1)
    assert again.view()["saving"]["earlier"] is None


def test_what_a_cell_does_is_not_kept_until_it_is_clicked(handed_in):
    lesson = LessonPresenter("Mine", [A1, B2])
    with lesson.changing() as tutor:
        tutor.play("a1")
    click(lesson, "next", "b2")
    assert lesson.progress.done and handed_in() == [("Mine", 1, 2)]
    assert "What a cell answered" in ask(lesson, "contents")["result"][-1]
    click(lesson, "next", "a1")
    assert handed_in() == [("Mine", 2, 2)]


def test_starting_afresh_erases_the_work_and_can_be_undone(handed_in):
    solve(solve(LessonPresenter("Mine", [A1, B2, C3])))
    ask(again := LessonPresenter("Mine", [A1, B2, C3]), "resume", wanted=False)
    with pytest.raises(ValueError, match="nothing to hand in"):
        handed_in()
    ask(again, "resume", wanted=True)
    assert again.progress.solved == 2 and handed_in() == [("Mine", 2, 3)]
    ask(again := LessonPresenter("Mine", [A1, B2, C3]), "resume", wanted=False)
    assert solve(again).progress.solved == 1 and handed_in() == [("Mine", 1, 3)]


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ([bw.Step("tictactoe", "Play a1!", goal="a1"), B2], [True, False]),
        ([bw.Step("tictactoe", "Play a1.", goal="a1 c1"), B2], [True, False]),
        ([C3, B2, A1], [False, False, True]),
        ([A1], [True]),
    ],
)
def test_an_edited_lesson_keeps_its_progress(edited, expected, handed_in):
    solve(LessonPresenter("Mine", [A1, B2]))
    assert solved(resumed(LessonPresenter("Mine", edited))) == expected
    assert handed_in() == [("Mine", 1, len(edited))]


def test_a_step_that_is_put_back_has_its_work_again():
    solve(LessonPresenter("Mine", [A1, B2]))
    solve(LessonPresenter("Mine", [B2]))
    assert resumed(LessonPresenter("Mine", [A1, B2])).progress.done


def test_an_id_carries_the_work_over_to_a_new_title(handed_in):
    solve(LessonPresenter("Cornres", [A1, C3]))
    bw.Lesson("Corners", [A1, C3], id="Cornres").close()
    assert handed_in() == [("Corners", 1, 2)]


@pytest.mark.parametrize("goals", ["a1 b2 c3", "a1 a1 a1"])
def test_steps_with_one_text_are_solved_one_by_one(goals, handed_in):
    steps = [bw.Step("tictactoe", "Your move.", goal=goal) for goal in goals.split()]
    solve(click(LessonPresenter("Mine", steps), "next"))
    assert solved(resumed(LessonPresenter("Mine", steps))) == [False, True, False]
    assert handed_in() == [("Mine", 1, 3)]


def test_two_sets_stay_apart_even_under_one_title(handed_in):
    for grade in (1, "Defense"):
        solve(LessonPresenter(*puzzle_lesson("tictactoe", grade)))
    solve(LessonPresenter("Mine", [A1]))
    solve(LessonPresenter("Mine", [B2, C3]))
    assert handed_in("solved", "total") == [(1, 1), (1, 2), (1, 24), (1, 24)]


ACTIONS = ["a1", "b2", "c3", "hint", "next", "retry", "afresh", "continue", "reopen"]


@settings(max_examples=25, deadline=None, suppress_health_check=list(HealthCheck), derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(ACTIONS)), min_size=5, max_size=25))
def test_the_screen_and_the_instructors_table_agree(handed_in, actions):
    shutil.rmtree(home("lessons"))
    screens = [LessonPresenter("Mine", [A1, B2, B2]) for _ in range(2)]
    for at, action in actions:
        if action == "reopen":
            screens[at] = LessonPresenter("Mine", [A1, B2, B2])
        elif action in ("afresh", "continue"):
            ask(screens[at], "resume", wanted=action == "continue")
        else:
            click(screens[at], action)
    shown = click(screens[0], "retry", "c1").progress
    columns = "solved", "total", "stars", "mistakes", "hints"
    assert handed_in(*columns) == [tuple(getattr(shown, name) for name in columns)]


def test_two_kernels_on_one_lesson_lose_nothing():
    script = """
from tests.lessons.test_saved_progress import *
lesson = LessonPresenter("Mine", [A1])
print(flush=True), input()
click(lesson, *["b2"] * 40)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    kernels = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(2)]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        os.write(kernel.stdin.fileno(), b"\n")
    for kernel in kernels:
        kernel.communicate()
    assert resumed(LessonPresenter("Mine", [A1])).progress.mistakes == 80


def test_a_step_solved_on_a_full_disk_can_be_handed_in_and_is_saved_later(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as disk:
        disk.setattr(files, "fsync", full)
        lesson = click(LessonPresenter("Mine", [A1, B2]), "a1")
        assert "Free some space" in lesson.view()["saving"]["unsaved"]
        assert '"solved": true' in ask(lesson, "hand_in", name="Ann")["result"]["text"]
    assert not click(lesson, "next").view()["saving"]["unsaved"]
    (path,) = home("lessons").glob("*.json")
    assert '"solved": true' in path.read_text()


def test_an_empty_file_blocks_nothing_and_is_named(handed_in):
    solve(learn())
    (path,) = home("lessons").glob("*.json")
    path.write_text("")
    solve(LessonPresenter("Mine", [A1]))
    with pytest.warns(UserWarning, match=path.name):
        assert handed_in() == [("Mine", 1, 1)]
    solve(learn())
    assert handed_in("solved") == [(1,), (1,)]
    assert len(list(path.parent.glob("*.damaged*"))) == 1


def test_a_newer_file_is_left_alone():
    solve(learn())
    (path,) = home("lessons").glob("*.json")
    path.write_text(newer := path.read_text().replace('"version": 2', '"version": 3'))
    assert "Upgrade" in solve(learn()).view()["saving"]["unsaved"]
    assert path.read_text() == newer


def test_a_click_makes_the_data_folder_private(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWIDGET_HOME", str(tmp_path / "new"))
    lesson = learn()
    assert not location().exists()
    solve(lesson)
    assert location().stat().st_mode & 0o777 == 0o700


def test_stored_version_1_migrates(handed_in):
    shutil.copytree(SAMPLES / "lessons-v1", home("lessons"), dirs_exist_ok=True)
    titles = [f"Tic-tac-toe puzzles: win in {grade}" for grade in (1, 2)]
    assert handed_in() == [(title, 1, 24) for title in titles]
    solve(LessonPresenter(*puzzle_lesson("tictactoe")))
    assert solve(resumed(LessonPresenter(*puzzle_lesson("tictactoe", 2)))).progress.solved == 2
    assert handed_in("solved", "total") == [(1, 144), (1, 24), (2, 24)]


def test_a_class_table_shows_where_most_stumbled(student, tmp_path):
    student(tmp_path / "progress.json", "=Ann", "a1 next c1 b2")
    student(tmp_path / "progress (1).json", "Bo <i>", "c1 a1 next c1 hint")
    mended = [C3, A1, bw.Step("tictactoe", "Play b2!", goal="b2")]
    student(tmp_path / "progress (2).json", "Cy", "next a1 next b2", mended)
    assert rows(tmp_path, "student", "stars") == [("=Ann", 5), ("Bo <i>", 2), ("Cy", 6)]
    table = bw.class_progress(tmp_path)
    assert [each[1:] for each in table.stumbles()] == [(3, "Play b2!", 3, 2), (2, "Play a1.", 3, 1)]
    assert "<i>" not in table._repr_html_()
    table.save(tmp_path / "class.csv")
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["student"] == "'=Ann"


def test_a_hand_in_names_its_student_and_every_file_is_accounted_for(student, tmp_path):
    for path, name, answers in [
        ("monday/1.json", "Zoë Lee", "a1"),
        ("monday/2.json", "Bo", "a1"),
        ("tuesday/1.json", "Cy", "a1"),
        ("tuesday/2.json", "Dee", "a1"),
        ("tuesday/3.json", " zoe\u0308  LEE", "next b2"),
    ]:
        student(tmp_path / path, name, answers)
    with ZipFile(tmp_path / "late.zip", "w") as archive:
        archive.write(tmp_path / "tuesday/2.json", "progress.json")
    strays = {"empty.json": "", "list.json": "[]", "notes.txt": "Hello"}
    for name, text in strays.items():
        (tmp_path / "monday" / name).write_text(text)
    assert rows(tmp_path, "student", "solved") == [("Bo", 1), ("Cy", 1), ("Dee", 1), ("Zoë Lee", 2)]
    table = bw.class_progress(tmp_path)
    assert [sum(name in each for each in table.problems) for name in strays] == [1, 1, 1]
    assert len(table.problems) == 3
    assert "monday/1.json and tuesday/3.json" in repr(table)


def test_namesakes_in_an_export_stay_apart(student, tmp_path):
    student(tmp_path / "leeann_11_901_progress.json", "Ann", "a1")
    student(tmp_path / "leeann_12_902_progress.json", "Ann", "a1")
    student(tmp_path / "leeann_12_903_progress-1.json", "Annie", "next b2")
    assert rows(tmp_path, "student", "solved") == [("leeann (11)", 1), ("leeann (12)", 2)]


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_of_a_hand_in_is_read(version, tmp_path):
    shutil.copy(SAMPLES / f"progress-v{version}.json", tmp_path)
    assert rows(tmp_path, "student", "solved", "total", "mistakes") == [("Student", 1, 2, 1)]


def test_hand_ins_of_two_versions_count_once(tmp_path):
    for version in (1, 2):
        shutil.copy(SAMPLES / f"progress-v{version}.json", tmp_path)
    assert rows(tmp_path, "solved", "total", "mistakes") == [(1, 2, 1)]
