"""The list of saved games, through the requests that its page sends."""

import re
import sqlite3
from contextlib import ExitStack, closing

import pytest

import boardwidget as bw
from boardwidget.home import home
from boardwidget.presenters.matches import view
from boardwidget.presenters.matches.presenter import MatchesPresenter
from tests.online.rig import running, until
from tests.storage.play import X_WINS, click, clicked_out
from tests.widgets.page import ask


@pytest.fixture
def show():
    with ExitStack() as stack:
        yield lambda matches: stack.enter_context(closing(MatchesPresenter(matches)))


def items(screen, field):
    return [item[field] for item in screen.view()["items"]]


def press(screen, how, index=0, token="", side=""):
    """What the list then shows, or else its question."""
    question = screen._on_open(items(screen, "key")[index], how, token, side)
    shown = question or screen.panels["shown"]
    return bw.Board._of(shown) if getattr(shown, "bundle", "") == "board" else shown


def test_it_pages_filters_replays_reviews_and_exports(show, monkeypatch):
    monkeypatch.setattr(view, "PAGE", 2)
    match = click(bw.Board(), X_WINS).match
    clicked_out("oustwit", ("human", 1))
    click(bw.Board(names=("<b>", None)), "a1")
    screen = show(bw.matches())
    assert items(screen, "title") == ["<b> v Human", "You v Level 1"]
    screen._on_turn(9)
    assert items(screen, "title") == ["Pass and play"]

    replay = press(screen, "replay")
    assert (replay.match, replay.ply) == (match, 0)
    assert (press(screen, "review").bundle, replay.comm) == ("review", None)
    assert '"a3"' in screen._on_export(items(screen, "key")[0])["text"]
    with pytest.raises(ValueError, match="not in this list"):
        screen._on_export("other")

    screen._on_filter("Oustwit", "Level 1", "lost")
    assert items(screen, "result") == ["lost"]
    with pytest.raises(ValueError, match="result takes"):
        screen._on_filter("", "", "junk")
    assert screen.view()["record"] == [
        {"game": "Oustwit", "level": "Level 1", "won": 0, "drawn": 0, "lost": 1}
    ]


def test_it_stays_current_and_a_slice_keeps_to_its_games(show):
    click(bw.Board(), "a1 b1").close()
    whole, part = show(bw.matches()), show(bw.matches()[:1])
    click(bw.Board("oustwit"), "c3")
    until(lambda: whole.view()["total"] == 2)
    click(press(whole, "resume", 1), "a2 b2 a3")
    until(lambda: [item["plies"] for item in whole.view()["items"]] == [5, 1])
    until(lambda: [item["result"] for item in part.view()["items"]] == ["finished"])


def test_a_cells_board_is_shown_but_never_closed(show):
    board = click(bw.Board(), "a1")
    screen = show(bw.matches())
    assert press(screen, "resume") is press(screen, "resume") is board
    screen._on_hide()
    assert (screen.panels, click(board, "b1").plies) == ({}, 2)


def test_nobody_stays_in_a_room_unseen(show):
    with closing(bw.host("oustwit")) as host:
        host.play("c3")
    watcher, screen = bw.watch(host.room.id), show(bw.matches())
    board = press(screen, "resume")
    assert press(screen, "resume") is board
    until(lambda: watcher.room.away == ())
    press(screen, "replay")
    until(lambda: watcher.room.away == ("red",))
    assert press(screen, "resume").room.side == "red"


def test_resume_asks_for_the_token_then_for_the_side_then_offers_the_copy(show, tmp_path):
    with running(tmp_path / "relay.sqlite3", token="class") as relay:
        host = bw.host("oustwit", relay.url, token="class")
        guest = bw.join(host.room.id, relay.url, token="class")
        host.play("c3")
        host.close()
        guest.close()
        forget_seats()
        screen = show(bw.matches())
        assert press(screen, "resume")["text"].startswith("This relay needs a token.")
        assert press(screen, "resume", token="x")["text"].startswith("That is not this relay's")
        assert press(screen, "resume", token=" class ")["sides"] == ["red", "blue"]
        assert press(screen, "resume", token="class", side="blue").room.side == "blue"
        assert "class" not in str(screen.view())
        screen._on_hide()
    assert press(screen, "resume")["needs"] == "copy"
    assert click(press(screen, "copy"), "e5").moves == ("c3", "e5")


def forget_seats():
    """As a new kernel has."""
    from boardwidget.online.client.lobby import _joined

    _joined.clear()


def test_practice_shows_a_lesson_or_says_why_not(show):
    screen = show(bw.matches())
    screen._on_practise()
    until(lambda: "no finished game" in screen.view()["note"])
    click(bw.Board(), "b2 a2 a1 b1 c3")
    until(lambda: screen.view()["canPractise"])
    screen._on_practise()
    screen._on_practise()
    assert until(lambda: screen.panels.get("shown")).bundle == "lesson"


def test_a_replay_cannot_be_played_on(show):
    click(bw.Board("tictactoe", ("human", 3)), "b2").close()
    screen = show(bw.matches())
    replay, before = press(screen, "replay"), bw.matches().rows
    assert "Press Resume" in ask(replay, "play", revision=0, move="a1")["error"]
    for change in (replay.undo, replay.restart, replay.resign):
        with pytest.raises(ValueError, match="replay"):
            change()
    assert screen.view()["shown"]["resumable"] and bw.matches().rows == before


def test_deleting_takes_a_game_out_of_the_file_and_undo_puts_it_back(show):
    with closing(bw.host("oustwit", name="Zelda")) as host:
        host.play("c3")
    clicked_out("tictactoe", ("human", 1), names=("Yuri", None)).close()
    rows, games, screen = bw.matches().rows, list(bw.matches()), show(bw.matches())
    press(screen, "replay")
    for row in rows:
        ask(screen, "delete", key=row.key)
    assert (screen.panels, bw.matches().rows, screen.view()["record"]) == ({}, [], [])
    with closing(sqlite3.connect(home() / "matches.sqlite3")) as connection:
        assert not re.search("Zelda|Yuri", "".join(connection.iterdump()))
    for _ in range(3):
        assert "error" not in ask(screen, "undelete")
    assert (bw.matches().rows, list(bw.matches()), screen.view()["deleted"]) == (rows, games, "")
