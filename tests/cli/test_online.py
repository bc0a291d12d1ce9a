"""The command itself, `serve` and `matches`. tests/online/ runs real relays through it."""

import socket
import subprocess
import sys

import pytest

import boardwidget as bw
from boardwidget.cli import main
from boardwidget.storage.url import connect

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
        ("--port={port}", "Choose another --port"),
    ],
)
def test_a_relay_that_cannot_start_says_why(option, problem):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", option.format(port=taken.getsockname()[1]))
    assert done.returncode == 1
    assert problem in done.stderr
    assert "hush" not in done.stderr
    assert "Traceback" not in done.stderr


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(bw.OnlineError, match=r'pip install "psycopg\[binary\]'):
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
