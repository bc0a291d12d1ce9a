"""The file of saved games, and each player's own copy of a room in it, which outlives the relay.

docs/protocol.md describes the schema. `storage.saved` adds local games, and reads them all.
"""

import json
import time
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ...record import Match, text
from ...storage.sqlite import Sqlite
from ..errors import OnlineError
from ..protocol.log import Log
from ..protocol.messages import encode

FILE, FORMAT, VERSION = "matches.sqlite3", "matches", 2

_TABLES = sa.MetaData()
_SINCE_2 = ("score", "first_side", "second_side", "first_seat", "second_seat", "level")
summaries = sa.Table(
    "matches",
    _TABLES,
    sa.Column("room", sa.Text, primary_key=True),
    sa.Column("round", sa.Integer, primary_key=True),
    sa.Column("played", sa.Double, nullable=False),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("server", sa.Text, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("first", sa.Text),
    sa.Column("second", sa.Text),
    sa.Column("plies", sa.Integer, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
    *(sa.Column(name, sa.Text) for name in _SINCE_2),
    sqlite_with_rowid=False,
)
entries = sa.Table(
    "entries",
    _TABLES,
    sa.Column("room", sa.Text, primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("entry", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
local_games = sa.Table(
    "local_games",
    _TABLES,
    sa.Column("room", sa.Text, primary_key=True),
    sa.Column("match", sa.Text, nullable=False),
    sa.Column("seats", sa.Text, nullable=False),
)
settings = sa.Table(
    "settings",
    _TABLES,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
_LAST = (
    entries.select()
    .where(entries.c.room == sa.bindparam("room"))
    .order_by(entries.c.seq.desc())
    .limit(1)
)
_APPEND, SUMMARISE = entries.insert(), summaries.insert().prefix_with("OR REPLACE")


def long_id(id: str | None, room: str) -> str:
    return f"{id or '0000'}-{room[:8]}"


def summary(match: Match, seats: list[str | None]) -> dict[str, Any]:
    """The columns that a match itself decides. `seats` says who holds each side."""
    return {
        "played": time.time(),
        "game": match.game.title,
        "plies": len(match.moves),
        "status": match.status,
        "finished": match.outcome is not None,
        "score": text.result(match.game, match.outcome),
        **_pair("first", "second", match.players),
        **_pair("first_side", "second_side", match.game.sides),
        **_pair("first_seat", "second_seat", seats),
    }


class Archive:
    """Both seats of a room may write to it at once."""

    def __init__(self, folder: Path) -> None:
        self._database = Sqlite(folder / FILE, durable=False)
        self._database.prepare(_TABLES, FORMAT, VERSION, migrations={1: _migrate_from_1})

    def close(self) -> None:
        self._database.close()

    def save(self, log: Log, server: str) -> None:
        """Add the entries of `log` that are not here yet."""
        with self._database.transaction(write=True) as connection:
            last = connection.execute(_LAST, {"room": log.key}).first()
            start = last.seq + 1 if last else 0
            if not (new := log.entries[start:]):
                return
            if last and json.loads(last.entry) != log.entries[last.seq]:
                raise OnlineError("The saved copy differs from the room's log.", "diverged")
            rows = [
                {"room": log.key, "seq": seq, "entry": encode(entry)}
                for seq, entry in enumerate(new, start)
            ]
            connection.execute(_APPEND, rows)
            proofs = [each.proof if each else None for each in log.players]
            place = {"room": log.key, "id": long_id(log.id, log.key), "server": server}
            first = len(log.earlier) - sum(entry["type"] == "rematch" for entry in new)
            for round, match in enumerate([*log.earlier[first:], log.match], first):
                row = summary(match, _by_side(proofs, round)) | place | {"round": round}
                connection.execute(SUMMARISE, row)


def _pair(first: str, second: str, values: Any) -> dict[str, Any]:
    return dict(zip((first, second), values, strict=True))


def _by_side(by_seat: list[str | None], round: int) -> list[str | None]:
    return by_seat[::-1] if round % 2 else by_seat


def _migrate_from_1(connection: sa.Connection) -> None:
    """It plays no move, so a game that is not defined in this kernel is migrated like any other."""
    for name in _SINCE_2:
        connection.exec_driver_sql(f"ALTER TABLE matches ADD COLUMN {name} TEXT")
    _TABLES.create_all(connection, [local_games, settings])
    for row in connection.execute(summaries.select()).all():
        log = sa.select(entries.c.entry).filter_by(room=row.room).order_by("seq")
        try:
            opening, *rest = map(json.loads, connection.execute(log).scalars().all())
            first, second = opening["match"]["players"]
            proofs = {each["seat"]: each["proof"] for each in rest if each["type"] == "sit"}
            scores = {f"{first.title()} wins": "1-0", f"{second.title()} wins": "0-1"}
            verdict = row.status.partition(":")[0].rstrip(".")
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # a damaged room stays in the list, with no result
        seats = _by_side([proofs.get(0), proofs.get(1)], row.round)
        connection.execute(
            summaries.update().filter_by(room=row.room, round=row.round),
            {
                "score": (scores | {"Draw": "1/2-1/2"}).get(verdict) if row.finished else "*",
                **_pair("first_side", "second_side", (first, second)),
                **_pair("first_seat", "second_seat", seats),
            },
        )
