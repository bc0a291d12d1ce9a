"""An online board from a cell, with both seats in one kernel."""

import random
import threading
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

import boardwidget as bw
from boardwidget.online.protocol import messages
from boardwidget.online.server import referee
from tests.online.rig import TIMEOUT, quiet_move, until

pytestmark = pytest.mark.slow


def test_both_boards_are_up_to_date_when_a_call_returns(pair):
    host, guest = pair
    assert host.room.names == {"red": "host", "blue": "guest"}
    host.play("c3")
    assert guest.moves == ("c3",)
    host.undo()
    assert guest.room.offer == ("red", "undo")
    guest.room.accept()
    assert host.moves == ()


def test_nothing_that_a_notebook_stores_holds_the_id(pair):
    def shown(board):
        return (
            repr(board),
            str(board),
            repr(board.room),
            board._presenter.picture(),
            repr(bw.matches()),
        )

    assert shown(pair[0]) == shown(bw.join(bw.host("oustwit").room.id))


def test_a_room_keeps_the_options_the_position_and_the_move_limit():
    start = bw.Oustwit(size=5, double_win="draw").position("a1", "e5", turn="blue")
    host = bw.host(start, move_limit=1)
    guest = bw.join(host.room.id)
    guest.play("c3")
    assert host.match.states[0] == start
    assert host.outcome == bw.Outcome(None, "move limit")


def test_help_is_off_for_a_seated_person_until_the_end(pair):
    host, _ = pair
    watcher = bw.watch(host.room.id)
    assert not {"hint", "inspect", "setup", "restart"} & {*host._view["can"]}
    assert watcher._view["can"] == ["analyse", "inspect", "online"]
    for call in (host.hint, host.inspect):
        with pytest.raises(ValueError, match="off"):
            call()
    host.resign()
    until(lambda: "inspect" in host._view["can"])


def test_you_act_only_for_your_own_side(pair):
    host, _ = pair
    for call in (lambda: host.attach("blue", "easy"), lambda: host.resign("blue")):
        with pytest.raises(bw.OnlineError, match="only for your own side"):
            call()
    with pytest.raises(bw.OnlineError, match="no move to undo"):
        host.undo()
    with pytest.raises(bw.OnlineError, match="before a rematch"):
        host.restart()
    with pytest.raises(bw.OnlineError, match="Nobody has asked"):
        host.room.accept()


def test_a_move_withdraws_an_offer(pair):
    host, guest = pair
    host.play("c3")
    host.undo()
    guest.play("e5")
    assert host.room.offer is None
    with pytest.raises(bw.OnlineError):
        guest.room.accept()
    assert host.moves == ("c3", "e5")


def test_a_program_keeps_its_seat_and_its_searches(pair):
    host, guest = pair
    guest.pace = 0
    guest.attach("blue", bw.AlphaBeta(depth=1))
    assert "(program: " in host.room.names["blue"]
    host.play("c3")
    host.wait(TIMEOUT)
    until(lambda: 1 in guest.searches)
    assert guest.searches[1].move == host.moves[1]
    assert host.searches == {}
    host.resign()
    host.restart()
    guest.restart()
    host.wait(TIMEOUT)
    assert (len(host.moves), guest.room.side) == (1, "red")
    guest.attach("red", "human")
    assert host.room.names["red"] == "guest"
    assert "(program: " in bw.matches()[1].players[1]


def test_a_resumed_seat_is_a_person_again(pair):
    host, guest = pair
    guest.attach("blue", "easy")
    guest.close()
    bw.join(host.room.id)
    assert host.room.names["blue"] == "guest"


def test_a_failing_bot_leaves_the_match_waiting(pair):
    host, guest = pair
    host.attach("red", lambda state: "z9")
    with pytest.raises(bw.IllegalMove):
        host.wait(TIMEOUT)
    host.attach("red", "human")
    host.play("c3")
    assert guest.moves == ("c3",)


def test_an_observer_may_play_and_wait(pair):
    host, guest = pair
    done = threading.Event()

    def reply(change):
        if change.new == ("c3",):
            guest.play("e5")
            guest.wait(TIMEOUT)
            done.set()

    guest.observe(reply, "moves")
    host.play("c3")
    host.wait(TIMEOUT)
    host.play("a1")
    assert done.wait(TIMEOUT)
    assert guest.moves == ("c3", "e5", "a1")


def test_a_double_click_plays_once(pair):
    host, _ = pair
    revision = host._view["revision"]
    for _ in range(3):
        host._presenter._on_play(revision, "c3")
    host._table.authority.catch_up()
    until(lambda: host.moves == ("c3",) and not host._table.snapshot.note)


def test_a_program_does_not_move_until_the_room_knows_of_it(pair, monkeypatch):
    host, _ = pair
    answer = Future()
    monkeypatch.setattr(host._table.authority.link, "request", lambda type, **fields: answer)
    with ThreadPoolExecutor(1) as pool:
        attaching = pool.submit(host.attach, "red", "easy")
        until(lambda: not host._table.snapshot.people)
        thinking = host._table.snapshot.thinking
        answer.set_exception(bw.OnlineError("No."))
    assert not thinking and str(attaching.exception()) == "No."
    assert host._table.snapshot.people == ("red",) and host.moves == ()


def test_a_refusal_reaches_the_click_and_the_bot(pair, monkeypatch):
    host, guest = pair
    monkeypatch.setattr(referee, "MAX_ENTRIES", len(host._table.authority.link._log))
    with pytest.raises(bw.OnlineError, match="reached its limit"):
        host.attach("red", "easy")
    until(lambda: host._table.snapshot.people == ("red",))
    monkeypatch.setattr(referee, "MAX_ENTRIES", referee.MAX_ENTRIES + 1)
    host.attach("red", "easy")
    with pytest.raises(bw.OnlineError, match="reached its limit"):
        host.wait(TIMEOUT)
    monkeypatch.setattr(referee, "MAX_ENTRIES", referee.MAX_ENTRIES + 1)
    host.resume()
    guest.wait(TIMEOUT)
    guest._presenter._on_play(guest._view["revision"], guest.state.legal_moves()[0])
    until(lambda: "Your move was refused. This room has reached" in guest._view["note"])
    guest.resign()
    assert host.outcome.winner == "red"


def test_a_long_log_arrives_in_pages():
    host, chance = bw.host(), random.Random(0)
    boards = host, bw.join(host.room.id)
    for ply in range(messages.PAGE + 10):
        boards[ply % 2].play(quiet_move(host.state, chance))
    assert bw.watch(host.room.id).moves == host.moves


def test_closing_leaves_no_thread_behind():
    before = set(threading.enumerate())
    host = bw.host()
    boards = [host, bw.join(host.room.id), bw.watch(host.room.id)]
    host.play("a1")
    for board in boards:
        board.close()
    until(lambda: set(threading.enumerate()) <= before)
    with pytest.raises(ValueError, match="closed"):
        host.play("b1")
