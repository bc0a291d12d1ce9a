"""The other kinds of move, by pointer, touch and keyboard."""

from playwright.sync_api import expect

from tests.browser.lab import ROOT, press, square, violations

IMPORT = f"import sys; sys.path.append({str(ROOT)!r})\nimport boardwidget as bw\n"


def moves(board):
    return board.locator(".bw-moves [role=option]")


def test_a_piece_moves_by_two_clicks_by_a_drag_and_by_keys(lab):
    notebook = lab.open(IMPORT + "bw.Board(bw.examples.Breakthrough())")
    board, keyboard = notebook.output(0), notebook.page.keyboard
    square(board, "b2").click()
    expect(board.locator("[data-target]")).to_have_count(3)
    square(board, "c3").click()
    expect(square(board, "g7")).to_have_attribute("data-movable", "true")
    square(board, "g7").drag_to(square(board, "g6"))
    expect(square(board, "h2")).to_have_attribute("data-movable", "true")
    square(board, "h2").focus()
    for key in ("Enter", "ArrowUp", "Enter"):
        keyboard.press(key)
    expect(moves(board)).to_have_text(["b2c3", "g7g6", "h2h3"])
    for theme in ("Dark", "Light"):
        notebook.theme(theme)
        assert violations(notebook.page) == []


def test_a_tap_anywhere_in_a_column_and_a_pass(lab):
    cells = (
        IMPORT + "bw.Board(bw.examples.ConnectFour())",
        "from tests.games.race import Race\nbw.Board(Race())",
    )
    notebook = lab.open(*cells, has_touch=True, viewport={"width": 1000, "height": 1600})
    four, race = notebook.output(0), notebook.output(1)
    square(four, "d6").tap()
    expect(moves(four)).to_have_text(["d1"])
    expect(four.get_by_role("button", name="Pass")).to_be_hidden()
    race.get_by_role("button", name="Pass").tap()
    expect(moves(race)).to_have_text(["pass"])
    expect(square(race, "a5")).to_have_attribute("data-movable", "true")
    square(race, "a5").tap()
    square(race, "a4").tap()
    expect(moves(race)).to_have_text(["pass", "a5a4"])
    assert notebook.page_errors == []


def test_counts_ten_ranks_set_up_and_an_error_in_the_view(lab):
    notebook = lab.open(
        IMPORT + "bw.Board('othello')",
        "bw.Board(bw.Oustwit(size=10))",
        "board = bw.Board('oustwit', ('human', 'perfect'))\nboard",
        viewport={"width": 1280, "height": 1800},
    )
    othello, large, board = map(notebook.output, range(3))
    square(othello, "d3").click()
    expect(othello.get_by_role("img", name="black, 4 on the board")).to_be_visible()
    expect(othello.get_by_role("img", name="white, 1 on the board")).to_be_visible()
    press(othello, "Set up")
    expect(othello.locator(".bw-setup")).not_to_contain_text("vanish")
    code = othello.locator(".bw-setup .bw-code").inner_text()
    assert notebook.python(f"print({code}.turn)") == "white"

    square(large, "a5").focus()
    for plies, name in enumerate(["c10", "f1", "j10"], 1):
        notebook.page.keyboard.type(f"{name}\n")
        expect(moves(large).nth(plies - 1)).to_have_text(name)
    notebook.page.keyboard.type("a12")
    expect(square(large, "a2")).to_be_focused()

    press(board, "Resign")
    press(board, "Yes")
    expect(board.get_by_role("status")).to_have_text("Blue wins: Red resigned.")
    notebook.python("board._presenter.view = lambda: {}['level']")
    press(board, "New game")
    expect(board.get_by_role("alert").first).to_contain_text("KeyError: 'level'")
