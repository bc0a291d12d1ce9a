import threading
from contextlib import closing
from dataclasses import replace
from xml.etree import ElementTree

import ipywidgets
import pytest

import boardwidget as bw
from boardwidget.coach.review.reviewer import Reviewer
from tests.widgets.page import ask, eventually

LOST = bw.Match.from_moves("tictactoe", "a1 a3 c1 a2 c3 b1 c2")


def graded(review):
    return sum(map(bool, review._view["grades"]))


@pytest.fixture
def gate(monkeypatch):
    """Lets background grading through, one move for each release."""
    gate, step = threading.Semaphore(0), Reviewer.step

    def gated(self, stop=None):
        while stop and not stop.is_set() and not gate.acquire(timeout=0.01):
            pass
        step(self, stop)

    monkeypatch.setattr(Reviewer, "step", gated)
    return gate


def test_a_cell_gets_the_whole_answer_at_once(gate):
    with closing(bw.review(LOST)) as review:
        assert (review.turning_point, len(review.moves), len(review.chances)) == (5, 7, 8)
        assert review.ply == 6
        assert "3… b1 by O: blunder and the turning point. b1 lets X win at once" in str(review)


def test_it_fills_in_stops_and_resumes(gate):
    with closing(bw.review(LOST)) as review:
        gate.release(2)
        eventually(lambda: graded(review) == 2)
        assert review._view["grades"][-2:] == ["blunder", "good"]
        review.stop()
        eventually(lambda: not review._view["waiting"])
        assert graded(review) == 2
        review.ply = 1
        review.resume()
        gate.release(5)
        eventually(lambda: graded(review) == 7)
        assert review.ply == 1  # it does not jump away from a person who is looking


def test_a_failure_shows_in_the_widget_and_raises_in_a_cell(monkeypatch):
    monkeypatch.setattr(Reviewer, "step", lambda *_: 1 / 0)
    with closing(bw.review(LOST)) as review:
        eventually(lambda: "ZeroDivisionError" in review._view["error"])
        with pytest.raises(ZeroDivisionError):
            _ = review.moves


def test_the_first_picture_does_not_depend_on_the_thread():
    with closing(bw.review(LOST)) as review:
        eventually(lambda: graded(review) == 7)
        assert "turning point" in review._presenter.picture()
        assert "turning point" not in review._presenter.picture(first=True)
        assert review.moves
        assert "turning point" in "".join(
            ElementTree.fromstring(review._presenter.picture(first=True)).itertext()
        )


def test_trying_again_leaves_the_record_alone():
    with closing(bw.review(LOST)) as review, closing(review.try_again(5)) as board:
        assert board.state == LOST.states[5]
        board.play("c2")
        board.wait(60)
        assert len(board.moves) == 7
        assert review.match == LOST
        board.restart()
        assert board.state == LOST.states[5]


def test_ply_links_to_a_slider_and_stays_within_the_game():
    with closing(bw.review(LOST)) as review, closing(ipywidgets.IntSlider()) as slider:
        assert review.moves
        ipywidgets.link((review, "ply"), (slider, "value"))
        slider.value = 2
        eventually(lambda: review._view["ply"] == 2)
        review.ply = 99
        assert slider.value == 7


@pytest.mark.parametrize("match", [LOST.until(0), LOST.until(3), LOST.until(2).resign("x")])
def test_a_game_with_no_fatal_mistake_has_no_turning_point(match):
    with closing(bw.Board(match)) as board, closing(bw.review(board)) as review:
        assert review.turning_point is None
        assert len(review.moves) == len(match.moves)
        ElementTree.fromstring(review._presenter.picture())
        assert review._presenter.view()["noTurningPoint"].startswith("No turning point: ")


def test_anything_else_is_refused():
    with pytest.raises(TypeError, match="takes a Match or a Board"):
        bw.review("1. b2 a1")


@pytest.mark.parametrize("ply", range(8))
def test_try_again_seats_the_person_on_their_own_side(ply):
    match = replace(LOST, players=("Ann", "Hard"), kinds=("program", "person"))  # names say nothing
    with closing(bw.review(match)) as review:
        ask(review, "seek", ply=ply)
        ask(review, "open", activity="retry")
        assert review._presenter.panels["activity"].table.snapshot.people == ("o",)
        assert review._presenter.view()["retry"].endswith("again as O")


def test_the_better_move_is_ringed_on_the_position_before():
    with closing(bw.review(LOST)) as review:
        assert review.moves[5].best == "c2" and not review._presenter.view()["scene"]["drawings"]
        before = ask(review, "line", ply=6, better=True)["result"][0]
        assert {each["square"]: each["color"] for each in before["drawings"]} == {
            "b1": "red",
            "c2": "green",
        }
        assert not {"b1", "c2"} & before["pieces"].keys()


def test_its_slips_become_puzzles():
    with closing(bw.review(LOST)) as review, closing(review.puzzles("o")) as lesson:
        assert LOST.states[5] in [step.state for step in lesson.steps]
    with closing(bw.review(LOST.until(0))) as review, pytest.raises(ValueError, match="No puzzles"):
        review.puzzles()


@pytest.mark.parametrize("plies", [0, 7])
def test_it_exports_as_one_page_in_which_names_stay_text(tmp_path, plies):
    match = bw.Match.from_moves("tictactoe", LOST.moves[:plies], players=("<script>", "o"))
    with closing(bw.review(match)) as review:
        bw.export(review, tmp_path / "review.html")
        page = (tmp_path / "review.html").read_text(encoding="utf-8")
        assert "<script" not in page and "&lt;script&gt;" in page
        assert page.count("<section>") == sum(each.grade != "good" for each in review.moves)
