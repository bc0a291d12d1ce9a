"""Make the manual's pictures with the product itself: `python -m scripts.draw_pictures`."""

import tempfile
from pathlib import Path

import boardwidget as bw
from boardwidget.display import Displayed
from scripts.manual import live
from tests.browser.lab import ROOT, chromium, jupyter

FOLDER = ROOT / "docs" / "pictures"
INSPECTED = """
import boardwidget as bw
match = bw.Match.from_moves("oustwit", "c3 d4 e2 c3 d4")
board = bw.Board(match, players=("human", bw.AlphaBeta(3)))
board.wait()
board
"""


def animations() -> None:
    board = bw.Board("oustwit", players=("medium", "medium"), pace=0, seed=3)
    board.wait()
    bw.export(board, FOLDER / "oustwit.svg")
    best_play = bw.Match.from_moves("tictactoe", bw.solve("tictactoe").line)
    bw.export(best_play, FOLDER / "tictactoe.svg", pace=1.3)


def examples() -> None:
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for example in live.EXAMPLE.finditer(page.read_text(encoding="utf-8")):
            shown = live.evaluate(example["code"])
            widget = shown._display_() if isinstance(shown, Displayed) else shown
            picture = widget._presenter.picture()  # the one that a saved notebook shows
            (page.parent / example["picture"]).write_text(picture, encoding="utf-8")


def screenshot() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyter(browser, Path(folder)) as lab,
    ):
        notebook = lab.open(INSPECTED, viewport={"width": 940, "height": 1600})
        board = notebook.output(0).locator(".bw-board")
        board.get_by_role("button", name="Inspect").click()
        board.get_by_role("treeitem").first.wait_for()
        board.locator("[data-square=d5]").first.hover()
        board.screenshot(path=FOLDER / "inspector.png", animations="disabled")


if __name__ == "__main__":
    animations()
    examples()
    screenshot()
