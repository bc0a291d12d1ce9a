"""The exercises that edit a shipped cell: broken, and mended. nbval runs all the solutions."""

import subprocess
import sys

import nbformat
import pytest

from boardwidget.cli import main
from boardwidget.presenters.board.presenter import BoardPresenter
from tests.course.exercises import COURSE, Student

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def close_boards():
    yield
    for board in list(BoardPresenter.open_boards.values()):
        board.close()


def test_minimax_with_max_for_both_sides_gets_a_report():
    student = Student("05-minimax")
    student.run_until("## See what it did")
    student.edit("def value(", "else min(values)", "else max(values)")
    broken = student.run("bw.check(minimax")
    assert broken.error is None and "Failed" in broken.text and "signs" in broken.text
    student.edit("def value(", "else max(values)", "else min(values)")
    assert student.run("bw.check(minimax").value.passed
    assert student.run("def negamax_value").value.passed


def test_the_missing_line_of_alpha_beta():
    student = Student("06-alpha-beta")
    student.run_until("## Exercises")
    assert "Failed" in student.run("def alphabeta(").text
    line = "        if alpha >= beta:"
    assert student.edit("def alphabeta(", line, f"        alpha = max(alpha, best)\n{line}").value
    assert student.run("def mended_value").value.passed


def test_the_two_faults_of_mcts_are_reported_in_turn():
    student = Student("07-mcts")
    student.run_until("## Just counting")
    assert "the side to move there" in student.run("def mcts(").text
    assert "own visits" in student.edit("def mcts(", "== self.state.turn", "== self.mover").text
    assert student.edit("def mcts(", "log(self.visits)", "log(parent.visits)").value


def test_a_game_that_forgets_its_end_gets_a_report():
    student = Student("12-your-own-game")
    student.run_until("## Play it")
    right, wrong = "() if self.outcome else tuple(sorted(free))", "tuple(sorted(free))"
    student.edit("class Pincer(", right, wrong)
    broken = student.run("check_game(Pincer")
    assert broken.error is None and not broken.value.passed and "over" in broken.text
    student.edit("class Pincer(", wrong, right)
    full = """        elif len(mine | theirs) == SIZE * SIZE:
            outcome = bw.Outcome(None, "the board is full")
"""
    student.edit("class Pincer(", full, "")
    assert student.run("check_game(Pincer").value.passed


def test_handouts_have_room_for_each_answer_and_need_no_solution(tmp_path):
    assert main(["tutorials", str(tmp_path), "--handout"]) == 0
    for source in COURSE.glob("*.ipynb"):
        handout = nbformat.read(tmp_path / source.name, 4)
        nbformat.validate(handout)
        text = "".join(cell.source for cell in handout.cells)
        assert text.count("# Your answer") == source.read_text("utf-8").count("# Solution")
        assert "# Solution" not in text and "folded away" not in text
    undefined_names = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821"]
    subprocess.run([*undefined_names, tmp_path], check=True)
