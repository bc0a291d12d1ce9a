"""The exam's report in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.lab import square, violations

CELL = "import boardwidget as bw\nreport = bw.accuracy('random', 'tictactoe', 200)\nreport"


def test_a_worst_position_opens_in_analysis(lab):
    notebook = lab.open(CELL)
    boards = notebook.output(0).locator(".bw-worst > button")
    analysis = notebook.output(0).locator(".bw-analysis")
    expect(boards).to_have_count(8)
    for index in (0, 5):
        boards.nth(index).click()
        expect(boards.nth(index)).to_have_attribute("aria-pressed", "true")
        winning = notebook.python(f"print(report.worst[{index}].right[0])")
        expect(square(analysis, winning)).to_contain_text("Win")
    assert violations(notebook.page) == []
    boards.nth(5).click()
    expect(analysis).to_have_count(0)
    assert notebook.page_errors == []
