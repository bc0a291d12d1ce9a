"""A relay's door and its limits, spoken to over real WebSockets."""

import json
import secrets
import socket
import urllib.error
import urllib.request
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import boardwidget as bw
from boardwidget.online.protocol import messages
from boardwidget.online.server import relay
from boardwidget.online.server.limits import Rate
from tests.online.rig import TIMEOUT, Kernel, free_port, running, until

pytestmark = pytest.mark.slow

NEVER = 1e-6  # a rate at which nothing comes back during a test
UNLIMITED = Rate(10**9, 10**9)


@pytest.fixture
def start(stack, tmp_path):
    return lambda **options: stack.enter_context(running(tmp_path / "relay.sqlite3", **options))


class Raw:
    """A client that says whatever it is told to."""

    def __init__(self, stack, url, greet=True, **options):
        self.socket = stack.enter_context(connect(url, close_timeout=0, **options))
        if greet:
            assert self.hello()["type"] == "welcome"

    def hello(self, **changes):
        fields = {"protocol": 1, "client": secrets.token_hex(4), "token": None} | changes
        return self.ask("hello", **fields)

    def say(self, text):
        self.socket.send(text)
        return self.reply()

    def reply(self):
        while (message := json.loads(self.socket.recv(TIMEOUT)))["type"] == "log":
            pass
        return message

    def ask(self, type, **fields):
        return self.say(json.dumps({"type": type, "ref": messages.new_ref(), **fields}))

    def host(self, match=None):
        seat = {"room": secrets.token_hex(16), "secret": secrets.token_hex(32)}
        match = match or bw.Match.from_moves("oustwit").to_dict()
        reply = self.ask("host", name="host", match=match, **seat)
        if reply["type"] == "room":
            self.ask("enter", since=0, **seat)
        return reply


def test_the_token_is_checked_and_never_logged(start, monkeypatch, caplog):
    caplog.set_level(1)
    url = start(token="open sesame").url
    with pytest.raises(bw.OnlineError, match=r"needs a token\. .*BOARDWIDGET_TOKEN"):
        bw.host(server=url)
    with pytest.raises(bw.OnlineError, match="not this relay's token"):
        bw.join(1, server=url, token="sésame")
    id = bw.host(server=url, token=" open sesame\n").room.id
    monkeypatch.setenv("BOARDWIDGET_TOKEN", "open sesame")
    monkeypatch.setenv("BOARDWIDGET_SERVER", url)
    assert bw.join(id).room.server == url
    assert "refused 127.0.0.1: token" in caplog.text
    assert "same" not in caplog.text


def test_nothing_is_answered_before_hello(start, stack):
    client = Raw(stack, start(token="t").url, greet=False)
    assert client.ask("find", id="0001")["code"] == "malformed"
    with pytest.raises(ConnectionClosed):
        client.reply()


def test_one_who_stays_silent_is_hung_up_on(start, stack):
    with pytest.raises(ConnectionClosed):
        Raw(stack, start(hello_seconds=0.05).url, greet=False).reply()


def test_another_protocol_version_is_named_at_both_ends(start, stack):
    reply = Raw(stack, start().url, greet=False).ask("hello", protocol=2, shape="changed")
    assert reply["code"] == "protocol"
    assert "kernel speaks protocol 2, and the relay speaks protocol 1. Upgrade" in reply["text"]
    with pytest.raises(bw.OnlineError, match="protocol 1, and the relay speaks protocol 7"):
        messages.decode("reply", '{"type": "welcome", "protocol": 7}')


def test_an_unreachable_relay_says_what_to_check():
    with pytest.raises(
        bw.OnlineError, match=r"Cannot reach a relay at ws://127.*boardwidget serve"
    ):
        bw.join(4821, server=f"127.0.0.1:{free_port()}")


def test_pages_and_those_past_the_limit_are_kept_out(start, stack):
    url = start(connections=1).url
    with pytest.raises(InvalidStatus, match="403"):
        Raw(stack, url, origin="http://page.test")
    Raw(stack, url)
    with pytest.raises(InvalidStatus, match="503"):
        Raw(stack, url)


def test_bad_messages_are_refused_and_other_rooms_play_on(start, stack):
    url = start().url
    board, client = bw.host("oustwit", server=url), Raw(stack, url)
    for text in ("", "{", "[]", b"\xff", "[" * 4000, '{"type": []}', '"\\ud800"', "9" * 4096):
        assert client.say(text)["code"] == "malformed"
    assert client.ask("move", revision=0, move="c3")["code"] == "no-seat"
    room = board._table.authority.link.room
    assert client.ask("enter", room=room, secret=None, since=0.0)["code"] == "malformed"
    client.ask("enter", room=room, secret="0" * 64, since=0)
    assert client.ask("move", revision=0, move="c3")["code"] == "no-seat"
    client.host()
    assert client.ask("move", revision=0, move="z9")["code"] == "illegal"
    assert client.ask("move", revision=0, move="c3")["type"] == "ok"
    assert client.ask("move", revision=0, move="e5")["code"] == "stale"
    assert client.ask("move", revision=2, move="e5")["code"] == "turn"
    with pytest.raises(ConnectionClosed, match="1009"):
        client.say("x" * 4097)
    board.play("a1")
    assert board.moves == ("a1",)


def test_a_flood_is_refused_but_a_quick_player_loses_nothing(start, stack):
    client = Raw(stack, start(messages=Rate(3, NEVER)).url)
    codes = [client.ask("look", room="0" * 32)["code"] for _ in range(4)]
    assert codes == ["unknown-room"] * 3 + ["flood"]

    url = start(messages=Rate(1, 20)).url
    host = bw.host("oustwit", server=url)
    guest = bw.join(host.room.id, server=url)
    for board, move in ((host, "a1"), (guest, "f6"), (host, "a6"), (guest, "f1")):
        board.play(move)
    assert host.moves == guest.moves == ("a1", "f6", "a6", "f1")


def test_a_slow_reader_is_cut_off(start, stack):
    server = start(messages=UNLIMITED, unsent_bytes=2_000)
    talker = Raw(stack, server.url)
    room = talker.host()["room"]
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", int(server.url.rpartition(":")[2])))
    Raw(stack, server.url, sock=narrow, max_queue=1).ask("enter", room=room, secret=None, since=0)
    for client in server._clients:
        line = client.socket.transport.get_extra_info("socket")
        line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
    for _ in range(2_000):  # a megabyte of news, of which it reads nothing
        assert talker.ask("player", name="🎲" * 40, program="🎲" * 40)["type"] == "ok"
        if len(server._clients) == 1:
            break
    assert len(server._clients) == 1


def test_guessing_ids_stops_the_guesser_but_not_the_class(start, stack, monkeypatch):
    monkeypatch.setattr(relay, "GUESS_DELAY", 0.01)
    server = start(kernel_misses=Rate(3, NEVER), address_misses=Rate(4, NEVER))
    id = bw.host(server=server.url).room.id
    wrong = f"{(int(id) + 1) % 10_000:04}"
    for _ in range(2):
        guesser = Raw(stack, server.url)
        codes = [guesser.ask("find", id=guess)["code"] for guess in (wrong, wrong, wrong, id)]
        assert codes == ["unknown-room"] * 3 + ["limit"]
    assert server._address_misses.wait("127.0.0.1")
    assert bw.join(id, server=server.url).room.side == "o"


@pytest.mark.parametrize(("behind_proxy", "third"), [(False, "refused"), (True, "room")])
def test_one_address_cannot_take_every_id(start, stack, behind_proxy, third):
    url = start(rooms=Rate(1, NEVER), behind_proxy=behind_proxy).url
    chains = ("a, 192.0.2.1", "b, 192.0.2.1", "192.0.2.2")
    clients = [Raw(stack, url, additional_headers={"X-Forwarded-For": each}) for each in chains]
    assert [client.host()["type"] for client in clients] == ["room", "refused", third]


def test_only_known_games_are_hosted(start, stack):
    client, match = Raw(stack, start().url), bw.Match.from_moves("oustwit").to_dict()
    for game in (
        {"name": "os.system", "options": {}},
        {"name": "oustwit", "options": {"size": 10**6}},
        {"name": "oustwit", "options": {"__class__": 1}},
    ):
        assert client.host(match | {"game": game})["code"] == "unknown-game"
    assert client.host(match | {"moves": ["c3"]})["code"] == "invalid"


def test_an_id_is_kept_while_a_player_is_there_and_freed_after(start, stack, monkeypatch):
    monkeypatch.setattr("boardwidget.online.server.hub.HEARTBEAT", 0.05)
    url = start(idle=1, kernel_misses=UNLIMITED, address_misses=UNLIMITED).url
    kept, left = bw.host(server=url), bw.host("oustwit", server=url)
    left.play("c3")
    id = left.room.id
    left.close()
    client = Raw(stack, url)
    until(lambda: client.ask("find", id=id).get("code") == "unknown-room")
    until(lambda: client.ask("find", id=kept.room.id)["type"] == "room")
    back = bw.join(id, server=url, side="red")
    assert (back.moves, back.room.id) == (("c3",), id)
    assert client.ask("find", id=id)["type"] == "room"


def test_a_clean_shutdown_and_a_move_made_while_the_relay_is_down(make_world):
    world = make_world("relay")
    [server], (host, guest, id) = world.relays, world.pair()
    server.process.terminate()
    server.process.join(TIMEOUT)
    assert server.process.exitcode == 0
    log = server.log.read_text()
    assert f"room {id}" in log
    assert log.endswith("INFO stopped\n")

    host.until("not board.room.connected")
    with pytest.raises(bw.OnlineError, match="connection is lost"):
        host("board.resign()")
    host("board._presenter._on_play(board._view['revision'], 'c3')")
    host.until("'Your move c3 will be sent' in board._view['note']")
    with pytest.raises(bw.IllegalMove, match="c3 is still on its way"):
        host("board.play('d4')")
    with pytest.raises(TimeoutError, match="keep sending"):
        host("bw.online.client.authority.REFEREE_TIMEOUT = 0; board.play('c3')")
    server.start()
    assert guest("board.wait(60); board.moves") == ("c3",)


def test_health_follows_the_database_and_a_move_waits_for_it(make_world):
    world = make_world("postgres")
    host, guest, _ = world.pair()
    health = world.relays[0].url.replace("ws", "http") + "/health"
    with urllib.request.urlopen(health) as reply:
        assert json.load(reply).items() >= {"status": "ok", "protocol": 1}.items()
    world.postgres.crash()
    try:
        host("board._presenter._on_play(board._view['revision'], 'c3')")
        host.until("'has not answered yet' in board._view['note']")
        until(lambda: not world.relays[0].healthy())
        with pytest.raises(urllib.error.HTTPError) as caught:
            urllib.request.urlopen(health)
        with caught.value as reply:
            assert (reply.code, json.load(reply)["status"]) == (503, "unavailable")
    finally:
        world.postgres.start()
    until(world.relays[0].healthy)
    assert guest("board.wait(60); board.moves") == ("c3",)
    host.until("'answered' not in board._view['note']")


def test_a_relay_that_lost_its_database_does_not_rewrite_the_match(make_world):
    world = make_world("relay")
    [server], (host, _, _) = world.relays, world.pair()
    host("board.play('c3')")
    server.close()
    for path in world.folder.glob("relay.sqlite3*"):
        path.unlink()
    server.start()
    host.until("'no record of that room' in board._view['note']")
    assert host("board.moves, bw.matches()[0].moves") == (("c3",), ("c3",))


def test_a_game_of_your_own_needs_a_relay_that_knows_it(make_world, tmp_path):
    plain = make_world("relay").kernel()
    with pytest.raises(bw.OnlineError, match="no game called 'mini'"):
        plain("from tests.online.mini import Mini; bw.host(Mini())")
    server = make_world("relay", "--games", "tests.online.mini").relays[0].url
    id = plain(f"board = bw.host(Mini(), {server!r}); board.play('a1'); board.room.id")
    with closing(Kernel(BOARDWIDGET_HOME=str(tmp_path / "other"))) as guest:
        with pytest.raises(bw.OnlineError, match="no game called 'mini'"):
            guest(f"bw.join({id!r}, {server!r})")
        assert guest(f"import tests.online.mini; bw.join({id!r}, {server!r}).moves") == ("a1",)
