"""The room panel and the match list, through the requests that their pages send."""

import sys

import pytest

import boardwidget as bw
from boardwidget.widgets.matches import widget as matches
from boardwidget.widgets.room.widget import RoomPanel
from tests.online.rig import until


def enter(board, how, id="", side=""):
    board._open_panel("online")
    return board._panels["online"]._on_enter(how, id, " ", "", "", side)


def test_a_board_hosts_its_own_start_and_keeps_its_observers():
    start, heard = bw.Oustwit(size=5).position("a1", "e5"), []
    board = bw.Board(start)
    board.observe(lambda change: heard.append(change.new), "moves")
    enter(board, "host")
    id = board.room.id
    enter(board, "host")  # a double click
    board.play("c3")
    until(lambda: heard == [("c3",)])
    assert (board.room.id, bw.watch(id).match.states[0]) == (id, start)


def test_the_panel_asks_for_the_side_when_both_are_yours(make_world, monkeypatch):
    world = make_world("local")
    *_, id = world.pair()
    world.close()
    monkeypatch.setenv("BOARDWIDGET_HOME", str(world.database.parent))
    board = bw.Board()
    assert enter(board, "join", id) == {"sides": ("red", "blue")}
    enter(board, "join", id, "blue")
    assert (board.game, board.room.side) == (bw.Oustwit(), "blue")


def test_a_seat_moves_to_the_board_that_joined_last(pair):
    host, guest = pair
    enter(other := bw.Board(), "join", host.room.id)
    assert (guest.room, other.room.side) == (None, "blue")
    host._table.catch_up()
    assert host.room.away == ()


def test_an_offer_opens_a_closed_panel(pair):
    host, guest = pair
    guest._close_panel("online")
    host.play("c3")
    assert "online" not in guest._panels
    host.undo()
    panel = until(lambda: guest._panels.get("online"))
    assert panel._view["room"]["offer"] == {"what": "undo", "side": "red", "mine": False}


def test_in_a_browser_kernel_the_panel_says_why_not(monkeypatch):
    board = bw.Board()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "emscripten")
        panel = RoomPanel(board)
    assert "cannot work in JupyterLite" in panel._view["lobby"]["impossible"]


def test_the_list_pages_resumes_replays_and_reviews(pair, monkeypatch):
    monkeypatch.setattr(matches, "PAGE", 1)
    host, guest = pair
    host.play("c3")
    guest.resign()
    left = bw.host()
    left.play("a1")
    left.close()
    widget = bw.matches()._display_()
    widget._on_turn(9)
    assert [row["status"] for row in widget._view["rows"]] == ["Red wins: Blue forfeited."]

    widget._on_open(0, "resume")
    assert (widget._shown.room.side, widget._shown.moves) == ("x", ("a1",))
    widget._on_open(1, "replay")
    assert (widget._shown.match, widget._shown.ply) == (host.match, 0)
    widget._on_open(1, "review")
    assert type(widget._shown).__name__ == "Review"
    with pytest.raises(ValueError, match="not in this list"):
        widget._on_export(-1)
    widget.close()
