"""Published pages on real Pyodide, from a server that knows only the commonest types of file."""

import json
import shutil
import sys
from types import ModuleType

import pytest
from playwright.sync_api import expect

import boardwidget as bw
from tests.browser.lab import press, square, violations
from tests.pages.serving import OWN_GAME, RUNTIME

pytestmark = pytest.mark.slow
HOSTILE = "</script><img src=x onerror=alert(1)>"


def published(files, widget, name):
    bw.publish(widget, files.folder / "a course" / name, RUNTIME)
    return f"{files.url}/a%20course/{name}"


def moves(scope):
    return scope.locator(".bw-moves [role=option]")


def wait_for_python(page):
    expect(page.locator(".bw-screen:not([data-state=live])")).to_have_count(0)


def test_a_game_from_an_early_click_to_its_review(reader, files):
    board = bw.Board("tictactoe", players=("human", "perfect"), names=(HOSTILE, None))
    files.runtime_allowed.clear()
    reader.goto(published(files, board, "play.html"))
    square(reader, "a1").click()
    expect(reader.locator("[data-when=loading]")).to_be_visible()
    expect(reader.get_by_role("button", name="Online")).to_be_hidden()
    files.runtime_allowed.set()
    expect(moves(reader)).to_have_count(2)
    assert violations(reader, "main") == []
    fetched = {name for name in files.requests if "/pyodide-" not in name}
    sizes = [(files.folder / name[1:].replace("%20", " ")).stat().st_size for name in fetched]
    assert sum(sizes) < 600_000

    files.runtime_allowed.clear()
    reader.reload()  # the reader's own position is painted before Python loads
    expect(moves(reader)).to_have_count(2)
    status = reader.get_by_role("status").first
    while "wins" not in status.inner_text():
        played = moves(reader).count()
        reader.locator("[data-legal]").first.click()
        files.runtime_allowed.set()
        expect(moves(reader).nth(played)).to_be_attached()
        expect(status).not_to_contain_text("thinking")
    press(reader, "Inspect")
    expect(reader.get_by_role("treeitem").first).to_be_visible()
    press(reader, "Review")
    expect(reader.get_by_text("Accuracy").first).to_be_visible()
    with reader.expect_download() as download:
        press(reader, "Download")
    assert bw.Match.load(download.value.path()).players[0] == HOSTILE

    reader.locator(".bw-reset").get_by_role("button", name="Reset").click()
    press(reader, "Yes")
    expect(moves(reader)).to_have_count(0)
    expect(reader.locator("img")).to_have_count(0)


def test_every_kind_of_screen_on_one_runtime(reader, files, tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(f"{OWN_GAME}\nbot = lambda state: state.legal_moves()[-1]")
    own = ModuleType("own")
    own.__file__ = str(tmp_path / "own.py")
    monkeypatch.setitem(sys.modules, "own", own)
    exec(compile((tmp_path / "own.py").read_text(), own.__file__, "exec"), vars(own))
    match = bw.Match.from_moves("tictactoe", "a1 a3 c1 a2 c3 b1 c2")
    analysis = bw.analysis(match, 2)
    analysis.comment = HOSTILE
    widgets = {
        "slow": bw.Board("oustwit", players=("human", bw.AlphaBeta(9))),
        "own": bw.Board(own.Crowded(), players=("human", own.bot)),
        "search": bw.AlphaBeta(2).search("tictactoe"),
        "tree": bw.GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]),
        "exercise": bw.exercise("minimax", tree=[[1, 2], [3, 4]]),
        "lesson": bw.learn("tictactoe"),
        "analysis": analysis,
        "review": bw.review(match),
        "proof": bw.proof(bw.TicTacToe().start()),
        "perfect": bw.Board("oustwit", players=("perfect", "human"), pace=0),
    }
    widgets["perfect"].pause()
    widgets["perfect"].restart()
    files.runtime_allowed.clear()
    reader.goto(published(files, list(widgets.values()), "all.html"))
    for each in widgets.values():
        getattr(each, "close", bool)()
    on = {name: reader.locator(".bw-screen").nth(at) for at, name in enumerate(widgets)}

    on["search"].get_by_text("Step through").click()
    square(on["analysis"], "b2").click()
    files.runtime_allowed.set()
    wait_for_python(reader)
    expect(on["search"].locator("[aria-valuetext^='Step 1 of']")).to_be_visible()
    expect(on["analysis"].locator("[aria-selected=true]").last).to_contain_text("b2")
    expect(on["analysis"]).to_contain_text(HOSTILE)
    assert not any("/data/" in name and "oustwit" in name for name in files.requests)

    square(on["slow"], "c3").click()  # the next two clicks are answered while it thinks
    expect(on["slow"].get_by_role("status").first).to_contain_text("thinking")
    square(on["own"], "a1").click()
    expect(moves(on["own"])).to_have_text(["a1", "d4"])
    press(on["slow"], "Undo")
    expect(moves(on["slow"])).to_have_count(0)

    press(on["tree"], "Best order")
    expect(on["tree"]).to_contain_text("5 of 9 leaves")
    expect(on["review"]).to_contain_text("is a blunder")
    square(on["proof"], "b2").click()
    expect(moves(on["proof"])).to_have_count(3)
    press(on["perfect"], "Resume")
    expect(moves(on["perfect"])).to_have_count(1)
    assert any("/data/" in name and "oustwit" in name for name in files.requests)

    square(on["lesson"], "b2").click()
    expect(on["lesson"]).to_contain_text("1 of")
    for node, value in (0, "3"), (1, "1"), (4, "3"):
        on["exercise"].get_by_role("treeitem").nth(node).click()
        on["exercise"].get_by_role("textbox").fill(value)
        reader.keyboard.press("Enter")
    press(on["exercise"], "Check")
    expect(on["exercise"].locator("[data-verdict=right]")).to_be_visible()
    assert len(reader.workers) == 1 and sum(".wasm" in name for name in files.requests) == 1

    reader.reload()
    wait_for_python(reader)
    expect(moves(on["own"])).to_have_count(2)
    square(on["own"], "a3").click()
    expect(moves(on["own"])).to_have_count(4)
    press(on["lesson"], "Hand in")
    on["lesson"].get_by_label("Your name").fill("Ann")
    with reader.expect_download() as download:
        press(on["lesson"], "Download")
    handed_in = json.loads(download.value.path().read_text(encoding="utf-8"))
    solved = [sum(step["solved"] for step in each["steps"]) for each in handed_in["lessons"]]
    assert (handed_in["student"], solved) == ("Ann", [1, 1])


def test_the_picture_stays_and_says_why(reader, browser, files):
    url = published(files, bw.Board("oustwit"), "still.html")
    folder = files.folder / "a course"

    def shows(page, state):
        expect(page.locator(f"[data-when={state}]")).to_be_visible()
        expect(page.locator("[data-when]:visible")).to_have_count(1)
        assert page.locator("img:visible").evaluate("(picture) => picture.naturalWidth") > 200
        expect(page.get_by_role("grid")).to_have_count(0)

    reader.goto((folder / "still.html").as_uri())
    shows(reader, "file")

    shutil.copy(folder / "still.html", files.folder)
    reader.goto(f"{files.url}/still.html")
    shows(reader, "incomplete")

    for missing in ("pyodide.js", "pyodide.asm.wasm", "python_stdlib.zip"):
        (file,) = folder.rglob(missing)
        aside = file.rename(file.with_name("aside"))
        tab = browser.new_page()
        tab.goto(url)
        shows(tab, "failed")
        tab.close()
        aside.rename(file)

    unscripted = browser.new_page(java_script_enabled=False)
    unscripted.goto(url)
    expect(unscripted.locator("[data-when=unscripted]")).to_be_visible()
    expect(unscripted.locator("img")).to_be_visible()
    unscripted.close()
