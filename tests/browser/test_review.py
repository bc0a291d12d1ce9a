from playwright.sync_api import expect

from tests.browser.lab import press, square, violations

MATCH = """
import boardwidget as bw
match = bw.Match.from_moves("tictactoe", "a1 a3 c1 a2 c3 b1 c2", players=("<b>host</b>", None))
"""


def test_a_review_shows_where_the_game_was_lost(lab):
    games = "b2 c2 b1 a1 b3", "b2 c1 a2 c2 c3 a3 b3 a1 c1 a2", "b2"
    others = (f"bw.review(bw.Match.from_moves('tictactoe', '{moves}'))" for moves in games)
    notebook = lab.open(MATCH + "review = bw.review(match)\nreview", *others)
    page, review = notebook.page, notebook.output(0).locator(".bw-review")
    status, graph = review.get_by_role("status").first, review.get_by_role("slider")
    expect(status).to_contain_text("3… b1 is a blunder")
    expect(status).to_contain_text("b1 lets X win at once")
    expect(review.get_by_role("group", name="X · <b>host</b>")).to_be_visible()
    assert violations(page) == []

    press(review, "Refutation")
    expect(square(review, "c2")).to_have_attribute("aria-label", "c2, x", ignore_case=True)
    press(review, "Back to the game")
    expect(square(review, "c2")).to_have_attribute("aria-label", "c2, empty")
    press(review, "Better move")
    expect(review.get_by_role("button", name="c2", exact=True).first).to_be_visible()

    box = graph.bounding_box()
    page.mouse.move(box["x"] + box["width"] - 3, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 7, box["y"] + 20, steps=6)
    page.mouse.up()
    expect(status).to_contain_text("1. a1")
    expect(square(review, "a3")).to_have_attribute("aria-label", "a3, empty")
    page.keyboard.press("ArrowRight")
    expect(graph).to_have_attribute("aria-valuenow", "2")
    assert notebook.python("print(review.ply)") == "2"
    review.get_by_role("option", name="c2, good").click()
    expect(status).to_contain_text("c2 makes a line.")

    notebook.theme("Dark")
    press(review, "Turning point: 3… b1")
    expect(status).to_contain_text("the turning point")
    assert violations(page) == []

    def opened(cell):
        return notebook.output(cell).locator(".bw-review")

    ignored = opened(1)
    ignored.get_by_role("option", name="a1, mistake").click()
    expect(ignored.get_by_role("status").first).to_contain_text("2… a1 is a mistake")
    press(ignored, "Practise the slips")
    expect(ignored.locator(".bw-lesson")).to_be_visible()

    hopeless = opened(2)
    hopeless.get_by_role("option", name="c1, too late").click()
    expect(hopeless.get_by_role("status").first).to_contain_text("5. c1 comes too late")
    expect(hopeless.get_by_role("status").first).to_contain_text("X's a2 vanish. Nothing could")

    expect(opened(3).get_by_role("button", name="Save as a page")).to_be_visible()
    expect(opened(3).get_by_role("button", name="Practise the slips")).to_be_hidden()
    assert notebook.page_errors == []


def test_the_boards_button_opens_a_review_to_try_again_from_at_280_px(lab):
    notebook = lab.open(MATCH + "board = bw.Board(match, layout={'width': '280px'})\nboard")
    notebook.page.set_viewport_size({"width": 1000, "height": 600})
    press(notebook.output(0), "Review")
    review = notebook.output(0).locator(".bw-review")
    expect(review.locator(".bw-review-head")).to_be_in_viewport()
    expect(
        notebook.output(0).get_by_role("button", name="Review", exact=True, pressed=True)
    ).to_be_attached()
    expect(review.get_by_role("status").first).to_contain_text("is a blunder")
    assert review.evaluate("(el) => el.scrollWidth <= el.clientWidth && el.clientWidth <= 280")

    press(review, "Try 3… b1 again as O")
    retry = review.locator(".bw-board")
    expect(retry.get_by_role("option", name="c3")).to_be_visible()
    square(retry, "c2").click()
    expect(retry.locator("[data-ply='7']")).to_be_visible()  # the AI has answered
    press(review, "Back to the review")
    expect(retry).to_have_count(0)
    expect(review.get_by_role("slider")).to_be_focused()
    assert notebook.python("print(board.match == match)") == "True"
    assert notebook.page_errors == []
