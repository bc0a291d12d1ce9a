"""Which room an ID means, and which seat `join` takes, for one user on one machine."""

import sys

import pytest

import boardwidget as bw
from boardwidget.home import home
from boardwidget.online.client.lobby import read_id
from boardwidget.online.client.transport import Server
from boardwidget.online.protocol.messages import clean_name


@pytest.fixture
def machine(make_world):
    return make_world("local")


@pytest.mark.parametrize(
    "typed", [42, "42", "0042", " 0042\r\n", "00 42", "#42", "\uff14\uff12", "٤٢"]
)
def test_an_id_is_read_as_people_type_it(typed):
    assert read_id(typed) == ("0042", "")


@pytest.mark.parametrize("typed", ["", "12345", -1, 42.0, True, None, "abcd", "42-x", "../1", "*"])
def test_anything_else_is_no_id(typed):
    with pytest.raises(bw.OnlineError, match="four digits"):
        bw.join(typed)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" WS://Relay.test:80/ ", "ws://relay.test:80"),
        ("relay.test", "ws://relay.test:8765"),
        ("relay.test:9", "ws://relay.test:9"),
        ("https://relay.test/Games/", "wss://relay.test/Games/"),
        ("[::1]", "ws://[::1]:8765"),
        ("Local", "local"),
        (None, "ws://class.test:8765"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, address, monkeypatch):
    monkeypatch.setenv("BOARDWIDGET_SERVER", "class.test")
    assert Server.named(typed, None).address == address


@pytest.mark.parametrize(
    "typed",
    ["ftp://relay.test", "ws://", "relay.test:x", "ws://me:hush@a.test", "a.test?t=hush", 1],
)
def test_a_bad_address_is_refused_without_being_repeated(typed):
    with pytest.raises(bw.OnlineError) as caught:
        Server.named(typed, None)
    assert "hush" not in str(caught.value)


def test_a_name_is_one_line_of_visible_text():
    assert clean_name("  my\tname\r\n") == "my name"
    assert clean_name("\u202emine\x1b\0") == "mine"
    assert clean_name("<b>=1</b>") == "<b>=1</b>"
    for name in ("", " \u200b ", "x" * 41, 7):
        with pytest.raises(bw.OnlineError, match="name takes"):
            bw.host(name=name)
    assert len(bw.matches()) == 0


def test_running_the_join_cell_again_gives_the_same_board(pair):
    host, guest = pair
    assert bw.join(host.room.id, name="renamed") is guest
    assert host.room.names == {"red": "host", "blue": "renamed"}
    guest.close()
    assert bw.join(host.room.id).room.names["blue"] == "renamed"
    assert bw.join(host.room.id, side=" RED ") is host
    with pytest.raises(bw.OnlineError, match="side takes 'red' or 'blue'"):
        bw.join(host.room.id, side="x")


def test_a_seat_with_a_live_kernel_is_not_taken(machine):
    host, _, id = machine.pair()
    third = machine.kernel()
    with pytest.raises(bw.OnlineError, match=r"is full.*open in another kernel.*bw\.watch"):
        third(f"bw.join({id!r})")
    with pytest.raises(bw.OnlineError, match=r"Red's seat .* is taken by host"):
        third(f"bw.join({id!r}, side='red')")
    assert host("bw.join(id) is board")


def test_with_both_kernels_gone_join_asks_for_the_side(machine):
    host, guest, id = machine.pair()
    host.restart()
    guest.restart()
    with pytest.raises(bw.OnlineError, match=rf'bw.join\("{id}", side="blue"\)'):
        guest(f"bw.join({id!r})")
    assert guest(f"bw.join({id!r}, side='blue').room.side") == "blue"
    assert host(f"bw.join({id!r}).room.side") == "red"


def test_a_notebook_gets_its_own_seat_back(machine):
    host, guest = (machine.kernel(JPY_SESSION_NAME=name) for name in ("a.ipynb", "b.ipynb"))
    id = host("bw.host('oustwit').room.id")
    side = f"bw.join({id!r}).room.side"
    host.restart()
    assert host(side) == "red"  # although the other seat has never been taken
    assert guest(side) == "blue"
    host.restart()
    guest.restart()
    assert (guest(side), host(side)) == ("blue", "red")


def test_a_killed_kernel_is_soon_away(machine):
    host, guest = machine.kernel(), machine.kernel()
    quick = "from boardwidget.online.server import hub; hub.HEARTBEAT = 0.1"
    id = host(f"{quick}; board = bw.host(); board.room.id")
    guest(f"{quick}; bw.join({id!r}).moves")
    host.until("board.room.names['o'] and not board.room.away")
    guest.kill()
    host.until("board.room.away == ('o',)")


def test_nobody_joins_a_match_that_was_given_up():
    board = bw.host()
    board.resign()
    id = board.room.id
    with pytest.raises(bw.OnlineError, match="ended before anyone joined"):
        bw.join(id, side="o")


@pytest.mark.parametrize(
    ("content", "problem"),
    [("{", "damaged"), ('{"version": 2}', "newer"), ('{"version": 1, "secret": 1}', "damaged")],
)
def test_a_spoiled_seat_file_is_named(content, problem):
    id = bw.host().room.id
    [path] = home().glob("seats/*.json")
    path.write_text(content)
    with pytest.raises(bw.OnlineError, match=problem) as caught:
        bw.join(id)
    assert path.name in str(caught.value)


@pytest.mark.parametrize("call", [bw.host, lambda: bw.join(1), lambda: bw.watch(1)])
def test_in_a_browser_kernel_it_says_why_not(call, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(bw.OnlineError, match="no sockets"):
        patch.setattr(sys, "platform", "emscripten")
        call()
