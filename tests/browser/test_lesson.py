import json
import re

from playwright.sync_api import expect

from tests.browser.lab import TIMEOUT, serving, square, violations

LESSON = """
import boardwidget as bw
ttt, oustwit = bw.TicTacToe(), bw.Oustwit()
lesson = bw.Lesson("<b>Mine</b>", [
    bw.Step(ttt.position("a1 b3", "b2 c2"), "Block <img src=x>.", "a2", hint="Left.", topic="One"),
    bw.Step(oustwit.position("a4", "c4"), "Guess.", predict="b4", pieces="a4 c4", topic="Two"),
    bw.Step(ttt.position("b3 c2 a1", "b2 a3 b1"), "Trap.", "c3", reply="c1").then("Win.", "win"),
])
lesson
"""
# A wrong move shows for a moment only, so the page keeps a note of what it showed.
WATCH = """(stage) => {
  window.shown = new Set();
  new MutationObserver(() => {
    for (const cell of stage.querySelectorAll("[data-square]")) shown.add(cell.ariaLabel);
  }).observe(stage, { subtree: true, attributes: true });
}"""


def holds(widget, name, owner):
    expect(square(widget, name)).to_have_attribute("aria-label", f"{name}, {owner}")


def test_a_whole_lesson_by_mouse_and_keyboard(lab):
    notebook = lab.open(LESSON)
    page, widget = notebook.page, notebook.output(0).locator(".bw-lesson")
    status, stage = widget.get_by_role("status"), widget.locator(".bw-lesson-stage")
    expect(status).to_have_text("Block <img src=x>.", use_inner_text=True)
    expect(widget).to_contain_text("<b>Mine</b> · 1 of 3")

    square(widget, "b2").click()
    expect(widget.get_by_role("alert")).to_have_text("b2 is occupied by O.")
    stage.evaluate(WATCH)
    square(widget, "c1").click()
    expect(status).to_contain_text("After c1, O makes a line with a2.")
    page.wait_for_function("shown.has('c1, x') && shown.has('a2, o')")
    holds(widget, "c1", "empty")
    widget.get_by_role("button", name="Hint").click()
    expect(status).to_contain_text("Left.")

    square(widget, "a3").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(widget).to_contain_text("1 of 3 solved")
    expect(widget.get_by_role("button", name="Next")).to_be_focused()
    assert violations(page) == []
    page.keyboard.press("Enter")

    expect(status).to_contain_text("Where does Red's a4 end up?")
    expect(square(widget, "b4").locator(".bw-coming")).to_be_visible()
    expect(widget.locator("[role=gridcell]:focus")).to_have_count(1)
    widget.get_by_role("button", name="Off the board").click()
    expect(status).to_contain_text("Where does Blue's c4 end up?")
    square(widget, "d4").click()
    holds(widget, "d4", "blue")

    widget.get_by_role("button", name="Step 3, not solved").click()
    holds(widget, "b2", "o")
    square(widget, "c3").click()
    holds(widget, "c1", "o")
    notebook.reload()
    holds(widget, "c1", "o")
    square(widget, "b2").click()
    expect(status).to_contain_text("All done!")
    progress = notebook.python("print(lesson.progress)")
    assert progress == "<Progress: 3 of 3 solved; stars 7, mistakes 1, hints 1>"

    notebook.theme("Dark")
    page.set_viewport_size({"width": 320, "height": 1100})
    assert widget.evaluate("(each) => each.scrollWidth <= each.clientWidth")
    assert violations(page) == [] and notebook.page_errors == []


def test_a_double_click_and_a_second_learner(lab):
    notebook = lab.open("import boardwidget as bw\nbw.learn('tictactoe')")
    page, widget = notebook.page, notebook.output(0).locator(".bw-lesson")
    square(widget, "b2").click()
    # The feedback goes with the first click, and the list of steps moves up under the pointer.
    box = widget.get_by_role("button", name="Next").bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(widget).to_contain_text("2 of 11")
    widget.get_by_role("button", name="Step 1,").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    square(widget, "c3").click()
    expect(widget).to_contain_text("2 of 11 solved")

    notebook.command("notebook:run-all-cells")
    widget.get_by_role("button", name="Start afresh").dblclick()
    expect(widget).to_contain_text("is erased")
    top = square(widget, "b2").bounding_box()["y"] - widget.bounding_box()["y"]
    square(widget, "b2").click()
    expect(widget).to_contain_text("1 of 11 solved")
    assert square(widget, "b2").bounding_box()["y"] - widget.bounding_box()["y"] == top
    widget.get_by_role("button", name="Hand in").click()
    expect(widget.get_by_role("listitem").filter(has_text="Learn Tic")).to_contain_text("1 of 11")
    widget.get_by_label("Your name").fill("Bo")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    lessons = json.loads(download.value.path().read_text())["lessons"]
    (steps,) = [each["steps"] for each in lessons if each["title"].startswith("Learn Tic")]
    assert sum(step["solved"] for step in steps) == 1
    assert violations(page) == [] and notebook.page_errors == []


def test_puzzles_in_marimo(browser, tmp_path):
    cell = "import boardwidget as bw; bw.puzzles('tictactoe', grade=1)"
    (tmp_path / "app.py").write_text(
        f"import marimo\napp = marimo.App()\n@app.cell\ndef _():\n    {cell}\n"
    )
    options = ["--headless", "--no-token", "--host=127.0.0.1", "--port={port}"]
    with serving(tmp_path, "marimo", "run", "app.py", *options) as url:
        page = browser.new_page()
        page.set_default_timeout(TIMEOUT * 1000)
        page.goto(url)
        widget = page.locator(".bw-lesson")
        widget.get_by_role("button", name="Hint").click()
        widget.get_by_role("button", name="Answer").click()
        answer = widget.get_by_text(re.compile(r"^Play ..\.$"))
        square(widget, answer.inner_text()[5:7]).click()
        expect(widget).to_contain_text("1 of 24 solved")
        page.close()
