"""`boardwidget app`, as its visitors meet it."""

import json
import re
import resource
import time
import uuid
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect
from websockets.sync.client import connect

from boardwidget.cli import main
from tests.browser.app import TOKEN, phone, processes, shared_app, tap
from tests.browser.firefox import firefox
from tests.browser.lab import TIMEOUT, serving, square, violations
from tests.online.network import Forwarder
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
    """What leaving for 30 s comes to, without the wait: the kernel is freed, and the page wakes."""
    lost = kernel_id(page)
    status = page.evaluate(
        """async (id) => {
          const headers = { Authorization: `token %s` };
          return (await fetch(`/api/kernels/${id}`, { method: "DELETE", headers })).status;
        }""".replace("%s", TOKEN),
        lost,
    )
    assert status == 204
    until(lambda: has_reloaded(page, lost))


def has_reloaded(page, lost):
    with suppress(Error):  # it is between two documents
        return kernel_id(page) != lost and page.locator(".bw-app").is_visible()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def invite(host, name="Ann"):
    """Gives the room's link."""
    tap(host, "Play a friend")
    host.get_by_label("Your name").fill(name)
    host.keyboard.press("Enter")
    expect(host.get_by_role("img", name=re.compile("QR", re.I))).to_be_visible()
    return host.get_by_label("Invitation").input_value()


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


def test_a_friend_plays_from_the_link_whenever_either_phone_sleeps(visit, link):
    host = visit(link)
    room = invite(host)
    lose_kernel(host)
    expect(host.get_by_label("Invitation")).to_have_value(room)
    guest = visit(room, 320)
    guest.get_by_label("Your name").fill("Bo <b>")
    tap(guest, "Play")
    tap(host, "Free the seat")
    expect(guest.get_by_text("The host freed your seat")).to_be_visible()
    lose_kernel(guest)
    expect(guest.get_by_text("has freed your seat")).to_be_visible()
    expect(host.get_by_text("free seat")).to_be_visible()

    guest.goto(room)
    expect(guest.get_by_text("You are invited")).to_be_visible()
    lose_kernel(guest)
    expect(guest.get_by_label("Your name")).to_have_value("Bo <b>")
    guest.get_by_label("Your name").press("Enter")
    expect(host.get_by_text("Bo <b>").first).to_be_visible()
    square(host, "c3").tap()
    expect(moves(guest)).to_have_count(1)
    host.reload()
    lose_kernel(guest)
    expect(square(guest, "e5")).to_have_attribute("data-legal", "true")
    expect(guest.locator(".bw-table")).to_be_in_viewport(ratio=1)
    square(guest, "e5").tap()
    expect(moves(host)).to_have_text(["c3", "e5"])
    assert violations(host) == []

    tap(host, "Undo")
    for end in button(guest, "Menu"), guest.locator(".bw-side"):
        end.evaluate("element => element.scrollIntoView()")
        expect(button(guest, "Accept")).to_be_in_viewport(ratio=1)
    tap(guest, "Accept")
    expect(moves(host)).to_have_count(0)

    third = visit(room)
    tap(third, "Play")
    expect(third.get_by_text("is full, with Ann and Bo <b>.")).not_to_contain_text("Watch")


def test_every_screen_comes_back_and_the_browsers_back_leads_to_the_menu(visit, link):
    page = visit(link, 320)

    def comes_back(*shown):
        for each in shown:
            expect(each).to_be_visible()
        lose_kernel(page)
        for each in shown:
            expect(each).to_be_visible()

    tap(page, "Connect Four", "Play a friend")
    page.get_by_label("four digits").fill("12")
    tap(page, "Join")
    expect(page.get_by_text("There is no room 0012")).not_to_contain_text("ws:")
    comes_back(button(page, "Invite a friend"))
    page.go_back()
    comes_back(page.get_by_role("button", name="Connect Four", pressed=True))

    tap(page, "Pass and play")
    square(page, "d1").tap()
    page.get_by_label("Who plays Yellow").select_option(label="Level 3")
    comes_back(moves(page).nth(1), page.locator("select:has(:checked:text-is('Level 3'))").last)
    page.go_back()
    tap(page, "My games", "Resume")
    page.locator("[data-legal]").first.tap()
    comes_back(moves(page).nth(3))

    tap(page, "Menu", "Oustwit", "Puzzles")
    expect(page.locator(".bw-lesson .bw-grid")).to_be_in_viewport(ratio=1)
    comes_back(page.locator(".bw-lesson"))
    page.go_back()
    expect(button(page, "Continue")).to_be_visible()


def test_half_a_minute_without_a_network_and_half_a_minute_of_doing_nothing(visit, link, folder):
    """The one test in real time. The guest's network drops on the host's turn."""
    with closing(Forwarder("tcp", urlsplit(link).port)) as network:
        host, closed = visit("about:blank"), []
        host.on("websocket", lambda socket: socket.on("close", closed.append))
        host.goto(link)
        began, room = time.monotonic(), invite(host)
        guest = visit(room.replace(urlsplit(link).netloc, network.address))
        tap(guest, "Play")
        expect(guest.get_by_text("Waiting for Red")).to_be_visible()
        network.silent = True
        square(host, "c3").tap()
        expect(guest.get_by_text("The connection is lost")).not_to_contain_text("saved")
        expect(guest.get_by_text("The connection is lost")).to_be_visible()
        host.wait_for_timeout(1000 * max(0, began + 32 - time.monotonic()))
        network.silent = False
        expect(guest.get_by_text("Your turn")).to_be_visible()
        square(guest, "e5").tap()
        expect(moves(host)).to_have_text(["c3", "e5"])
        assert closed == []
    assert (folder / ".private/server.log").read_text().endswith("Ctrl-C stops the app.\n")


def test_few_open_files_and_a_restart_with_the_same_token(visit, tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))  # as on macOS
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        link = stack.enter_context(shared_app(tmp_path))
        assert processes(tmp_path)[0].rlimit(resource.RLIMIT_NOFILE)[0] >= 1024
        page = visit(link)
        room, lost = invite(page), kernel_id(page)
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    with shared_app(tmp_path, port=urlsplit(link).port):
        until(lambda: has_reloaded(page, lost))
        expect(page.get_by_label("Invitation")).to_have_value(room)
    assert (tmp_path / ".private/server.log").read_text().endswith("Ctrl-C stops the app.\n")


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
