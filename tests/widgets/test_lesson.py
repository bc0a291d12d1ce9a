import json
import subprocess
import sys

import pytest

import boardwidget as bw
from tests.widgets.test_board import ask

CORNER = bw.Oustwit().position("", "a1")


@pytest.fixture
def lesson():
    step = bw.Step(CORNER, "Push Blue off the board.", goal=["b2"], hint="Look at the corner.")
    lesson = bw.Lesson("Pushing", [step, bw.Step(CORNER, "Guess.", predict="b2")])
    yield lesson
    lesson.close()


def test_a_cell_drives_it_and_observers_hear_the_progress(lesson):
    heard = []
    lesson.observe(lambda change: heard.append(change.new.solved), "progress")
    assert not lesson.play("f6").right and lesson.state == CORNER
    assert lesson.hint() == "Look at the corner."
    assert lesson.play("b2").right and lesson.state == CORNER.play("b2")
    lesson.next()
    assert repr(lesson) == "<Lesson 'Pushing', step 2 of 2: Guess.>"
    lesson.play("off")
    assert repr(lesson.progress) == "<Progress: 2 of 2 solved; stars 4, mistakes 1, hints 1>"
    lesson.reset()
    assert (heard, lesson.index) == ([0, 0, 1, 2, 0], 0)


def test_a_double_click_answers_once(lesson):
    for _ in range(2):
        assert ask(lesson, "play", revision=0, answer="f6") == {"id": "1", "result": None}
        ask(lesson, "act", revision=0, action="next")
    assert (lesson.progress.mistakes, lesson.index) == (1, 0)


def test_the_page_is_not_trusted(lesson):
    ask(lesson, "act", revision=0, action="reset")
    assert ask(lesson, "play", revision=0, answer=7) is None
    assert "no step 9" in ask(lesson, "go", index=9)["error"]
    assert "a1 is occupied" in ask(lesson, "play", revision=0, answer="a1")["error"]
    assert lesson._view["revision"] == 0


def test_the_page_is_not_sent_the_answer(lesson):
    previews = lesson._view["scene"]["legal"].values()
    assert {kind for events in previews for kind, *_ in events} == {"placed"}
    assert "corner" not in json.dumps(lesson._view)


def test_marks_show_their_ages_where_they_vanish():
    state = bw.TicTacToe().position("c1 a2", "b2")
    lesson = bw.Lesson("Ages", [bw.Step(state, "Play.", "a1")])
    assert lesson._view["scene"]["ages"] == {"c1": 1, "a2": 2, "b2": 1}
    assert "Oldest first: c1 a2; b2" in lesson._presenter.picture()
    lesson.close()


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        (("Empty", []), ValueError, "at least one step"),
        (("Text", ["b2"]), TypeError, "made of Steps"),
        (([], "Backwards"), TypeError, "title first"),
    ],
)
def test_bad_lessons(arguments, error, cause):
    with pytest.raises(error, match=cause):
        bw.Lesson(*arguments)


def test_every_lesson_and_puzzle_plays_without_threads_or_numba():
    script = """
import asyncio, sys, threading
sys.modules["numba"] = sys.modules["numpy"] = None
import boardwidget as bw
from boardwidget.play import job
job.THREADS, threading.Thread.start = False, None

async def main():
    for game in ("tictactoe", "oustwit"):
        for lesson in (bw.learn(game), bw.puzzles(game)):
            for step in lesson.steps:
                for answer in step.solution:
                    lesson.hint()
                    lesson.play(answer)
                lesson.next()
            print(lesson.progress.done)

asyncio.run(main())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["True"] * 4, done.stderr
