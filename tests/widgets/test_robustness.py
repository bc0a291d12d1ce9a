"""Errors, interruptions and floods, each of which a board must outlast."""

import random
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress

import pytest

import boardwidget as bw
from boardwidget.play.throttle import Rate
from boardwidget.widgets import base
from tests.widgets.page import ask, eventually

TRAITS = ("moves", "plies", "ply")


@pytest.fixture
def board():
    with closing(bw.Board("tictactoe")) as board:
        yield board


@pytest.mark.parametrize("failing", TRAITS)
def test_an_observer_that_raises_stops_no_other(board, failing):
    heard = []
    board.observe(lambda change: 1 / 0, failing)
    board.observe(lambda change: heard.append(change.name), list(TRAITS))
    with pytest.raises(ZeroDivisionError):
        board.play("a1")
    assert sorted(heard) == sorted(TRAITS) and board.moves == ("a1",)
    assert "ZeroDivisionError" in ask(board, "play", revision=1, move="b2")["error"]


@pytest.mark.slow
def test_a_script_does_not_wait_for_a_search_to_end():
    script = """if True:
        import threading, boardwidget as bw
        board = bw.Board(bw.Oustwit(double_win="draw"), (bw.AI("hard", seconds=3000), "human"))
        board._table.wait(until=lambda now: now.pondering and now.pondering.nodes > 10_000)
    """
    subprocess.run([sys.executable, "-c", script], check=True, timeout=200)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs an interval timer")
@pytest.mark.timeout(method="thread")
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_ctrl_c_never_freezes_a_board(board):
    chance, heard, armed = random.Random(0), [], []

    def interrupt(*_):
        if armed:
            raise KeyboardInterrupt

    board.observe(lambda change: heard.append(change.new), "moves")
    usual = signal.signal(signal.SIGALRM, interrupt)
    try:
        for _ in range(400):
            with suppress(KeyboardInterrupt):
                try:
                    armed.append(True)
                    signal.setitimer(signal.ITIMER_REAL, chance.uniform(1e-5, 2e-3))
                    for _ in range(100):
                        board.play("a1")
                        board.undo()
                finally:
                    armed.clear()
            board.restart()
            board.play("b2")
            assert heard[-1] == ("b2",)
            board.undo()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
    board.play("c3")
    eventually(lambda: board._view["moves"] == ["c3"])


def test_a_move_that_cannot_be_submitted_shows_its_error(board, monkeypatch):
    def fail(move):
        raise OSError("The cable is out.")

    monkeypatch.setattr(board._table.authority, "move", fail)
    board.attach("x", "easy")
    with pytest.raises(OSError, match="cable"):
        board.wait(60)
    eventually(lambda: "cable" in str(board._view["error"]) and not board._view["thinking"])


def test_a_hint_that_fails_blames_nobody(board, monkeypatch):
    monkeypatch.setattr(bw.AI, "search", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        board.hint()
    view = board._presenter.view()
    assert view["note"].startswith("The hint failed. ZeroDivisionError") and not view["error"]
    board.play("a1")


def test_dozens_of_boards_share_one_budget_of_messages(monkeypatch):
    monkeypatch.setattr(base, "KERNEL_RATE", rate := Rate(per_second=100, burst=50))
    sent, began = [], time.monotonic()
    with ExitStack() as stack:
        boards = [stack.enter_context(closing(bw.Board())) for _ in range(30)]
        for each in boards:
            each.observe(sent.append, "_view")
        for each in boards * 10:
            each.play("a1")
            each.undo()
        for each in boards:
            each.play("b2")
        eventually(lambda: all(each._view["moves"] == ["b2"] for each in boards))
    assert len(sent) <= rate.burst + rate.per_second * (time.monotonic() - began) + 1


@pytest.mark.parametrize("pace", [float("inf"), float("nan"), 1e12, "1"])
def test_a_pace_out_of_range_is_named(board, pace):
    with pytest.raises(ValueError, match="pace takes"):
        board.pace = pace


@pytest.mark.parametrize("timeout", [1e12, float("inf")])
def test_any_timeout_will_do(board, timeout):
    ready = threading.Event()
    board.attach("x", lambda state: ready.wait(60) and "a1")
    threading.Timer(0.01, ready.set).start()
    board.wait(timeout)
    assert board.moves == ("a1",)
