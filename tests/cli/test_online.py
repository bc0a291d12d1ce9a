"""The command itself, `serve` and `matches`. tests/online/ runs real relays through it."""

import re
import shutil
import socket
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import contextmanager
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.cli import main, serve
from boardwidget.home import home
from boardwidget.online.server.hosting import own_token
from boardwidget.presenters.board.presenter import BoardPresenter
from boardwidget.storage.errors import StorageError
from boardwidget.storage.url import connect
from tests.widgets.page import ask

pytestmark = pytest.mark.slow


def run(*arguments):
    command = [sys.executable, "-m", "boardwidget", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_version():
    done = run("--version")
    assert (done.returncode, done.stdout) == (0, f"boardwidget {bw.__version__}\n")


@pytest.mark.parametrize(
    "line", ["", "nothing", "serve --port 65536", "serve --idle-hours nan", "matches first"]
)
def test_wrong_usage_exits_with_2(line, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert "usage: boardwidget" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("option", "problem"),
    [
        ("--database=mysql://me:hush@127.0.0.1/x", "a SQLite file, or postgresql://"),
        ("--database=postgresql://me:hush@127.0.0.1:{port}/x?connect_timeout=2", "Cannot open"),
        ("--games=no_such_games", "no_such_games"),
        ("--open --token=hush", "An --open relay has no token"),
        ("--port={port}", "Choose another --port"),
    ],
)
def test_a_relay_that_cannot_start_says_why(option, problem):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", *option.format(port=taken.getsockname()[1]).split())
    assert done.returncode == 1
    assert problem in done.stderr
    assert "hush" not in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("options", "token"),
    [
        ("", None),
        ("--host=localhost", None),
        ("--host=::1", None),
        ("--host=0.0.0.0", "its own"),
        ("--host=", "its own"),
        ("--host=games.example.org --token=", "its own"),
        ("--behind-proxy", "its own"),
        ("--host=0.0.0.0 --token=word", "word"),
        ("--host=0.0.0.0 --open", None),
    ],
)
def test_a_relay_that_strangers_can_reach_has_a_token(options, token, monkeypatch):
    """Only the decision: nothing listens."""
    monkeypatch.delenv("BOARDWIDGET_TOKEN", raising=False)
    serve.configure(parser := ArgumentParser())
    chosen, is_own = serve.token_for(parser.parse_args(options.split()))
    assert (len(chosen) == 24 and "its own" if is_own else chosen) == token


@contextmanager
def relay_behind_a_proxy():
    """Gives the address and the token that it prints."""
    command = [sys.executable, "-m", "boardwidget", "serve", "--behind-proxy", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as relay:
        try:
            yield [re.split("[ =]", relay.stdout.readline().strip())[-1] for _ in range(2)]
        finally:
            relay.kill()


def test_its_own_token_is_printed_needed_and_kept(monkeypatch):
    monkeypatch.delenv("BOARDWIDGET_TOKEN", raising=False)
    with relay_behind_a_proxy() as (address, token):
        board = BoardPresenter.local("oustwit")
        board.open_panel("online")
        for given, problem in ("", "needs a token"), ("guess", "not this relay's token"):
            with pytest.raises(bw.OnlineError, match=problem):
                bw.host(server=address, token=given)
            typed = {"how": "host", "id": "", "name": "", "server": address, "side": ""}
            assert problem in ask(board.panels["online"], "enter", token=given, **typed)["error"]
        board.close()
    with relay_behind_a_proxy() as (address, again):
        bw.host(server=address, token=token).close()
    assert again == token and (home() / "relay-token.json").stat().st_mode & 0o077 == 0


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StorageError, match=r'pip install "psycopg\[binary\]'):
        connect("postgresql://127.0.0.1/x")


def test_matches_are_listed_shown_and_exported(tmp_path, capsys):
    assert main(["matches"]) == 0
    assert "No game is saved" in capsys.readouterr().out
    board = bw.host("oustwit", name="mine")
    board.play("c3")
    board.close()

    assert main(["matches"]) == main(["matches", "0"]) == 0
    printed = capsys.readouterr().out
    assert (
        f"{board.room.long_id}  Oustwit  mine v (nobody)  1      unfinished  Blue to move."
        in printed
    )
    assert "1. c3" in printed
    assert main(["matches", "0", "--export", str(tmp_path / "one.json")]) == 0
    assert main(["matches", "--export", str(tmp_path / "all")]) == 0
    assert [bw.Match.load(path) for path in tmp_path.rglob("*.json")] == [board.match] * 2
    for name in ("g.html", "g.SVG"):
        assert main(["matches", "0", "--export", str(tmp_path / name)]) == 0
        bw.export(board.match, tmp_path / f"by-cell-{name}")
        assert (tmp_path / name).read_bytes() == (tmp_path / f"by-cell-{name}").read_bytes()
    assert main(["matches", "1"]) == 1
    assert "They run from 0 to 0" in capsys.readouterr().err


def test_version_1_of_the_token_file_is_read():
    sample = Path(__file__).parents[1] / "online/samples/relay-token-v1.json"
    shutil.copy(sample, home() / "relay-token.json")
    assert own_token() == "0123456789abcdef01234567"
