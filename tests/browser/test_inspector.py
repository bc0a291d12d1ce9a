"""The inspector, expanded, stepped and scrubbed in JupyterLab."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lab import TIMEOUT, press, serving, square, violations

SETUP = 'import boardwidget as bw\nstate = bw.TicTacToe().position("a1 b2", "c3 a3")\n'


def item(scope, path):
    return scope.locator(f"[role=treeitem][data-path='{path}']")


def is_selected(scope, path):
    expect(item(scope, path)).to_have_attribute("aria-selected", "true")


def zoom(scope):
    transform = scope.locator(".bwi-world").evaluate("world => world.style.transform")
    return [float(number) for number in re.findall(r"-?[\d.]+", transform)]


def test_a_search_expands_steps_and_compares(lab):
    notebook = lab.open(
        SETUP + "bw.AlphaBeta(3).search(state)", "bw.MCTS(50, seed=1).search(state)"
    )
    page, view, mcts = notebook.page, notebook.output(0), notebook.output(1)

    # The best line is open first, and exact values, bounds and proofs are told apart.
    expect(item(view, "b3 b1 a2")).to_be_visible()
    expect(view.locator("img.bw-still")).to_be_hidden()
    for move, look in {"b3": "exact", "c2": "bound", "a2": "loss"}.items():
        expect(view.locator(f"[data-at={move}]")).to_have_attribute("data-look", look)
    best = view.get_by_role("button", name="b3, +3, best")
    expect(best.locator("b, .bwi-badge")).to_have_text(["+3", "1"])  # move 1 of the line
    expect(item(view, "b3")).to_have_accessible_name(re.compile(r"^b3, \+3, O to move"))

    # By mouse.
    expect(item(view, "c2 a2")).to_have_count(0)
    item(view, "c2").click()
    expect(item(view, "c2#pruned")).to_contain_text("X already has +3 elsewhere")
    expect(view.locator("[data-at=c2] .bw-piece")).to_be_visible()
    view.get_by_role("button", name="b1, pruned").click()
    expect(view.locator(".bwi-about")).to_contain_text("3 other moves cannot matter")
    item(view, "c2").locator(".bwi-knob").click()
    expect(item(view, "c2#pruned")).to_have_count(0)
    x, y, scale = zoom(view)
    port = view.get_by_role("tree").bounding_box()
    page.mouse.move(port["x"] + 20, port["y"] + 60)
    page.mouse.down()
    page.mouse.move(port["x"] + 50, port["y"] + 80)
    page.mouse.up()
    assert [round(now - was) for now, was in zip(zoom(view), (x, y), strict=False)] == [30, 20]

    # By keyboard, with keys that would otherwise reach JupyterLab.
    for key, path in [("Home", ""), ("ArrowDown", "b3"), ("ArrowLeft", "b1")]:
        page.keyboard.press(key)
        is_selected(view, path)
    page.keyboard.press("Enter")
    expect(item(view, "b1")).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("-")
    assert zoom(view)[2] < scale
    page.keyboard.press("0")
    with page.expect_download() as saved:
        press(view, "Download SVG")
    assert "c1 c2 pruned" in Path(saved.value.path()).read_text(encoding="utf-8")
    assert violations(page, ".bwi") == []

    story, place = view.locator(".bwi-story"), view.locator(".bwi-place")
    press(view, "Step through")
    expect(story).to_contain_text("α = −∞β = +∞Start at the root")
    press(view, "Next cut-off")
    expect(story).to_contain_text("α = +5β = loss in 2α ≥ β: a cut-off")
    expect(item(view, "a2 c1#pruned")).to_be_visible()
    press(view, "Step back")
    expect(story).to_contain_text("α rises to +5")
    expect(item(view, "a2 c1#waiting")).to_be_visible()
    view.get_by_role("slider").fill("63")
    expect(place).to_have_text("64 / 68")
    view.get_by_label("Speed").select_option(label="10×")
    press(view, "Play the steps")
    expect(story).to_contain_text("Every move is done. X plays b3")
    expect(story).to_contain_text("α = +3β = +∞")
    expect(view.get_by_role("button", name="Play the steps")).to_be_visible()

    expect(item(mcts, "b3")).to_contain_text(re.compile(r"\d+ visitsexplore \d\.\d\d"))
    mcts.get_by_role("group", name="The board shows").get_by_text("explore").click()
    expect(mcts.locator("[data-at=b3] b")).to_have_text(re.compile(r"^\d\.\d\d$"))
    press(mcts, "Step through")
    for phase in "select", "expand", "simulate", "back up":
        expect(mcts.locator("[data-now]")).to_have_text(phase)
        press(mcts, "Step forward")

    view.get_by_role("group", name="What to show").get_by_text("Compare").click()
    view.get_by_role("combobox", name="Algorithm").select_option("Minimax (depth 3)")
    press(view.locator(".bwi-compare"), "Compare")
    expect(view.locator(".bwi-result")).to_contain_text("43 positions, 58% of the 74")
    expect(item(view, "b1 c1")).to_contain_text("A skipped")

    notebook.theme("Dark")
    page.set_viewport_size({"width": 396, "height": 900})
    page.wait_for_function(
        """() => [...document.querySelectorAll(".bwi")].every(
             (each) => each.clientWidth <= 284 && each.scrollWidth <= each.clientWidth)"""
    )
    assert violations(page, ".bwi") == [] and notebook.page_errors == []


def test_the_boards_panel_follows_the_game_and_its_history(lab):
    notebook = lab.open(
        "import boardwidget as bw\n"
        'board = bw.Board("tictactoe", players=("human", bw.AI("medium", seed=1)))\nboard'
    )
    view = notebook.output(0)
    view.get_by_role("button", name=re.compile("^Inspect")).click()
    panel = view.locator(".bwi")
    expect(panel).to_contain_text("Nothing to inspect yet")
    for number in 1, 2:
        square(view, notebook.python("print(board.state.legal_moves()[0])")).click()
        expect(panel).to_contain_text(re.compile(rf"Move {number}… \w+\. Medium"))
    first, second = notebook.python("print(*board.moves[1::2])").split()
    expect(panel.locator(".bwi-headline")).to_have_text(f"O plays {second}")

    notebook.python("board.ply = 1")
    expect(panel.locator(".bwi-headline")).to_have_text(f"O plays {first}")
    press(panel, "Lines")
    expect(panel.get_by_role("table", name="Passes")).to_contain_text(first)
    assert violations(notebook.page, ".bwi") == []
    press(panel, "Later search")
    expect(panel).to_contain_text(re.compile(r"Move 2… \w+\. Medium"))
    assert notebook.python("print(board.ply)") == "3" and notebook.page_errors == []


def test_a_wide_tree_opens_with_its_whole_best_line_in_sight(lab):
    notebook = lab.open(
        "import boardwidget as bw\n"
        "state = bw.Match.from_moves('oustwit', 'c4 c3 d4').states[-1]\n"
        "search = bw.AI('medium', seed=1).search(state)\n"
        "search",
        viewport={"width": 1100, "height": 1100},
        reduced_motion="reduce",
    )
    view, line = notebook.output(0), notebook.python("print(*search.line)").split()
    for plies in range(len(line) + 1):
        card = item(view, " ".join(line[:plies]))
        expect(card).to_be_in_viewport(ratio=0.99)
        card.locator(".bwi-title").click(trial=True)  # nothing covers it


def test_a_tree_of_numbers_is_edited_reordered_and_stepped(lab):
    notebook = lab.open(
        "import boardwidget as bw\n"
        "bw.AlphaBeta().search(bw.GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))",
        "import numpy\n"
        "bw.AlphaBeta().search(bw.GameTree(numpy.arange(81).reshape(3, 3, 3, 3) * 37 % 100))",
    )
    page, view, large = notebook.page, notebook.output(0), notebook.output(1)
    crosses, code = view.locator(".cross"), view.locator(".bwi-whole code")

    def node(name):
        return view.get_by_role("treeitem", name=re.compile(f"^{name},")).first.locator(".shape")

    expect(crosses).to_have_count(2)
    node("min C").click(force=True)
    expect(view).to_contain_text("MAX already has 3 elsewhere")
    node("leaf 4").click(force=True)
    page.keyboard.type("9\n")
    expect(code).to_have_text("GameTree([[3, 12, 8], [9, 4, 6], [14, 5, 2]])")
    expect(crosses).to_have_count(0)
    for key in "Enter", "7", "Escape", "ArrowUp", "Shift+ArrowLeft":
        page.keyboard.press(key)
    expect(code).to_have_text("GameTree([[9, 4, 6], [3, 12, 8], [14, 5, 2]])")
    expect(view.locator("[aria-selected]")).to_have_accessible_name(re.compile("^min B, 4"))
    node("leaf 1").click(force=True)
    page.keyboard.type("many\n")
    expect(view.get_by_role("alert")).to_contain_text("A leaf takes a number")
    press(view, "Best order")
    expect(crosses).to_have_count(4)
    press(view, "Reset")
    expect(code).to_be_hidden()

    press(view, "Step through")
    expect(crosses).to_have_count(0)
    press(view, "Next cut-off")
    expect(view.locator("[data-current]")).to_have_accessible_name(re.compile("alpha 3, beta 2"))
    expect(crosses).to_have_count(2)
    assert large.locator(".bwt").first.evaluate("each => each.scrollWidth <= each.clientWidth")
    expect(large.get_by_role("treeitem")).to_have_count(121)
    assert violations(page, ".bwi") == [] and notebook.page_errors == []


def test_a_search_displays_in_marimo(browser, tmp_path):
    cell = (SETUP + "bw.AlphaBeta(3).search(state)").replace("\n", "\n    ")
    source = f"import marimo\napp = marimo.App()\n@app.cell\ndef _():\n    {cell}\n    return\n"
    (tmp_path / "app.py").write_text(source)
    arguments = ["run", "app.py", "--headless", "--host=127.0.0.1", "--port={port}"]
    with serving(tmp_path, "marimo", *arguments) as url:
        page = browser.new_page()
        page.set_default_timeout(TIMEOUT * 1000)
        page.goto(url)
        item(page, "c2").click()
        expect(item(page, "c2#pruned")).to_contain_text("X already has +3 elsewhere")
        page.close()


def test_the_board_switches_between_the_network_and_the_search(lab):
    notebook = lab.open(
        SETUP + "import numpy as np\n"
        "network = lambda seen: (np.tile(np.arange(9), (len(seen), 1)), np.full(len(seen), 0.25))\n"
        "bw.PUCT(network, 3).search(state)"
    )
    view = notebook.output(0)
    likely, unlikely = (view.locator(f"[data-at={name}]") for name in ("c2", "a2"))
    expect(likely.locator("b, small")).to_have_text(["", "−0.25", "×1"])
    expect(unlikely.locator("b")).to_have_text("×0")
    press(view, "network")
    expect(likely.locator("b, small")).to_have_text(["", "32%", "−0.25"])  # 7 of 22
    expect(unlikely.locator("b")).to_have_text("5%")
    press(view, "Step through")
    press(view, "Next playout")
    expect(view.locator(".bwi-story")).to_contain_text("1.5 × 0.3182 × √1 / (1 + 0) = 0.477")
    expect(view.locator(".bwi-story tr")).to_have_count(6)
    assert violations(notebook.page, ".bwi") == []
