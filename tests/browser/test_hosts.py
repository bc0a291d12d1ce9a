"""A game against the AI, and the inspector, in each host besides JupyterLab."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.lab import TIMEOUT, jupyter, serving, write_notebook

BOARD = 'bw.Board("tictactoe", players=("human", "perfect"))'
MARIMO = f"""
import marimo

app = marimo.App()


@app.cell
def _():
    import boardwidget as bw

    {BOARD}
    return (bw,)


@app.cell
def _(bw):
    bw.AlphaBeta(2).search(bw.TicTacToe().start())
"""


def play_and_inspect(board):
    """Take the first free square until the game ends."""
    status, moves = board.get_by_role("status").first, board.locator(".bw-moves [role=option]")
    expect(status).to_have_text("X to move.")
    while "wins" not in status.inner_text():
        played = moves.count()
        board.locator("[data-legal]").first.click()
        expect(moves.nth(played)).to_be_attached()
        expect(status).not_to_contain_text("thinking")
    board.get_by_role("button", name="Inspect").click()
    expect(board.get_by_role("treeitem").first).to_be_visible()


def visit(browser, url):
    page = browser.new_page(viewport={"width": 1100, "height": 1300})
    page.set_default_timeout(TIMEOUT * 1000)
    page.goto(url)
    return page


def test_notebook_7(browser, tmp_path):
    with jupyter(browser, tmp_path, "notebook") as host:
        notebook = host.open(f"import boardwidget as bw\n{BOARD}")
        play_and_inspect(notebook.output(0))
        expect(notebook.page.locator(".bw-still:visible")).to_have_count(0)
        host.close_notebooks()


def test_marimo(browser, tmp_path):
    (tmp_path / "games.py").write_text(MARIMO)
    options = ["--headless", "--no-token", "--host=127.0.0.1", "--port={port}"]
    with serving(tmp_path, "marimo", "run", "games.py", *options) as url:
        page = visit(browser, url)
        expect(page.get_by_role("treeitem").first).to_be_visible()
        play_and_inspect(page.locator(".bw-board"))
        page.close()


def test_nbconvert_shows_the_pictures(browser, tmp_path):
    cells = [
        "import boardwidget as bw\nboard = bw.Board('oustwit')\nboard",
        "board.play('c3')",
        "bw.AlphaBeta(2).search(board.state)",
    ]
    write_notebook(tmp_path / "game.ipynb", cells)
    options = ["--to=html", "--execute", "--ExecutePreprocessor.store_widget_state=False"]
    subprocess.run(
        [sys.executable, "-m", "nbconvert", *options, "game.ipynb"], cwd=tmp_path, check=True
    )
    page = browser.new_page(offline=True)
    page.goto((tmp_path / "game.html").as_uri())
    pictures = page.locator("img.bw-still:visible")
    expect(pictures).to_have_count(2)
    expect(pictures.first).to_have_attribute("alt", "<Board of oustwit at ply 1. Blue to move.>")
    assert all(pictures.evaluate_all("(all) => all.map((each) => each.naturalWidth > 200)"))
    page.close()
