"""The saved matches, and a sample of each stored format's version 1."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import boardwidget as bw
from boardwidget.home import home
from boardwidget.online.client.saved import Archive
from boardwidget.online.protocol import messages
from boardwidget.online.protocol.log import Log
from boardwidget.storage.errors import StorageError
from tests.online.rig import until

SAMPLES = Path(__file__).with_name("samples")


def restore(name):
    with closing(sqlite3.connect(home() / f"{name}.sqlite3")) as connection:
        folder = SAMPLES.parents[1] / "storage/samples" if name == "matches" else SAMPLES
        connection.executescript((folder / f"{name}-v1.sql").read_text(encoding="utf-8"))


def test_version_1_of_a_room_and_of_a_seat_is_resumed():
    restore("rooms")
    shutil.copytree(SAMPLES / "seats-v1", home() / "seats")
    [seat] = (home() / "seats").iterdir()
    board = bw.join(seat.name[:4])
    board.play("e5")
    assert (board.room.side, board.moves) == ("blue", ("b2", "e5"))
    assert len(bw.matches()) == 2


def test_version_1_of_every_message_is_understood():
    seen = set()
    for line in (SAMPLES / "protocol-v1.jsonl").read_text(encoding="utf-8").splitlines():
        [(family, message)] = json.loads(line).items()
        seen.add((family, messages.decode(family, json.dumps(message))["type"]))
    assert seen == {(family, kind) for family, kinds in messages._SHAPES.items() for kind in kinds}


@pytest.mark.parametrize(("name", "call"), [("matches", bw.matches), ("rooms", bw.host)])
def test_a_newer_or_damaged_database_is_named_and_left_alone(name, call):
    error = bw.OnlineError if name == "rooms" else StorageError
    restore(name)
    path = home() / f"{name}.sqlite3"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE boardwidget SET version = 99")
    with pytest.raises(error, match=r"schema version 99.*Upgrade"):
        call()
    path.write_text("not a database" * 99)
    with pytest.raises(error, match=f"Cannot open .*{name}.sqlite3"):
        call()
    assert path.read_text() == "not a database" * 99


def test_the_list_is_a_sequence_of_matches_newest_first(tmp_path):
    older, newer = bw.host("oustwit"), bw.host("tictactoe", name="../mine")
    newer.play("a1")
    older.play("c3")
    saved = bw.matches()
    assert list(saved) == [older.match, newer.match]
    assert (saved[-1], list(saved[1:])) == (newer.match, [newer.match])
    assert [(row.id, row.plies, row.finished) for row in saved.rows] == [
        (older.room.long_id, 1, False),
        (newer.room.long_id, 1, False),
    ]
    paths = saved.export(tmp_path / "new" / "folder")
    assert [bw.Match.load(path) for path in paths] == list(saved)


def test_watching_saves_nothing(make_world):
    world = make_world("relay")
    _, _, id = world.pair()
    assert world.kernel()(f"bw.watch({id!r}); len(bw.matches())") == 0


def test_a_copy_that_cannot_be_saved_is_reported_and_catches_up(pair, monkeypatch):
    host, guest = pair

    def fail(*arguments):
        raise StorageError("The disk is full.", "disk-full")

    with monkeypatch.context() as patch:
        patch.setattr(Archive, "save", fail)
        host.play("c3")
        until(
            lambda: "Your own copy is behind. The disk is full." in host._table.snapshot.room_note
        )
    guest.play("e5")
    assert bw.matches()[0].moves == ("c3", "e5")
    until(lambda: not host._table.snapshot.room_note)


def test_a_log_that_disagrees_never_spoils_the_saved_copy(pair):
    host, _ = pair
    host.play("c3")
    log = host._table.authority.link._log
    moves = [{"type": "move", "seat": seat, "move": move} for seat, move in enumerate(["a1", "f6"])]
    with closing(Archive(home())) as archive, pytest.raises(bw.OnlineError, match="differs"):
        archive.save(Log(log.key, log.entries[:-1] + moves), "local")
    assert bw.matches()[0].moves == ("c3",)
