"""The tables of the file of saved games, and their migrations. docs/protocol.md describes them."""

import json
import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from ...record import Match, text

FILE, FORMAT, VERSION = "matches.sqlite3", "matches", 2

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
    TABLES.create_all(connection, [local_games, settings])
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
        seats = by_side([proofs.get(0), proofs.get(1)], row.round)
        connection.execute(
            summaries.update().filter_by(room=row.room, round=row.round),
            {
                "score": (scores | {"Draw": "1/2-1/2"}).get(verdict) if row.finished else "*",
                **_pair("_side", (first, second)),
                **_pair("_seat", seats),
            },
        )


MIGRATIONS = {1: _migrate_from_1}
