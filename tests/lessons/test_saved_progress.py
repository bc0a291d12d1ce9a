"""Lesson progress that is made by clicking: kept, handed in, and read for a class."""

import csv
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.home import home
from tests.widgets.page import ask

SAMPLE = Path(__file__).with_name("samples") / "progress-v1.json"


@pytest.fixture
def learn():
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(bw.learn("tictactoe")))


def click(lesson, *answers):
    for answer in answers:
        revision = lesson._presenter.view()["revision"]
        if answer in ("hint", "next"):
            ask(lesson, "act", revision=revision, action=answer)
        else:
            ask(lesson, "play", revision=revision, answer=answer)
    return lesson


def test_a_new_lesson_starts_afresh_and_offers_to_continue(learn):
    first = click(learn(), "a1", "b2", "next", "hint")
    again = learn()
    assert (again.progress.solved, again._presenter.view()["earlier"]) == (0, 1)
    ask(again, "resume", wanted=True)
    assert (again.progress, again.index, again._presenter.view()["earlier"]) == (
        first.progress,
        1,
        0,
    )


def test_what_a_cell_does_is_not_kept(learn):
    lesson = learn()
    lesson.play("b2")
    click(lesson, "next", "c3")
    again = learn()
    again.resume()
    assert [step.solved for step in again.progress.steps[:2]] == [False, True]


def test_starting_afresh_loses_nothing(learn):
    click(learn(), "b2")
    ask(again := learn(), "resume", wanted=False)
    click(again, "a1", "b2")
    again.resume()
    assert again.progress.stars == 3


def test_an_edited_lesson_keeps_the_progress_on_its_other_steps():
    one, two = (bw.Step("tictactoe", f"Play {at}.", goal=at) for at in ("a1", "b2"))
    click(bw.Lesson("Mine", [one]), "a1").close()
    with closing(bw.Lesson("Mine", [two, one])) as edited:
        edited.resume()
        assert [step.solved for step in edited.progress.steps] == [False, True]


def test_a_file_in_the_way_stops_no_lesson_and_is_left_alone(learn):
    click(learn(), "a1")
    [path] = (home() / "lessons").iterdir()
    path.write_text("{")
    lesson = click(learn(), "b2")
    assert lesson.progress.solved == 1 and "not being saved" in lesson._presenter.view()["unsaved"]
    assert path.read_text() == "{"


def test_a_class_table_shows_where_most_stumbled(learn, tmp_path, monkeypatch):
    (folder := tmp_path / "class").mkdir()
    clicks = {"=Ann": "b2 next c1 c3", "Bo <i>": "a1 b2 next c1 hint", "Cy": "b2 next c3"}
    for number, (name, answers) in enumerate(clicks.items()):
        monkeypatch.setenv("BOARDWIDGET_HOME", str(tmp_path / str(number)))
        with pytest.raises(ValueError, match="nothing to hand in"):
            bw.hand_in(folder / "early.json", name)
        click(learn(), *answers.split())
        bw.hand_in(folder / f"progress ({number}).json", name)
    (folder / "dee.json").write_text("[]")

    table = bw.class_progress(folder)
    totals = [(row["student"], row["solved"], row["stars"]) for row in table.rows()]
    assert totals == [("=Ann", 2, 5), ("Bo <i>", 1, 2), ("Cy", 2, 6)]
    assert [(each.step, each.stumbled, each.tried) for each in table.stumbles()] == [
        (2, 2, 3),
        (1, 1, 3),
    ]
    assert "dee.json is not a file of lesson progress" in repr(table)
    assert "<i>" not in table._repr_html_()
    table.save(tmp_path / "class.csv")
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["student"] == "'=Ann"


def test_version_1_is_read_and_a_later_one_is_named(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "adams_101_9001_progress.json")
    (tmp_path / "new.json").write_text(SAMPLE.read_text().replace('"version": 1', '"version": 2'))
    table = bw.class_progress(tmp_path)
    assert [(row["student"], row["solved"], row["mistakes"]) for row in table.rows()] == [
        ("adams", 1, 1)
    ]
    assert "version 2, newer than the 1" in table.problems[0]
