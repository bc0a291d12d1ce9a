"""The list of saved games, through the requests that its page sends."""

from contextlib import ExitStack, closing

import pytest

import boardwidget as bw
from boardwidget.presenters.matches import view
from tests.online.rig import running, until
from tests.storage.play import X_WINS, click, clicked_out


@pytest.fixture
def show():
    with ExitStack() as stack:
        yield lambda matches: stack.enter_context(closing(matches._display_()))


def items(widget, field):
    return [item[field] for item in widget._presenter.view()["items"]]


def press(widget, how, index=0, token="", side=""):
    """What the list then shows, or else its question."""
    question = widget._presenter._on_open(items(widget, "key")[index], how, token, side)
    return question or widget._presenter.panels["shown"]


def test_it_pages_filters_replays_reviews_and_exports(show, monkeypatch):
    monkeypatch.setattr(view, "PAGE", 2)
    match = click(bw.Board(), X_WINS).match
    clicked_out("oustwit", ("human", 1))
    click(bw.Board(names=("<b>", None)), "a1")
    widget = show(bw.matches())
    assert items(widget, "title") == ["<b> v Human", "You v Level 1"]
    widget._presenter._on_turn(9)
    assert items(widget, "title") == ["Pass and play"]

    replay = press(widget, "replay")
    assert (replay.match, replay.ply) == (match, 0)
    assert (type(press(widget, "review")).__name__, replay.comm) == ("Review", None)
    assert '"a3"' in widget._presenter._on_export(items(widget, "key")[0])["text"]
    with pytest.raises(ValueError, match="not in this list"):
        widget._presenter._on_export("other")

    widget._presenter._on_filter("Oustwit", "Level 1", "lost")
    assert items(widget, "result") == ["lost"]
    with pytest.raises(ValueError, match="result takes"):
        widget._presenter._on_filter("", "", "junk")
    assert widget._presenter.view()["record"] == [
        {"game": "Oustwit", "level": "Level 1", "won": 0, "drawn": 0, "lost": 1}
    ]


def test_it_stays_current_and_a_slice_keeps_to_its_games(show):
    click(bw.Board(), "a1 b1").close()
    whole, part = show(bw.matches()), show(bw.matches()[:1])
    click(bw.Board("oustwit"), "c3")
    until(lambda: whole._view["total"] == 2)
    click(press(whole, "resume", 1), "a2 b2 a3")
    until(lambda: [item["plies"] for item in whole._view["items"]] == [5, 1])
    until(lambda: [item["result"] for item in part._view["items"]] == ["finished"])


def test_a_cells_board_is_shown_but_never_closed(show):
    board = click(bw.Board(), "a1")
    widget = show(bw.matches())
    assert press(widget, "resume") is press(widget, "resume") is board
    widget._presenter._on_hide()
    assert (widget._presenter.panels, click(board, "b1").plies) == ({}, 2)


def test_nobody_stays_in_a_room_unseen(show):
    with closing(bw.host("oustwit")) as host:
        host.play("c3")
    watcher, widget = bw.watch(host.room.id), show(bw.matches())
    board = press(widget, "resume")
    assert press(widget, "resume") is board
    until(lambda: watcher.room.away == ())
    press(widget, "replay")
    until(lambda: watcher.room.away == ("red",))
    assert press(widget, "resume").room.side == "red"


def test_resume_asks_for_the_token_then_for_the_side_then_offers_the_copy(show, tmp_path):
    with running(tmp_path / "relay.sqlite3", token="class") as relay:
        host = bw.host("oustwit", relay.url, token="class")
        guest = bw.join(host.room.id, relay.url, token="class")
        host.play("c3")
        host.close()
        guest.close()
        forget_seats()
        widget = show(bw.matches())
        assert press(widget, "resume")["text"].startswith("This relay needs a token.")
        assert press(widget, "resume", token="x")["text"].startswith("That is not this relay's")
        assert press(widget, "resume", token=" class ")["sides"] == ["red", "blue"]
        assert press(widget, "resume", token="class", side="blue").room.side == "blue"
        assert "class" not in str(widget.get_state(["_view"]))
        widget._presenter._on_hide()
    assert press(widget, "resume")["needs"] == "copy"
    assert click(press(widget, "copy"), "e5").moves == ("c3", "e5")


def forget_seats():
    """As a new kernel has."""
    from boardwidget.online.client.lobby import _joined

    _joined.clear()


def test_practice_shows_a_lesson_or_says_why_not(show):
    widget = show(bw.matches())
    widget._presenter._on_practise()
    until(lambda: "no finished game" in widget._view["note"])
    click(bw.Board(), "b2 a2 a1 b1 c3")
    until(lambda: widget._view["canPractise"])
    widget._presenter._on_practise()
    widget._presenter._on_practise()
    assert isinstance(until(lambda: widget._presenter.panels.get("shown")), bw.Lesson)
