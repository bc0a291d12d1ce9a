"""The tables of the file of saved games, and their migrations. docs/formats.md describes them."""

import json
import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from ...record import Match, text
from ...record.file import BUILT_IN_NAME

FILE, FORMAT, VERSION = "matches.sqlite3", "matches", 3

TABLES = sa.MetaData()
_SINCE_2 = ("score", "first_side", "second_side", "first_seat", "second_seat", "level")
summaries = sa.Table(
    "matches",
    TABLES,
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
    sa.Column("origin", sa.Text),
    sqlite_with_rowid=False,
)
entries = sa.Table(
    "entries",
    TABLES,
    sa.Column("room", sa.Text, primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("entry", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
local_games = sa.Table(
    "local_games",
    TABLES,
    sa.Column("room", sa.Text, primary_key=True),
    sa.Column("match", sa.Text, nullable=False),
    sa.Column("seats", sa.Text, nullable=False),
    sa.Column("movers", sa.Text, nullable=False, server_default="[]"),
)
settings = sa.Table(
    "settings",
    TABLES,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
SUMMARISE = summaries.insert().prefix_with("OR REPLACE")


def summary(match: Match, seats: Sequence[str | None]) -> dict[str, Any]:
    """The columns that a match itself decides. `seats` says who holds each side."""
    return {
        "played": time.time(),
        "game": match.game.title,
        "plies": len(match.moves),
        "status": match.status,
        "finished": match.outcome is not None,
        "score": text.result(match.game, match.outcome),
        **_pair("", match.players),
        **_pair("_side", match.game.sides),
        **_pair("_seat", seats),
    }


def _pair(suffix: str, values: Sequence[str | None]) -> dict[str, Any]:
    return {f"first{suffix}": values[0], f"second{suffix}": values[1]}


def by_side(by_seat: list[str | None], round: int) -> list[str | None]:
    """A room's host and guest swap sides at each rematch."""
    return by_seat[::-1] if round % 2 else by_seat


def _migrate_from_1(connection: sa.Connection) -> None:
    """It plays no move, so a game that is not defined in this kernel is migrated like any other."""
    for name in _SINCE_2:
        connection.exec_driver_sql(f"ALTER TABLE matches ADD COLUMN {name} TEXT")
    connection.exec_driver_sql(
        'CREATE TABLE local_games (room TEXT PRIMARY KEY NOT NULL, "match" TEXT NOT NULL,'
        " seats TEXT NOT NULL)"
    )
    settings.create(connection)
    for row in connection.exec_driver_sql("SELECT * FROM matches").all():
        log = sa.select(entries.c.entry).filter_by(room=row.room).order_by("seq")
        try:
            opening, *rest = map(json.loads, connection.execute(log).scalars().all())
            first, second = opening["match"]["players"]
            proofs = {each["seat"]: each["proof"] for each in rest if each["type"] == "sit"}
            scores = {f"{first.title()} wins": "1-0", f"{second.title()} wins": "0-1"}
            verdict = row.status.partition(":")[0].rstrip(".")
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # a damaged room stays in the list, with no result
        seats = by_side([proofs.get(0), proofs.get(1)], row.round)
        connection.execute(
            summaries.update().filter_by(room=row.room, round=row.round),
            {
                "score": (scores | {"Draw": "1/2-1/2"}).get(verdict) if row.finished else "*",
                **_pair("_side", (first, second)),
                **_pair("_seat", seats),
            },
        )


def _migrate_from_2(connection: sa.Connection) -> None:
    """Version 2 has each seat as data, but earlier movers only as a name: "Easy, then Hard"."""
    connection.exec_driver_sql("ALTER TABLE matches ADD COLUMN origin TEXT")
    connection.exec_driver_sql("ALTER TABLE local_games ADD movers TEXT NOT NULL DEFAULT '[]'")
    local = summaries.c.room == local_games.c.room
    for row in connection.execute(sa.select(local_games, summaries.c.level).where(local)).all():
        level = row.level and row.level.lower()
        connection.execute(
            summaries.update().filter_by(room=row.room), {"origin": "new" if level else "loaded"}
        )
        try:
            match, movers, kinds = json.loads(row.match), [], {}
            for (side, label), seat in zip(
                match["players"].items(), json.loads(row.seats), strict=True
            ):
                own = _movers_in_2(side, label, seat, level)
                kinds[side] = "mixed" if len({each["kind"] for each in own}) > 1 else own[0]["kind"]
                movers += own
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # a damaged game stays in the list, as it was
        game = {"match": json.dumps(match | {"kinds": kinds}), "movers": json.dumps(movers)}
        connection.execute(local_games.update().filter_by(room=row.room), game)


def _movers_in_2(side: str, label: str | None, seat: Any, level: str | None) -> list[Any]:
    seated = "person" if seat["kind"] == "person" else "program"
    movers = []
    for name in label.split(", then ") if label and label != seat.get("name") else [label]:
        kind = "program" if BUILT_IN_NAME.fullmatch(name or "") else "person"
        kind = seated if name == seat.get("name") else kind
        mover = {"side": side, "since": 0, "kind": kind, "name": None if name == "Human" else name}
        movers.append(mover | {"level": level if kind == "program" else None})
    return movers


MIGRATIONS = {1: _migrate_from_1, 2: _migrate_from_2}
