import json

from playwright.sync_api import expect

from tests.browser.lab import press, violations

CELL = """
import boardwidget as bw
question = bw.exercise("alphabeta", tree=[[3, 12, 8], [2, 4, 6], [14, 5, 2]], title="<b>Quiz")
question
"""
AWAY_FROM_THE_HANDLE = """(line) => {
  const point = line.getPointAtLength(0.45 * line.getTotalLength());
  const { x, y } = point.matrixTransform(line.getScreenCTM());
  return [x, y];
}"""


def node(widget, name):
    return widget.locator(f"[role=treeitem][aria-label^='{name},']")


def shows(widget, name, rest):
    expect(node(widget, name)).to_have_attribute("aria-label", f"{name}, {rest}")


def test_an_exercise_by_mouse_keyboard_and_touch(lab):
    notebook = lab.open(CELL, has_touch=True)
    page, widget = notebook.page, notebook.output(0).locator(".bw-exercise")
    status = widget.get_by_role("status")
    expect(widget).to_contain_text("<b>Quiz")
    press(widget, "Check")
    shows(widget, "min B", "no value yet, ringed")

    node(widget, "min B").locator(".box").click(force=True)
    page.keyboard.type("three\n")
    expect(widget.get_by_role("alert").first).to_contain_text("B takes a number")
    page.keyboard.type("3\n")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("<=2")
    press(widget, "Check")  # with the field still open
    expect(status).to_contain_text("α = 3 and β = 2")
    shows(widget, "leaf 5", "4, ringed")
    assert violations(page) == []

    node(widget, "leaf 5").locator(".shape").dblclick(force=True)
    shows(widget, "leaf 5", "4, pruned")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("x")
    shows(widget, "leaf 6", "6, pruned")
    page.mouse.click(*widget.locator(".edge").first.evaluate(AWAY_FROM_THE_HANDLE))
    shows(widget, "min B", "pruned")
    press(widget, "Restore branch")
    shows(widget, "min B", "3")

    notebook.restart_kernel()
    notebook.command("notebook:run-all-cells")
    shows(widget, "min C", "≤2")
    page.set_viewport_size({"width": 390, "height": 1100})
    for name, value in ("min D", "2"), ("max A", "3"):
        node(widget, name).locator(".box").tap(force=True)
        widget.get_by_role("textbox").fill(value)
        page.keyboard.press("Enter")
        shows(widget, name, value)
    assert widget.evaluate("(each) => each.scrollWidth <= each.clientWidth")
    press(widget, "Check")
    expect(status.get_by_role("img")).to_have_accessible_name("2 of 3 stars")

    press(widget, "Hand in")
    widget.get_by_label("Your name").fill("Bo")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    (lesson,) = json.loads(download.value.path().read_text())["lessons"]
    assert lesson["steps"][0]["solved"] and lesson["steps"][0]["mistakes"] == 1
    assert notebook.page_errors == []
