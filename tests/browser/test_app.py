"""`boardwidget app`, as its visitors meet it."""

import json
import re
import uuid
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from boardwidget.cli import main
from tests.browser.app import TOKEN, phone, processes, shared_app, tap
from tests.browser.firefox import firefox
from tests.browser.lab import TIMEOUT, serving, square, violations
from tests.online.rig import until

PYTHON = re.compile(r"bw\.|\bcell\b|kernel|Python", re.I)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="module")
def link(folder):
    with shared_app(folder) as link:
        yield link


@pytest.fixture
def visit(browser):
    with ExitStack() as stack:

        def visit(link, width=390):
            page = phone(browser, link, width)
            stack.callback(page.context.close)
            return page

        yield visit


def moves(page):
    return page.locator(".bw-moves [role=option]")


def kernel_id(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


def lose_kernel(page):
    """As when a phone sleeps for longer than its kernel is kept. It then wakes."""
    lost = kernel_id(page)
    status = page.evaluate(
        """async (id) => {
          const headers = { Authorization: `token %s` };
          return (await fetch(`/api/kernels/${id}`, { method: "DELETE", headers })).status;
        }""".replace("%s", TOKEN),
        lost,
    )
    assert status == 204
    with page.expect_event("load"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert kernel_id(page) != lost


@pytest.mark.parametrize("width", [320, 390])
def test_a_game_fills_a_phone_and_outlasts_a_reload_and_a_sleep(visit, link, width):
    page = visit(link, width)
    expect(page.get_by_role("button", name="Learn")).to_be_visible()
    assert violations(page) == [] and TOKEN not in page.url
    tap(page, "Play the computer")
    square(page, "c3").tap()
    expect(moves(page)).to_have_count(2)
    assert page.locator(".bw-grid").bounding_box()["width"] >= width - 12
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.get_by_label("Who plays Blue").bounding_box()["width"] > 70
    expect(page.get_by_role("button", name="Menu")).to_be_in_viewport()
    played = moves(page).all_inner_texts()

    page.reload()
    expect(moves(page)).to_have_text(played)
    lose_kernel(page)
    expect(moves(page)).to_have_text(played)
    page.locator("[data-legal]").first.tap()
    expect(moves(page)).to_have_count(4)
    tap(page, "Set up")
    expect(page.get_by_role("button", name="Play from here")).to_be_visible()
    assert not PYTHON.search(page.locator("#rendered_cells").inner_text())


def test_a_friend_plays_from_the_link_and_keeps_their_seat(visit, link):
    host = visit(link)
    tap(host, "Play a friend")
    host.get_by_label("Your name").fill("Ann")
    tap(host, "Invite a friend")
    expect(host.get_by_role("img", name=re.compile("QR", re.I))).to_be_visible()
    guest = visit(host.locator("input[readonly]").first.input_value(), 320)
    guest.get_by_label("Your name").fill("Bo <b>")
    tap(guest, "Play")
    expect(host.get_by_text("Bo <b>").first).to_be_visible()
    square(host, "c3").tap()
    expect(moves(guest)).to_have_count(1)

    host.reload()
    lose_kernel(guest)
    expect(square(guest, "e5")).to_have_attribute("data-legal", "true")
    square(guest, "e5").tap()
    expect(moves(host)).to_have_text(["c3", "e5"])
    expect(square(host, "a1")).to_have_attribute("data-legal", "true")
    assert violations(host) == []


def test_each_visitor_has_their_own_games_and_progress(visit, link):
    first, second = visit(link), visit(link)
    tap(first, "Pass and play")
    square(first, "a1").tap()
    expect(moves(first)).to_have_count(1)
    tap(first, "Menu", "Learn")
    square(first.locator(".bw-lesson"), "c3").tap()
    expect(first.get_by_text("1 of 16 solved")).to_be_visible()
    lose_kernel(first)
    expect(first.get_by_text("1 of 16 solved")).to_be_visible()
    tap(first, "Menu", "My games")
    expect(first.get_by_role("button", name="Resume")).to_have_count(1)

    tap(second, "Learn")
    expect(second.get_by_text("0 of 16 solved")).to_be_visible()
    tap(second, "Menu", "My games")
    expect(second.locator(".bw-matches")).to_be_visible()
    expect(second.get_by_role("button", name="Resume")).to_have_count(0)


def test_nobody_gets_in_without_the_token(visit, link):
    for query in ("", "?token=wrong"):
        page = visit(link.partition("?")[0] + query)
        expect(page.get_by_role("heading")).to_have_text("You need the link")


def test_a_visitor_can_neither_run_code_nor_read_files(visit, link, folder):
    page, (base, _, query) = visit(f"{link}&room=1234');open('x','w"), link.partition("/?")
    expect(page.get_by_role("button", name="Learn")).to_be_visible()
    for path in ("app.ipynb", "voila/files/app.ipynb", "voila/files/server.py", "api/contents"):
        assert page.request.get(f"{base}/{path}?{query}").status in (403, 404)
    assert page.request.post(f"{base}/api/kernels?{query}").status >= 400

    def message(kind, **content):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
        parts = {"parent_header": {}, "metadata": {}, "content": content, "channel": "shell"}
        return json.dumps({"header": header, **parts})

    channels = f"{base.replace('http', 'ws')}/api/kernels/{kernel_id(page)}/channels?{query}"
    with connect(channels, proxy=None) as socket:
        socket.send(
            message("execute_request", code=f"open({str(folder / 'x')!r}, 'w')", silent=False)
        )
        socket.send(message("kernel_info_request"))  # answered in turn, so after the other
        while json.loads(socket.recv(TIMEOUT))["msg_type"] != "kernel_info_reply":
            pass
    assert not list(folder.rglob("x"))


def test_past_the_limit_a_page_says_so_until_a_kernel_is_freed(visit, tmp_path):
    with shared_app(tmp_path, "--max-visitors=1") as link:
        first = visit(link)
        tap(first, "Pass and play")
        square(first, "a1").tap()
        key = kernel_id(first)
        [kernel] = [each for each in processes(tmp_path) if key in " ".join(each.cmdline())]
        second = visit(link)
        expect(second.get_by_role("heading")).to_have_text("The app is full")
        first.close()
        until(lambda: not kernel.is_running())
        expect(second.get_by_role("button", name="Learn")).to_be_visible()


def test_unshared_it_needs_no_token_and_takes_voilas_options(visit, tmp_path):
    options = ["--no-browser", "--Voila.ip=127.0.0.1", "--port={port}"]
    with serving(tmp_path, "boardwidget", "app", "--", *options) as url:
        page = visit(url)
        tap(page, "Pass and play", "Inspect")
        expect(page.locator(".bwi")).to_be_visible()


def test_an_address_that_others_could_reach_needs_share(capsys):
    assert main(["app", "--address=0.0.0.0"]) == 1
    assert "Add --share" in capsys.readouterr().err


@pytest.mark.parametrize("width", [320, 390])
def test_firefox_by_touch(link, tmp_path, width):
    two_moves = "document.querySelectorAll('.bw-moves [role=option]').length === 2"
    with firefox(tmp_path / "profile") as tab:
        tab.goto(link, width)
        tab.tap("button", "Play the computer")
        tab.tap("[data-square=c3][data-legal]")
        tab.until(two_moves)
        assert tab.until("document.querySelector('.bw-grid').offsetWidth") >= width - 30
        tab.goto(link, width)
        tab.until(two_moves)
        (tmp_path / "firefox.png").write_bytes(tab.screenshot())


def test_the_page_loads_no_typesetter_and_nothing_from_elsewhere(visit, link):
    page, fetched = visit("about:blank"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(link)
    tap(page, "Play the computer")
    square(page, "c3").tap()
    expect(moves(page)).to_have_count(2)
    assert page.evaluate("typeof MathJax") == "undefined"
    assert all(url.removeprefix("blob:").startswith(link.partition("?")[0]) for url in fetched)
