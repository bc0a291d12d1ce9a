"""Rooms through proxies, behind TLS, and over a link that goes silent."""

import json
import os
import ssl
import sys
import urllib.request
from contextlib import closing

import pytest

import boardwidget as bw
from boardwidget.online.client.proxy import proxy_for
from tests.online.network import Forwarder, nginx
from tests.online.rig import free_port, running, until

pytestmark = pytest.mark.slow

PROXIES = [
    ("http_proxy", "http"),
    ("HTTPS_PROXY", "http"),
    ("https_proxy", "socks5h"),
    ("socks_proxy", "socks5h"),
]


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def port(stack, tmp_path):
    """A relay's."""
    return int(stack.enter_context(running(tmp_path / "relay.sqlite3")).url.rpartition(":")[2])


def play_a_move(stack, server):
    board = stack.enter_context(closing(bw.host("oustwit", server)))
    board.play("c3")
    assert board.moves == ("c3",)


@pytest.mark.parametrize(("variable", "kind"), PROXIES)
def test_a_proxy_carries_all_but_loopback(variable, kind, port, stack, monkeypatch):
    proxy = stack.enter_context(closing(Forwarder(kind, port)))
    monkeypatch.setenv(variable, f"{kind}://{proxy.address}")
    play_a_move(stack, f"127.0.0.1:{port}")
    play_a_move(stack, f"localhost:{port}")
    assert proxy.asked == []
    play_a_move(stack, "relay.test")  # a name that only the proxy is asked about
    assert set(proxy.asked) == {"relay.test"}


@pytest.mark.parametrize(("kind", "cause"), [("http", "HTTP 407"), ("socks5h", "not allowed")])
def test_a_proxy_that_refuses_is_named(kind, cause, port, stack, monkeypatch):
    proxy = stack.enter_context(closing(Forwarder(kind, port, refuse=True)))
    monkeypatch.setenv("https_proxy", f"{kind}://{proxy.address}")
    expected = rf"through the proxy {kind}://{proxy.address} .*{cause}.*add relay.test to no_proxy"
    with pytest.raises(bw.OnlineError, match=expected):
        bw.host(server="relay.test")


@pytest.mark.parametrize(
    ("proxy", "problem"),
    [
        ("http://me:hush@127.0.0.1:{}", "through the proxy http://127.0.0.1:.*refused"),
        ("me:hush@127.0.0.1:{}", "through the proxy http://127.0.0.1:.*refused"),
        ("ftp://me:hush@127.0.0.1:{}", "https_proxy.* is not an address"),
        ("http://me:hush@127.0.0.1:port", "https_proxy.* is not an address"),
    ],
)
def test_a_dead_or_mistyped_proxy_is_named_without_its_password(proxy, problem, monkeypatch):
    monkeypatch.setenv("https_proxy", proxy.format(free_port()))
    with pytest.raises(bw.OnlineError, match=problem) as caught:
        bw.join(1, server="relay.test")
    assert "hush" not in str(caught.value)


def test_which_addresses_need_the_proxy(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://proxy.test:1")
    monkeypatch.setenv("no_proxy", "near.test")
    direct = "127.0.0.2 [::1] [::ffff:127.0.0.1] 0.0.0.0 LOCALHOST. a.localhost hub.near.test"
    assert {proxy_for(f"wss://{host}") for host in direct.split()} == {None}
    far = "localhost.test 127.0.0.1.test 192.0.2.7"
    assert {proxy_for(f"wss://{host}") for host in far.split()} == {"http://proxy.test:1"}


def test_wss_behind_nginx_with_a_path_prefix(make_world, tmp_path):
    world = make_world("relay", "--behind-proxy", "--token", "class")
    [relay] = world.relays
    with nginx(tmp_path, relay.port) as (port, authority):
        address = f"https://127.0.0.1:{port}/relay"
        settings = {"BOARDWIDGET_SERVER": address, "BOARDWIDGET_TOKEN": "class"}
        with pytest.raises(bw.OnlineError, match=r"certificate .*SSL_CERT_FILE"):
            world.kernel(**settings)("bw.host()")

        host, guest = (world.kernel(**settings, SSL_CERT_FILE=str(authority)) for _ in range(2))
        with pytest.raises(bw.OnlineError, match=r"HTTP 404.*path"):
            host(f"bw.host(server='wss://127.0.0.1:{port}/elsewhere')")
        id = host("board = bw.host('oustwit'); board.play('c3'); board.room.id")
        assert guest(f"board = bw.join({id!r}); board.room.server") == f"wss{address[5:]}"
        trusting = ssl.create_default_context(cafile=authority)
        with urllib.request.urlopen(f"{address}/health", context=trusting) as reply:
            assert json.load(reply)["status"] == "ok"

        relay.close()  # nginx answers for it, with 502
        guest.until("not board.room.connected")
        with pytest.raises(bw.OnlineError, match=r"HTTP 502.*boardwidget serve"):
            host("bw.host()")
        guest.begin("board.play('e5')")
        relay.start()
        guest.result()
        assert host("board.wait(60); board.moves") == ("c3", "e5")


def test_a_link_that_goes_silent_is_noticed_at_both_ends_and_loses_nothing(
    stack, tmp_path, monkeypatch
):
    monkeypatch.setattr("boardwidget.online.server.relay.PING", (0.2, 1))
    monkeypatch.setattr("boardwidget.online.client.transport.PING", (0.2, 1))
    monkeypatch.setattr("boardwidget.online.client.transport.CONNECT_TIMEOUT", 1)
    direct = stack.enter_context(running(tmp_path / "relay.sqlite3")).url
    network = stack.enter_context(closing(Forwarder("tcp", int(direct.rpartition(":")[2]))))
    host = stack.enter_context(closing(bw.host("oustwit", network.address)))
    guest = stack.enter_context(closing(bw.join(host.room.id, direct)))
    until(lambda: host.room.names["blue"])

    network.silent = True
    host._presenter._on_play(host._view["revision"], "c3")  # sent, and swallowed
    until(lambda: not host.room.connected)
    until(lambda: guest.room.away == ("red",))
    assert guest.moves == ()

    network.silent = False
    until(lambda: guest.moves and not guest.room.away)
    guest.play("e5")
    until(lambda: host.moves == ("c3", "e5"))


def test_a_socks_proxy_names_the_package_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_socks", None)
    monkeypatch.setenv("socks_proxy", "socks5h://127.0.0.1:9")
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(bw.OnlineError, match="pip install python-socks"):
        proxy_for("ws://relay.test:8765")
