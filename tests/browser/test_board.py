"""Whole games, clicked in JupyterLab."""

import json
import re

from playwright.sync_api import expect

import boardwidget as bw
from tests.browser.lab import press, square, violations

IMPORT = "import boardwidget as bw, ipywidgets as ipw\n"
# Holds each new animation at its start, so that a test can look at any moment of it.
FREEZE = """() => {
  const animate = Element.prototype.animate;
  window.frozen = [];
  Element.prototype.animate = function (...args) {
    const animation = animate.apply(this, args);
    animation.pause();
    frozen.push(animation);
    return animation;
  };
}"""


def play(scope, moves):
    for move in moves.split():
        plies = scope.locator(".bw-moves [role=option]").count()
        square(scope, move).click()
        expect(scope.locator(".bw-moves [role=option]")).to_have_count(plies + 1)


def holds(scope, name, owner):
    expect(square(scope, name)).to_have_attribute("aria-label", f"{name}, {owner}")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_tictactoe_from_first_click_to_download(lab):
    notebook = lab.open(IMPORT + "board = bw.Board('tictactoe')\nboard")
    page, board = notebook.page, notebook.output(0)
    status = board.get_by_role("status")
    play(board, "b1 c3 b2 b3 a3 c1")

    blinking = board.locator("[data-blinking]")
    expect(blinking).to_have_attribute("data-square", "b1")
    opacities = blinking.locator("svg").evaluate(
        """(mark) => [0, 900].map((time) => {
          mark.getAnimations().find((each) => each.animationName).currentTime = time;
          return Number(getComputedStyle(mark).opacity);
        })"""
    )
    assert opacities[0] > 0.9 and opacities[1] < 0.3
    blinking.click()
    expect(board.get_by_role("alert")).to_contain_text("its mark vanishes after this move")
    square(board, "a1").hover()
    expect(board.locator(".bw-preview.bw-vanished")).to_have_count(1)
    press(board, "Previews")
    expect(board.get_by_role("button", name="Previews")).to_have_attribute("aria-pressed", "false")
    square(board, "a1").hover()
    expect(board.locator(".bw-preview")).to_have_count(0)

    play(board, "a1")
    holds(board, "b1", "empty")
    expect(board.locator(".bw-grid [aria-live]")).to_have_text("X plays a1. X's b1 vanishes.")
    play(board, "a2 c3 b2 c2 b3 c1")
    expect(status).to_have_text("X wins: three in a line.")
    expect(board.locator("[data-winning]")).to_have_count(3)

    press(board, "First")
    holds(board, "c1", "empty")
    press(board, "Autoplay")
    expect(status).to_contain_text("After ")
    press(board, "Last")
    with page.expect_download() as download:
        press(board, "Download")
    assert bw.Match.load(download.value.path()).text == notebook.python("print(board.match.text)")

    press(board, "Undo")
    expect(status).to_have_text("X to move.")
    board.get_by_role("button", name="Resign").dblclick()
    expect(board.get_by_role("alertdialog")).to_contain_text("Resign as X?")
    assert notebook.python("print(board.outcome)") == "None"
    press(board, "Yes")
    expect(status).to_have_text("O wins: X resigned.")
    press(board, "Rules")
    expect(board.get_by_text("your oldest one blinks")).to_be_visible()
    for theme in ("Dark", "Light"):
        notebook.theme(theme)
        assert violations(page) == []
    press(board, "New game")
    expect(board.locator("[role=gridcell][aria-label$=empty]")).to_have_count(9)
    assert notebook.page_errors == []


def test_pushes_slide_bump_and_return_and_a_tie_shows(lab):
    notebook = lab.open(
        IMPORT + "bw.Board(bw.Oustwit().position('a1 c2', 'b3 d2'))",
        "bw.Board(bw.Match.from_moves(bw.TicTacToe(None), 'a1 b2 c3 a2 c2 c1 a3 b3'))",
        viewport={"width": 1280, "height": 1500},
    )
    page, board, tie = notebook.page, notebook.output(0), notebook.output(1)
    square(board, "b2").hover()
    for kind in ("placed", "pushed", "blocked", "returned"):
        expect(board.locator(f".bw-preview.bw-{kind}")).to_have_count(1)

    page.evaluate(FREEZE)
    square(board, "b2").dblclick()
    holds(board, "b4", "blue")
    page.evaluate("frozen.forEach((each) => { each.currentTime = 190 })")
    sliding, bumping = (middle(square(board, name).locator("svg")) for name in ("b4", "c2"))
    assert middle(square(board, "b4"))[1] + 3 < sliding[1] < middle(square(board, "b3"))[1] - 3
    assert bumping[0] > middle(square(board, "c2"))[0] + 3
    page.evaluate("frozen.forEach((each) => { each.currentTime = 739 })")
    hand = board.get_by_role("img", name="red, 6 in hand")
    arriving, slot = middle(board.locator(".bw-ghost")), middle(hand.locator("span").last)
    assert abs(arriving[0] - slot[0]) + abs(arriving[1] - slot[1]) < 4
    page.evaluate("frozen.splice(0).forEach((each) => each.finish())")
    expect(board.locator(".bw-ghost")).to_have_count(0)
    expect(board.locator(".bw-moves [role=option]")).to_have_count(1)

    square(tie, "b1").click()
    expect(tie.locator(".bw-ghost")).to_have_count(9)
    expect(tie.locator(".bw-side")).to_contain_text("the round is tied")
    page.evaluate("frozen.splice(0).forEach((each) => each.finish())")
    expect(tie.locator(".bw-grid svg.bw-piece:not(.bw-overlay *)")).to_have_count(0)


def test_oustwit_by_keyboard_leaves_the_notebook_alone(lab):
    notebook = lab.open(IMPORT + "board = bw.Board('oustwit')\nboard", "ran = True")
    page, board = notebook.page, notebook.output(0)
    square(board, "a6").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowDown")
    expect(square(board, "b5")).to_be_focused()
    expect(board.locator(".bw-preview.bw-placed")).to_have_count(1)
    page.keyboard.type("abddxm")  # in JupyterLab these add, delete, cut and convert cells
    for plies, move in enumerate(["e4", "e1", "f3", "c6", "d5"], 1):
        page.keyboard.type(move)
        page.keyboard.press("Enter" if plies % 2 else "Space")
        expect(board.locator(".bw-moves [role=option]")).to_have_count(plies)
    expect(board.get_by_role("status")).to_have_text("Red wins: three in a line.")
    page.keyboard.press("PageUp")
    holds(board, "d5", "empty")
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(2)
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[3]:")


def test_views_boxes_sliders_and_a_flood_of_moves(lab):
    notebook = lab.open(
        IMPORT + "board, other = bw.Board('oustwit'), bw.Board()\nboard",
        "slider = ipw.IntSlider(max=5000)\nipw.jslink((board, 'ply'), (slider, 'value'))\n"
        "ipw.VBox([slider, ipw.Tab([ipw.HBox([board, other])])])",
    )
    first, second = notebook.output(0), notebook.output(1)
    play(first, "f6")
    holds(second, "f6", "red")
    left, right = (grid.bounding_box() for grid in second.get_by_role("grid").all())
    assert left["width"] > 250 and right["x"] > left["x"] + left["width"]
    notebook.python("for ply in range(3000): board.play(('a1', 'a2', 'b1')[ply % 3])")
    notebook.python("board.play('d4')")
    for view in (first, second):
        holds(view, "d4", "blue")
        expect(
            view.locator("[role=gridcell]:not([aria-label$=empty])[data-square$='6']")
        ).to_have_count(1)
    readout = second.locator(".widget-readout")
    expect(readout).to_have_text("3002")
    readout.fill("1")
    readout.press("Enter")
    expect(first.get_by_role("status")).to_contain_text("After 1. f6.")


def test_reload_restart_and_a_saved_notebook(lab):
    notebook = lab.open(IMPORT + "bw.Board('oustwit')")
    board = notebook.output(0)
    play(board, "c3")
    still = board.locator("img")
    expect(still).to_have_attribute("alt", re.compile("at ply 1"))
    expect(still).to_be_hidden()
    notebook.reload()
    holds(board, "c3", "red")
    play(board, "d4")
    notebook.restart_kernel()
    expect(board.get_by_role("alert")).to_contain_text("Disconnected")
    square(board, "f6").click()
    assert notebook.page_errors == []

    saved = json.loads(notebook.path.read_text())
    assert "widgets" not in saved["metadata"]
    saved["cells"][0]["source"] = "# changed, so no longer trusted"
    (lab.folder / "copy.ipynb").write_text(json.dumps(saved))
    picture = lab.open(name="copy.ipynb", run=False).output(0).locator("img")
    expect(picture).to_be_visible()
    expect(picture).to_have_attribute("alt", re.compile("at ply 1"))


def test_narrow_touch_right_to_left_and_reduced_motion(lab):
    notebook = lab.open(
        IMPORT + "match = bw.Match.from_moves('tictactoe', 'b1 c3 b2 b3 a3 c1')\n"
        "bw.Board(match, names=('<b>me</b>', None), layout={'width': '280px'})",
        "bw.Board('oustwit', layout={'width': '280px'})",
        has_touch=True,
        reduced_motion="reduce",
    )
    page, board = notebook.page, notebook.output(0)
    cue = board.locator("[data-blinking] svg")
    assert cue.evaluate("(mark) => mark.getAnimations().length") == 0
    expect(cue).not_to_have_css("stroke-dasharray", "none")
    expect(board.get_by_label("Who plays X")).to_contain_text("<b>me</b>")
    expect(page.locator(".bw-board")).to_have_count(2)
    for root in page.locator(".bw-board").all():
        root.evaluate("(root) => { root.dir = 'rtl' }")
        assert root.evaluate("(root) => root.scrollWidth") <= 280
    assert middle(square(board, "a1"))[0] < middle(square(board, "c1"))[0]

    touch, (x, y) = page.context.new_cdp_session(page), middle(square(board, "a2"))
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    expect(board.locator(".bw-preview.bw-vanished")).to_have_count(1)
    touch.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    square(board, "a1").tap()
    holds(board, "a1", "x")
    holds(board, "a2", "empty")


def test_programs_hints_and_set_up_from_the_board(lab):
    notebook = lab.open(IMPORT + "board = bw.Board(pace=3600)\nboard")
    board = notebook.output(0)
    moves = board.locator(".bw-moves [role=option]")
    board.get_by_label("Who plays O").select_option("perfect")
    expect(board.get_by_label("Who plays O")).to_have_value("perfect")
    press(board, "Hint")
    expect(board.locator(".bw-drawing")).to_have_count(1)
    square(board, "b2").click()
    expect(moves).to_have_count(2)
    expect(board.get_by_label("Who plays O").locator("option")).to_have_count(13)
    press(board, "Undo")
    expect(moves).to_have_count(0)

    board.get_by_label("Who plays X").select_option("easy")
    expect(moves).to_have_count(1)
    expect(board.get_by_role("status")).to_have_text("O is thinking…")
    expect(board.locator("[data-thinking] .bw-thinking")).to_be_visible()
    press(board, "Pause")
    press(board, "Step")
    expect(moves).to_have_count(2)
    notebook.python("board.attach('x', lambda state: 1 / 0); board.attach('o', 'human')")
    press(board, "Resume")
    expect(board.get_by_role("alert").last).to_contain_text("bot (X) raised ZeroDivisionError")
    board.get_by_label("Who plays X").select_option("human")

    press(board, "Set up")
    editor = board.locator(".bw-setup")
    press(editor, "Clear")
    square(editor, "a1").click()
    expect(editor.get_by_role("status")).to_contain_text("Impossible position")
    press(editor.get_by_role("group", name="To move"), "O")
    expect(editor.get_by_role("status")).to_contain_text("position('a1', '', turn='o')")
    assert violations(notebook.page) == []
    press(editor, "Play from here")
    press(editor, "Yes")  # a game is under way
    expect(editor).to_have_count(0)
    assert notebook.python("print(board.state == bw.TicTacToe().position('a1'))") == "True"


def test_a_replay_needs_no_kernel(browser, tmp_path):
    name = "</script><b>me"
    match = bw.Match.from_moves("oustwit", "e4 e1 f3 c6 d5", players=(name, "hard"))
    bw.export(match, tmp_path / "game.html")
    page = browser.new_page()
    page.goto((tmp_path / "game.html").as_uri())
    expect(page.get_by_text(name)).to_be_visible()
    page.keyboard.press("ArrowRight")
    holds(page, "e4", "red")
    press(page, "Autoplay")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Autoplay", exact=True)).to_be_visible()
    press(page, "Last")
    expect(page.get_by_role("status")).to_have_text("Red wins: three in a line.")
    assert violations(page) == []
    page.close()


def test_a_long_game_lists_the_true_moves_around_the_cursor(lab):
    moves = ["a1", "a2", "b1"] * 100
    notebook = lab.open(f"{IMPORT}b = bw.Board(bw.Match.from_moves('oustwit', {moves}))\nb")
    listed = notebook.output(0).locator(".bw-moves [role=option]")
    expect(listed).to_have_text(moves[220:])
    notebook.python("b.undo(); b.undo(); b.play('f6'); b.play('f1'); b.play('c6'); b.play('f4')")
    expect(listed).to_have_text([*moves[222:298], "f6", "f1", "c6", "f4"])
    notebook.python("b.ply = 101")
    expect(listed).to_have_text(moves[20:141])
    expect(listed.first).to_have_attribute("data-number", "11.")
    expect(listed.nth(80)).to_have_attribute("aria-selected", "true")
    notebook.python("b.ply = 0")
    expect(listed).to_have_text(moves[:120])
