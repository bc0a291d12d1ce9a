"""Unfit and damaged databases, folders that cannot be written to, NFS, and forks."""

import json
import sqlite3
import tempfile
import urllib.error
import urllib.request
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import psycopg
import pytest
import sqlalchemy as sa

import boardwidget as bw
from boardwidget.cli import main
from boardwidget.home import home
from boardwidget.online.server import hub, store
from boardwidget.storage.errors import StorageError
from boardwidget.storage.sqlite import is_local
from tests.online.rig import Kernel, running, sql, until

pytestmark = pytest.mark.slow


def health(url):
    try:
        reply = urllib.request.urlopen(f"http{url[2:]}/health")
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return {"code": reply.status, **json.load(reply)}


def journal_mode(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA journal_mode").fetchone()[0]


def mount(monkeypatch, *mounts):
    """Let the system's list of mounts be these: (folder, file system, options)."""
    listed = [
        SimpleNamespace(mountpoint=str(at), fstype=kind, opts=how) for at, kind, how in mounts
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_postgres_that_is_not_utf8_is_refused_at_the_start(encoding, postgres):
    server, name = f"postgresql://tester@127.0.0.1:{postgres.port}", encoding.lower()
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    with pytest.raises(StorageError, match=f"/{name}: its encoding is {encoding}.*createdb"):
        hub.Hub(f"{server}/{name}")


@pytest.mark.slow
def test_a_latin1_client_setting_does_not_limit_names(postgres, stack, monkeypatch):
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")
    database = postgres.new_database()
    id = bw.host(server=stack.enter_context(running(database)).url, name="Ł🎲").room.id
    assert bw.watch(id, stack.enter_context(running(database)).url).room.names["x"] == "Ł🎲"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE room_entries SET entry = '{\"type\":'",
        "UPDATE room_entries SET entry = CAST(x'fffe00' AS TEXT)",
        "UPDATE room_entries SET entry = x'00'",
        "UPDATE room_entries SET entry = '[]'",
        "UPDATE room_entries SET entry = replace(entry, 'c3', 'z9')",
        "DELETE FROM room_entries",
    ],
)
def test_a_damaged_row_fails_only_its_own_room(damage, stack, tmp_path, caplog):
    world = SimpleNamespace(database=tmp_path / "relay.sqlite3")
    with running(world.database) as relay, closing(bw.host("oustwit", relay.url)) as board:
        board.play("c3")
        board.resign()
        id = board.room.id
    sql(world, f"{damage} WHERE seq = 2")
    url = stack.enter_context(running(world.database)).url
    other = bw.host("tictactoe", url)
    with pytest.raises(bw.OnlineError, match="record of this room is damaged") as caught:
        bw.watch(id, url)
    assert caught.value.code == "damaged"
    other.play("a1")
    assert health(url).items() >= {"code": 200, "status": "ok", "damaged_rooms": 1}.items()
    assert f"is damaged in {world.database}" in caplog.text


def test_a_damaged_row_that_arrives_while_players_are_there(stack, tmp_path):
    world = SimpleNamespace(database=tmp_path / "relay.sqlite3")
    url = stack.enter_context(running(world.database)).url
    board, other = bw.host("oustwit", url), bw.host("oustwit", url)
    room = board._table.authority.link.room
    sql(world, f"INSERT INTO room_entries (room, seq, entry) VALUES ('{room}', 2, 'junk')")
    with pytest.raises(bw.OnlineError, match="damaged"):
        board.play("c3")
    other.play("c3")
    assert other.moves == ("c3",)


@pytest.mark.parametrize("fault", [UnicodeError(), sa.exc.DataError("", (), Exception())])
def test_a_request_that_cannot_be_stored_fails_alone_in_its_batch(fault, tmp_path, monkeypatch):
    def append(self, entries, usual=store.Store.append):
        if any(entry.get("name") == "Ł" for *_, entry in entries):
            raise fault
        usual(self, entries)

    class Client(hub.Peer):
        def deliver(self, message):
            replies.append(message.get("code", message["type"]))

    monkeypatch.setattr(store.Store, "append", append)
    replies, match = [], bw.Match.from_moves("oustwit").to_dict()
    with hub.Hub(tmp_path / "rooms.sqlite3") as server:
        with server._referee.database.transaction(write=False):  # so that the requests queue up
            for digit, name in enumerate("abŁcd"):
                seat = {"room": str(digit) * 32, "secret": "0" * 64, "name": name}
                server.submit(Client(), {"type": "host", "ref": "r", "match": match, **seat})
        until(lambda: len(replies) == 5)
        assert (replies, server.status) == (["room", "room", "failed", "room", "room"], "ok")


def test_health_says_when_the_hub_is_stuck(stack, tmp_path, monkeypatch):
    monkeypatch.setattr(hub, "HEARTBEAT", 0.02)
    monkeypatch.setattr(hub, "STALLED", 0.2)
    relay = stack.enter_context(running(tmp_path / "relay.sqlite3"))
    with relay._hub._referee.database.transaction(write=False):
        until(lambda: health(relay.url).items() >= {"code": 503, "status": "stalled"}.items())
    until(lambda: health(relay.url)["code"] == 200)


@pytest.mark.parametrize("damage", ["overwritten", "cut short", "a table dropped"])
def test_a_corrupt_database_is_named_with_the_way_out(damage, capsys):
    bw.host().close()
    path = home() / "rooms.sqlite3"
    if damage == "a table dropped":
        sql(SimpleNamespace(database=path), "DROP TABLE room_ids")
    else:
        path.write_bytes(path.read_bytes()[:5000] if damage == "cut short" else b"junk" * 999)
    before = path.read_bytes()
    with pytest.raises(bw.OnlineError, match=f"{path}: it is damaged .*move it away"):
        bw.host()
    assert path.read_bytes() == before
    path.unlink()
    assert bw.host().room.side == "x"


def test_a_read_only_folder_is_named_with_the_way_out():
    with tempfile.TemporaryDirectory() as top, closing(Kernel()) as kernel:
        used, empty = Path(top, "used"), Path(top, "empty")
        kernel(f"import os; os.environ['BOARDWIDGET_HOME'] = {str(used)!r}")
        kernel("bw.host().close(); str(bw.matches()); from boardwidget.cli import main")
        empty.mkdir()
        for path in (Path(top), *Path(top).rglob("*")):
            path.chmod(0o555)
        kernel("os.getuid() or os.setuid(65534)")  # root may write anywhere
        for folder in (used, empty, empty / "new"):
            kernel(f"os.environ['BOARDWIDGET_HOME'] = {str(folder)!r}")
            with pytest.raises(
                bw.OnlineError, match=f"{folder}.*writable, or set BOARDWIDGET_HOME"
            ):
                kernel("bw.host()")


def test_a_file_in_the_place_of_the_folder_is_named(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BOARDWIDGET_HOME", str(tmp_path / "file"))
    for call, error in [(bw.host, bw.OnlineError), (bw.matches, StorageError)]:
        with pytest.raises(error, match=f"{tmp_path / 'file'}: a file is in the way"):
            call()
    assert main(["matches"]) == 1
    assert "set BOARDWIDGET_HOME" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("path", "local"),
    [("/srv/x", True), ("/home/me/x", False), ("/homes/x", True), ("/mnt/x", False), ("/z", False)],
)
def test_only_a_known_local_disk_counts_as_local(path, local, monkeypatch):
    network = [("/home", "ext4", ""), ("/home", "nfs4", ""), ("/z", "NTFS", "rw,remote")]
    mount(monkeypatch, ("/", "ext4", ""), ("/mnt", "fuse.new", ""), *network)
    assert is_local(Path(path)) is local


def test_on_nfs_no_file_has_a_write_ahead_log_not_even_an_earlier_one(monkeypatch):
    files = [home() / "rooms.sqlite3", home() / "matches.sqlite3"]
    mount(monkeypatch, (home(), "ext4", ""))
    with closing(bw.host("oustwit")) as board:
        id = board.room.long_id
    assert list(map(journal_mode, files)) == ["wal", "wal"]

    mount(monkeypatch, (home(), "nfs", ""))
    with closing(bw.join(id)) as host, closing(bw.join(id[:4], side="blue")) as guest:
        host.play("c3")
        guest.play("e5")
        assert bw.matches()[0].moves == ("c3", "e5")
        assert [*home().glob("*-wal"), *home().glob("*-shm")] == []
    assert list(map(journal_mode, files)) == ["delete", "delete"]


def test_a_file_that_another_program_holds_in_wal_still_opens_on_nfs(monkeypatch):
    mount(monkeypatch, (home(), "nfs", ""))
    with closing(sqlite3.connect(home() / "rooms.sqlite3")) as other:
        other.executescript("PRAGMA journal_mode=WAL; CREATE TABLE t (a)")
        with closing(bw.host("oustwit")) as board:
            board.play("c3")
    assert bw.matches()[0].moves == ("c3",)


FORK = """
import os, sys, warnings
warnings.simplefilter("ignore", DeprecationWarning)  # of a fork beside threads

def in_a_child(work):
    if not (pid := os.fork()):
        code = 1
        try:
            work()
            import atexit
            atexit._run_exitfuncs()
            code = 0
        except BaseException:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(code)
    return pid

def finish(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
"""


@pytest.mark.slow
@pytest.mark.parametrize("link", ["local", "relay"])
def test_a_forked_child_goes_online_and_leaves_its_parent_alone(link, make_world):
    parent = make_world(link).kernel()
    parent(FORK)
    parent("""
board = bw.host("oustwit")
board.play("c3")
id = board.room.id

def guest():
    mine = bw.join(id)
    mine.play("e5")
    mine.wait(60)
    assert mine.moves == ("c3", "e5", "a1")
    bw.host("tictactoe").play("b2")

child = in_a_child(guest)
board.wait(60)
board.play("a1")
""")
    assert parent("finish(child), board.room.connected") == (0, True)
    parent("board.resign()")
    assert parent("sorted(each.moves for each in bw.matches())") == [("b2",), ("c3", "e5", "a1")]


@pytest.mark.slow
def test_forks_in_the_middle_of_commits_inherit_no_lock(make_world):
    parent = make_world("local").kernel()
    parent(FORK)
    parent("""
import threading
from boardwidget.home import home
from boardwidget.storage.url import connect

board, stop = bw.host(), threading.Event()

def write(database=connect(home() / "rooms.sqlite3")):
    while not stop.wait(0.02):
        with database.transaction(write=True):
            time.sleep(0.02)

threading.Thread(target=write, daemon=True).start()
""")
    children = "[finish(in_a_child(lambda: bw.host().play('a1'))) for _ in range(6)]"
    assert parent(children) == [0] * 6
    assert parent("stop.set(); board.play('b2'); len(bw.matches())") == 7
