"""Online play between real kernels in JupyterLab."""

import re

from playwright.sync_api import expect

import boardwidget as bw
from tests.browser.lab import press, square, violations

BOARD = "import boardwidget as bw\nboard = bw.{}\nboard"


def status(scope):
    return scope.locator(".bw-status").first


def move(mover, other, name, side):
    expect(status(mover)).to_have_text(f"{side.title()} to move.")
    square(mover, name).click()
    for each in (mover, other):
        expect(square(each, name)).to_have_attribute("aria-label", f"{name}, {side}")


def test_a_game_between_two_kernels_survives_a_restart(lab):
    first = lab.open(BOARD.format('host("oustwit", name="<img src=x>")'), "bw.matches()")
    host = first.output(0)
    id = host.locator(".bw-room-id").inner_text()
    second = lab.open(BOARD.format(f'join("{id}")'))
    guest = second.output(0)
    expect(guest.locator(".bw-players")).to_contain_text("<img src=x>")
    assert guest.locator("img[src=x]").count() == 0
    move(host, guest, "a1", "red")
    move(guest, host, "f6", "blue")

    second.restart_kernel()
    expect(host).to_contain_text("Blue (guest) is away")
    square(host, "c3").click()
    second.command("notebook:run-all-cells")
    expect(square(guest, "c3")).to_have_attribute("aria-label", "c3, red")
    expect(host).not_to_contain_text("away")

    move(guest, host, "f1", "blue")
    expect(host.locator(".bw-news")).to_contain_text("Your turn.")
    height = host.locator(".bw-room").bounding_box()["height"]
    press(guest, "Undo")
    expect(host.locator(".bw-offer")).to_contain_text("Blue asks to undo")
    assert host.locator(".bw-room").bounding_box()["height"] == height  # the board stays put
    assert violations(first.page) == []
    press(host, "Accept")
    expect(square(guest, "f1")).to_have_attribute("aria-label", "f1, empty")

    first.restart_kernel()
    assert first.python(BOARD.format(f'join("{id}")') + "; print(board.room.side)") == "red"
    move(guest, guest, "a6", "blue")
    first.python("board.play('e3')")
    expect(status(guest)).to_have_text("Blue to move.")
    press(guest, "Resign")
    assert first.python("print(board.outcome)") == "None"
    press(guest, "Yes")
    expect(status(guest)).to_have_text("Red wins: Blue forfeited.")

    first.page.locator(".jp-Cell").nth(1).locator(".cm-content").click()
    first.command("notebook:run-cell")
    saved = first.output(1)
    expect(saved).to_contain_text("Red wins: Blue forfeited.")
    with first.page.expect_download() as download:
        saved.get_by_role("button", name=re.compile("Export|Download")).first.click()
    assert bw.Match.load(download.value.path()).text == "1. a1 f6 2. c3 a6 3. e3"
    press(saved, "Replay")
    expect(status(saved)).to_contain_text("At the start")
    assert violations(first.page, ".bw-matches") == []

    first.command("docmanager:save")
    assert (
        first.python("print(board._table.authority.link.ticket.secret)")
        not in first.path.read_text()
    )


def test_hosting_joining_and_a_rematch_without_code(lab):
    notebook = lab.open(BOARD.format('Board("tictactoe")'), 'bw.Board("oustwit")')
    host, guest = notebook.output(0), notebook.output(1)
    press(host, "Online")
    host.get_by_label("Your name").fill("mine")
    assert violations(notebook.page) == []
    press(host, "Host a room")
    expect(host).to_contain_text("Waiting for an opponent")
    id = host.locator(".bw-room-id").inner_text()

    press(guest, "Online")
    guest.get_by_label("Room ID").fill("12x")
    press(guest, "Join")
    expect(guest).to_contain_text("A room ID is four digits")
    guest.get_by_label("Room ID").fill(f" {id} ")
    guest.get_by_label("Room ID").press("Enter")
    press(guest.locator(".bw-room"), "O")  # both seats could be this kernel's
    press(host, "Free the seat")
    expect(guest).to_contain_text("The host freed your seat")
    press(guest, "Leave")
    press(guest, "Join")
    press(guest.locator(".bw-room"), "O")
    expect(guest.locator(".bw-players")).to_contain_text("you")

    for ply, name in enumerate(["a1", "b1", "a2", "b2"]):
        move(*((guest, host) if ply % 2 else (host, guest)), name, "xo"[ply % 2])
    square(host, "a3").click()
    press(guest, "Rematch")
    press(host, "Accept")
    expect(guest.locator(".bw-players [data-side='x']")).to_contain_text("you")
    move(guest, host, "b2", "x")
    assert notebook.page_errors == []
