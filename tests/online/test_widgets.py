"""The room panel, through the requests that its page sends."""

import sys

import pytest

import boardwidget as bw
from boardwidget.examples import Breakthrough, ConnectFour, Othello
from boardwidget.presenters.room.presenter import RoomPresenter
from tests.online.rig import until

pytestmark = pytest.mark.slow


def enter(board, how, id="", side=""):
    board._presenter.open_panel("online")
    return board._presenter.panels["online"]._on_enter(how, id, " ", "", "", side)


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
    assert enter(board, "join", id)["sides"] == ("red", "blue")
    enter(board, "join", id, "blue")
    assert (board.game, board.room.side) == (bw.Oustwit(), "blue")


def test_a_seat_moves_to_the_board_that_joined_last(pair):
    host, guest = pair
    enter(other := bw.Board(), "join", host.room.id, "blue")
    assert (guest.room, other.room.side) == (None, "blue")
    host._table.authority.catch_up()
    assert host.room.away == ()


def test_an_offer_opens_a_closed_panel(pair):
    host, guest = pair
    guest._presenter.set_panel("online", None)
    host.play("c3")
    assert "online" not in guest._presenter.panels
    host.undo()
    panel = until(lambda: guest._presenter.panels.get("online"))
    assert panel.view()["room"]["offer"] == {"what": "undo", "side": "red", "mine": False}


def test_in_a_browser_kernel_the_panel_says_why_not(monkeypatch):
    board = bw.Board()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "emscripten")
        view = RoomPresenter(board._table).view()
    assert "cannot work in JupyterLite" in view["lobby"]["impossible"]


def test_joining_your_own_room_by_the_button_does_not_take_the_guests_seat():
    host = bw.host("oustwit")
    id = host.room.id
    if question := enter(again := bw.Board("oustwit"), "join", id):
        assert "red" in question["sides"]
        enter(again, "join", id, "red")
    assert again.room.names == {"red": "host", "blue": None}


def test_a_pause_keeps_the_rooms_note():
    host = bw.host("oustwit")
    host.play("c3")
    waiting = until(lambda: host._view["note"])
    host.attach("red", "easy")
    host.pause()
    assert "Waiting" in waiting and host._presenter.view()["note"] == waiting


def test_the_revision_grows_into_a_room_and_out_of_it():
    board, revisions = bw.Board("oustwit"), []
    board._table.subscribe(lambda now: revisions.append(now.revision))
    board.play("c3")
    enter(board, "host")
    id = board.room.id
    board.play("d4")
    panel = board._presenter.panels["online"]
    panel._on_leave()
    assert revisions == sorted(revisions) and len(set(revisions)) >= 4
    assert board.room is None and panel.view()["lobby"]["left"] == id


def test_a_second_accept_is_no_error(pair):
    host, guest = pair
    host.play("c3")
    host.undo()
    for _ in range(2):
        guest._presenter.panels["online"]._on_answer(True)
    assert guest.moves == () and guest._presenter.view()["note"] == ""


def test_a_rematch_closes_the_review_of_the_match_before(pair):
    host, guest = pair
    host.play("c3")
    guest.resign()
    host._presenter.open_panel("review")
    for board in pair:
        board.room.rematch()
    until(lambda: "review" not in host._presenter.panels)


def test_analysis_is_off_for_a_seated_player_until_the_end(pair):
    host, guest = pair
    host.play("c3")
    with pytest.raises(ValueError, match="off"):
        bw.analysis(host)
    bw.analysis(bw.watch(host.room.id), live=False).close()
    guest.resign()
    bw.analysis(host, live=False).close()


@pytest.mark.parametrize("game", [ConnectFour(), Othello(), Breakthrough()], ids=repr)
def test_the_example_games_play_in_a_room(game, world):
    host, guest = world.kernel(), world.kernel()
    id = host(f"board = bw.host({game.name!r}); board.room.id")
    guest(f"board = bw.join({id!r})")
    match = bw.Match.from_moves(game)
    for _ in range(6):
        mover = host if match.state.turn == game.sides[0] else guest
        match = match.play(match.state.legal_moves()[-1])
        mover(f"board.play({match.moves[-1]!r})")
    for kernel in host, guest:
        kernel.until(f"board.moves == {match.moves!r}")
    assert guest("bw.matches()[0].moves") == match.moves
