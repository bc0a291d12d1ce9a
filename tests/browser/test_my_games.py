"""What is kept of a person's games, and what counts, as they click in JupyterLab."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import ROOT, press, square, violations
from tests.browser.test_board import IMPORT, holds, play

TALL = {"width": 1280, "height": 2200}


@pytest.fixture
def start(tmp_path):
    """A first cell that gives the notebook saved games of its own."""
    return f"{IMPORT}import os; os.environ['BOARDWIDGET_HOME'] = {str(tmp_path)!r}\n"


def moves(board):
    return board.locator(".bw-moves [role=option]")


def status(board):
    return board.locator(".bw-status").first


def answered(board, move):
    """Click, and wait until the program has replied or the game is over."""
    plies = moves(board).count()
    square(board, move).click()
    expect(moves(board).nth(plies)).to_be_visible()
    expect(status(board)).not_to_contain_text("thinking")


def test_a_loss_is_kept_through_undo_and_try_again(lab, start):
    notebook = lab.open(
        start + "board = bw.Board('tictactoe', ('human', 'perfect'), seed=1)\nboard",
        "bw.matches()",
        viewport=TALL,
    )
    board, games = notebook.output(0), notebook.output(1)
    lines, record = games.locator(".bw-matches-list > li"), games.locator("tbody td")

    def lose(board):
        while "wins" not in status(board).inner_text():
            answered(board, board.locator("[data-legal]").first.get_attribute("data-square"))

    expect(status(board)).to_have_text("X to move.")
    lose(board)
    expect(record).to_have_text(["0", "0", "1", ""])
    lost = notebook.python("print(board.match.text)")

    press(board, "Review")
    board.get_by_role("button", name=re.compile("^Try .*again")).click()
    practice = board.locator(".bw-review .bw-board")
    expect(status(practice)).to_contain_text("to move")
    lose(practice)
    expect(lines).to_have_count(2)
    expect(lines.first).to_contain_text("practice")

    press(board, "Undo")
    expect(status(board)).to_have_text("X to move.")
    lose(board)
    expect(lines).to_have_count(3)
    expect(lines.first).to_contain_text("Lost")
    assert notebook.python("print(bw.matches()[2].text)") == lost
    expect(record).to_have_text(["0", "0", "1", ""])

    press(lines.last, "Delete")
    expect(lines).to_have_count(2)
    expect(record).to_have_count(0)
    assert violations(notebook.page) == []
    press(games, "Undo")
    expect(record).to_have_text(["0", "0", "1", ""])


def test_names_paste_replay_and_a_game_of_no_moves(lab, start):
    notebook = lab.open(
        start + "bw.Board(names=('1', '2'))",
        "board = bw.Board('oustwit', ('human', 3))\ndisplay(board)",
        "bw.matches()",
        viewport=TALL,
    )
    named, board, games = map(notebook.output, range(3))
    lines = games.locator(".bw-matches-list > li")
    play(named, "c3")
    expect(lines).to_have_count(1)
    press(named, "Undo")
    expect(lines).to_have_count(0)
    play(named, "a1 b1 a2 b2 a3")
    expect(lines).to_contain_text(["1 v 2"])

    press(board, "Paste")
    board.get_by_label("Match as text").fill("c3")
    press(board, "Load")
    expect(moves(board)).to_have_count(2)
    expect(board.get_by_label("Who plays Blue")).to_have_value("level 3")
    answered(board, board.locator("[data-legal]").first.get_attribute("data-square"))
    expect(lines.first).to_contain_text("4 moves")
    notebook.python("board.close()")

    press(lines.first, "Replay")
    shown = games.locator(".bw-board")
    square(shown, "f6").click()
    expect(shown.get_by_role("alert").first).to_contain_text("This is a replay")
    expect(shown.locator(".bw-seat").first).to_contain_text("Level 3")
    press(games.locator(".bw-matches-caption"), "Resume")
    expect(shown.get_by_label("Who plays Blue")).to_have_value("level 3")
    answered(shown, shown.locator("[data-legal]").first.get_attribute("data-square"))
    expect(lines.first).to_contain_text("moves")
    assert notebook.python("print([row.plies > 4 for row in bw.matches().rows])") == "[True, True]"
    assert notebook.page_errors == []


def test_the_first_notebook_leads_back_to_the_game_after_a_reload_and_a_restart(lab):
    shutil.copy(next(ROOT.glob("notebooks/01*")), lab.folder / "first.ipynb")
    notebook = lab.open(name="first.ipynb")
    page = notebook.page

    def follow(advice):
        """Type the code that the advice gives into a new last cell."""
        page.locator(".jp-CodeCell .cm-content").last.click()
        notebook.command("notebook:insert-cell-below")
        notebook.command("notebook:replace-selection", text=advice)
        notebook.command("notebook:run-cell")
        return page.locator(".jp-CodeCell").last

    play(page.locator(".bw-board").first, "b2")
    page.reload()
    notebook.ready()
    board = follow(page.locator("p.bw-still code").first.inner_text())
    holds(board, "b2", "x")
    play(board, "c3")
    notebook.python("bw.matches()")  # it returns once the click is saved
    notebook.restart_kernel()
    expect(board.get_by_role("alert").first).to_contain_text("bw.matches()")
    games = follow("import boardwidget as bw; bw.matches()")
    press(games, "Resume")
    holds(games, "c3", "o")
