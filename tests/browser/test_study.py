"""The analysis board, a proof, and a lesson that is continued, in JupyterLab."""

import json

from playwright.sync_api import expect

from tests.browser.lab import press, square, violations

IMPORT = "import boardwidget as bw\n"
LONG_VALUES = """
from boardwidget.coach.analysis import Line, live
live.SECONDS = 0.1
Line.value = property(lambda line: ["Loss 12", "Win 101", "−10000"][ord(line.move[0]) % 3])
"""
OVERFLOWING = """(labels) => labels.filter((label) => {
  const range = document.createRange();
  range.selectNodeContents(label);
  const outer = label.closest("[data-square]").getBoundingClientRect();
  return [label, range].map((each) => each.getBoundingClientRect()).some((box) =>
    box.left < outer.left || box.right > outer.right ||
    box.top < outer.top || box.bottom > outer.bottom);
}).map((label) => label.textContent)"""


def test_a_variation_from_the_boards_button(lab):
    notebook = lab.open(
        IMPORT + "board = bw.Board(bw.Match.from_moves('tictactoe', 'b2 a1'))\nboard"
    )
    press(notebook.output(0), "Analyse")
    analysis = notebook.output(0).locator(".bw-analysis")
    expect(analysis.locator(".bw-grid .bw-move-value")).to_have_count(7)
    analysis.get_by_role("button", name="Back").click()
    expect(square(analysis, "a1")).to_contain_text("Draw")
    square(analysis, "a2").click()
    expect(square(analysis, "a2")).to_have_attribute("aria-label", "a2, o")
    expect(analysis.locator(".bw-grid .bw-move-value", has_text="Win").first).to_be_visible()
    analysis.get_by_role("textbox").first.fill("Too <b>passive")
    analysis.get_by_role("textbox").first.blur()
    expect(analysis.get_by_text("Too <b>passive").first).to_be_visible()
    text = notebook.python("print(board._presenter.panels['analyse'].analysis.text, board.moves)")
    assert text == "1. b2 a1 (1… a2 {Too <b>passive}) ('b2', 'a1')"

    square(notebook.output(0), "c3").click()  # on the board itself
    expect(analysis.get_by_text("The game has moved on, to 2. c3.")).to_be_visible()
    for theme in ("Dark", "Light"):
        notebook.theme(theme)
        assert violations(notebook.page) == []
    press(analysis, "Follow the game")
    expect(square(analysis, "c3")).to_have_attribute("aria-label", "c3, x")
    expect(analysis.get_by_role("button", name="Follow the game")).to_be_hidden()
    expect(analysis.get_by_text("Too <b>passive").first).to_be_visible()
    assert notebook.page_errors == []


def test_values_fit_their_squares_in_every_game_at_any_width(lab):
    games = ["'tictactoe'", "'oustwit'"]
    games += [f"bw.examples.{name}()" for name in ("ConnectFour", "Othello", "Breakthrough")]
    notebook = lab.open(IMPORT + LONG_VALUES, *(f"bw.analysis({game})" for game in games))
    for width in (1280, 420):
        notebook.page.set_viewport_size({"width": width, "height": 900})
        for cell in range(1, len(games) + 1):
            labels = notebook.output(cell).locator(".bw-grid .bw-move-value")
            expect(labels.first).to_be_attached()
            assert labels.evaluate_all(OVERFLOWING) == []


def test_a_proof_answers_a_defence(lab):
    notebook = lab.open(IMPORT + "bw.proof('oustwit')")
    proof = notebook.output(0)
    expect(proof.locator(".bw-move-value")).to_have_count(35)
    expect(proof.locator("[data-best]").first).to_have_text("24")
    square(proof, "a6").dblclick()
    expect(proof.locator(".bw-moves [role=option]")).to_have_count(3)
    expect(proof.locator("[data-best]").first).to_be_visible()
    press(proof, "Longest defence")
    expect(proof.locator(".bw-moves [role=option]")).to_have_count(5)
    press(proof, "First")
    expect(proof.locator(".bw-move-value")).to_have_count(35)
    assert violations(notebook.page) == [] and notebook.page_errors == []


def test_a_lesson_is_continued_after_a_restart_and_handed_in(lab):
    notebook = lab.open(IMPORT + "bw.learn('tictactoe')")
    lesson = notebook.output(0)
    square(lesson, "b2").click()
    expect(lesson.get_by_text("1 of 11 solved")).to_be_visible()
    notebook.restart_kernel()
    notebook.command("notebook:run-all-cells")
    press(lesson, "Continue")
    expect(lesson.get_by_text("2 of 11")).to_be_visible()
    press(lesson, "Hand in")
    lesson.get_by_label("Your name").fill("Zoë")
    with notebook.page.expect_download() as download:
        press(lesson, "Download")
    assert json.loads(download.value.path().read_bytes())["student"] == "Zoë"
