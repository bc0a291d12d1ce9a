"""`boardwidget site`: what it writes, and the site as a phone's user meets it."""

import json
import re
import shutil
from contextlib import contextmanager

import pytest
from PIL import Image
from playwright.sync_api import expect

from boardwidget.cli import main
from boardwidget.pages import assets
from boardwidget.pages.site import build
from boardwidget.pages.worker.site import SiteSubject
from tests.browser.app import phone, tap
from tests.browser.lab import square, violations
from tests.pages.serving import RUNTIME, Files, file_server

pytestmark = pytest.mark.slow
PATH = "a course/games"
PYTHON_MS = 120_000


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A server's folder, with the site at `PATH`."""
    root = tmp_path_factory.mktemp("served")
    assert main(["site", str(root / PATH), "--runtime", str(RUNTIME)]) == 0
    return root


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def moves(page):
    return page.locator(".bw-moves [role=option]").filter(visible=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def live(page):
    expect(page.locator(".bw-screen")).to_have_attribute("data-state", "live", timeout=PYTHON_MS)


def saved(page):
    expect(page.get_by_text("Ready to play with no network")).to_be_visible(timeout=PYTHON_MS)


@contextmanager
def disconnected(context, folder):
    """Only the service worker has the site: neither the server nor the browser's cache does."""
    moved = folder.rename(folder.with_name("moved"))
    context.new_cdp_session(context.pages[0]).send("Network.clearBrowserCache")
    context.set_offline(True)
    yield
    context.set_offline(False)
    moved.rename(folder)


def test_it_has_what_a_phone_needs_to_install_it(root):
    folder = root / PATH
    link = re.search(r'rel="manifest" href="(.*?)"', (folder / "index.html").read_text("utf-8"))
    manifest = json.loads((folder / link[1]).read_text("utf-8"))
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "./")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        with Image.open(folder / icon["src"]) as image:
            assert icon["sizes"] == "{}x{}".format(*image.size)
    # GitHub Pages serves no file or folder whose name starts with one of these.
    hidden = [path.name for path in folder.rglob("[._]*")]
    assert hidden == [".boardwidget-site.json"]


def test_running_it_again_changes_nothing_and_keeps_other_files(root):
    folder = root / PATH
    (folder / "CNAME").write_text("mine")
    (folder / assets.FOLDER / "earlier").mkdir()
    (folder / assets.FOLDER / "earlier" / "board.js").write_text("for a published page")
    before = contents(folder)
    (folder / build.MANIFEST).unlink()
    assert main(["site", str(folder), "--runtime", str(RUNTIME)]) == 0
    assert contents(folder) == before


@pytest.mark.parametrize("name", ["index.html", build.WORKER, build.ICONS[192]])
@pytest.mark.parametrize("had_a_site", [False, True])
def test_it_overwrites_no_file_that_someone_wrote_or_edited(
    root, tmp_path, capsys, name, had_a_site
):
    if had_a_site:
        without_assets = shutil.ignore_patterns(assets.FOLDER)
        shutil.copytree(root / PATH, tmp_path, ignore=without_assets, dirs_exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    assert main(["site", str(tmp_path)]) == 1
    assert str(tmp_path / name) in capsys.readouterr().err and contents(tmp_path) == before


def test_a_wrong_folder_is_named_and_nothing_is_written(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["site", str(tmp_path / "file")]) == 1
    assert main(["site", str(tmp_path / "new"), "--runtime", str(tmp_path)]) == 1
    errors = capsys.readouterr().err
    assert "is a file" in errors and "has no pyodide.mjs" in errors
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_an_unfinished_game_waits_while_something_else_is_played():
    def ask(presenter, type, **args):
        assert "error" not in presenter.answer({"id": "", "type": type, "args": args})

    def start(game, mode, *played):
        ask(app, "choose", game=game, level=1, name="")
        ask(app, "start", mode=mode)
        board = app.panels["page"]
        for move in played:
            ask(board, "play", revision=board.view()["revision"], move=move)
        return board.view().get("moves")

    subject = SiteSubject()
    app = subject.open(None)
    start("tictactoe", "pass", "a1", "b2")
    start("connect-four", "pass", "d1")
    start("tictactoe", "learn")
    place = json.loads(json.dumps(subject.place(app)))
    app.close()
    app = subject.open(place)
    assert start("tictactoe", "computer") == []
    assert start("connect-four", "pass") == start("connect-four", "pass") == ["d1"]
    assert start("tictactoe", "pass", "a2", "c2", "a3") == ["a1", "b2", "a2", "c2", "a3"]
    assert start("tictactoe", "pass") == []  # that one was over
    app.close()


def test_after_one_look_it_plays_with_no_network_and_takes_up_a_newer_site(
    browser, root, tmp_path, monkeypatch
):
    """One visitor does it all, since each start of Python takes seconds."""
    folder, errors = shutil.copytree(root / PATH, tmp_path / PATH), []
    with file_server(tmp_path, modern=False) as server:
        page = phone(browser, f"{server.url}/{PATH}/", 320)
        context = page.context
        context.on("weberror", lambda error: errors.append(error.error))
        saved(page)
        assert all(path.startswith("/a%20course/games/") for path in server.requests)
        [first] = page.evaluate("caches.keys()")
        (folder / "notes.txt").write_text("mine")
        assert page.evaluate("fetch('notes.txt').then((reply) => reply.text())") == "mine"

        with disconnected(context, folder):
            open_every_game_and_screen(page)
            page = finish_and_review_in_a_new_tab(page)

        # Its runtime comes from a second server, which stands for the CDN.
        with file_server(RUNTIME) as cdn:
            write_newer_site(folder, cdn, monkeypatch)
            page.add_init_script("if (!sessionStorage.python) Worker = class { postMessage() {} }")
            page.reload()  # with no Python, which the update does not need
            expect(page).to_have_title("Newer", timeout=PYTHON_MS)
        with disconnected(context, folder):
            page.evaluate("sessionStorage.python = true")
            page.reload()
            live(page)
            expect(page).to_have_title("Newer")
            expect(moves(page)).to_have_count(2)
    [second] = page.evaluate("caches.keys()")
    assert second != first and errors == []
    context.close()


def open_every_game_and_screen(page):
    assert violations(page) == []
    expect(button(page, "Play a friend").or_(button(page, "My games"))).to_have_count(0)
    for game in "Breakthrough", "Othello", "Connect Four":
        tap(page, game, "Play the computer")
        expect(page.locator(".bw-board").get_by_text(game, exact=True)).to_be_visible()
        if game == "Connect Four":
            square(page, "d1").tap()
            expect(moves(page)).to_have_count(2)
        page.go_back()

    tap(page, "Oustwit", "Puzzles")
    expect(page.locator(".bw-lesson .bw-grid")).to_be_in_viewport(ratio=1)
    tap(page, "Menu", "Pass and play")
    expect(page.get_by_label("Who plays Blue")).not_to_contain_text(re.compile("Perfect|Hard|6"))
    expect(button(page, "Online")).to_have_count(0)
    page.get_by_label("Who plays Red").select_option(label="Perfect AI")
    expect(page.get_by_text("follows a proof that Red wins")).to_be_visible()
    assert page.locator(".bw-grid").bounding_box()["width"] >= 320 - 12
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    for name, screen in ("Inspect", ".bwi"), ("Analyse", ".bw-analysis"), ("Set up", ".bw-setup"):
        tap(page, name)
        expect(page.locator(screen)).to_be_visible()
    tap(page, "Menu", "Learn")
    square(page, "c3").tap()
    expect(page.get_by_text("1 of 16 solved")).to_be_visible()


def finish_and_review_in_a_new_tab(page):
    tap(page, "Menu", "Tic-tac-toe", "Pass and play")
    for count, name in enumerate(["a1", "b2", "a2", "c2"], 1):
        square(page, name).tap()
        expect(moves(page)).to_have_count(count)
    address, context = page.url, page.context
    page.close()
    page = context.new_page()
    page.goto(f"{address}index.html?from=home")
    square(page, "a3").tap()  # before Python has loaded
    live(page)
    tap(page, "Review")
    expect(button(page, "Turning point: 2… c2")).to_be_visible(timeout=PYTHON_MS)
    page.go_back()
    tap(page, "Oustwit", "Learn")
    expect(page.get_by_text("1 of 16 solved")).to_be_visible()
    tap(page, "Menu", "Connect Four", "Play the computer")
    expect(moves(page)).to_have_count(2)
    return page


def write_newer_site(folder, cdn, monkeypatch):
    def open_to_all(self, end_headers=Files.end_headers):
        self.send_header("Access-Control-Allow-Origin", "*")
        end_headers(self)

    newer = assets._own_files() | {"new.txt": b"of a later release"}
    monkeypatch.setattr(Files, "end_headers", open_to_all)
    monkeypatch.setattr(assets, "CDN", f"{cdn.url}/")
    monkeypatch.setattr(assets, "_own_files", lambda: newer)
    monkeypatch.setattr(build, "TITLE", "Newer")
    build.write_site(folder)
