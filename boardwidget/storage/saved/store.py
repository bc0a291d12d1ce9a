"""The file of saved games. `online.client.saved` adds the logs of rooms to it."""

import json
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

import sqlalchemy as sa

from ...home import explain, made
from ...play import saving
from ...play.snapshot import Snapshot
from ...record import Match
from ..errors import StorageError
from ..sqlite import Sqlite
from . import schema
from .row import Result, Row
from .schema import SUMMARISE, entries, local_games, settings, summaries, summary

WATCH_PAUSE = 0.25  # seconds
_LISTED = summaries.select().where(summaries.c.plies > 0)
_NEWEST_FIRST = _LISTED.order_by(summaries.c.played.desc(), summaries.c.round.desc())
_GAME_COLUMNS = ("match", "seats", "movers")

Deleted = list[tuple[sa.Table, dict[str, Any]]]  # rows that were taken out, and from where


class Saved(NamedTuple):
    """Where a local game was written, and as what."""

    room: str
    text: str | None = None


class Store(AbstractContextManager["Store"]):
    def __init__(self, folder: Path) -> None:
        try:
            self._folder = made(folder)
        except OSError as error:
            raise StorageError(explain(error), "disk-full") from None
        self._database = Sqlite(folder / schema.FILE, durable=False)
        self._database.prepare(
            schema.TABLES, schema.FORMAT, schema.VERSION, migrations=schema.MIGRATIONS
        )

    def close(self) -> None:
        self._database.close()

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def autosave(self) -> bool:
        """Whether the user wants local games saved."""
        query = sa.select(settings.c.value).filter_by(name="autosave")
        with self._database.transaction(write=False) as connection:
            return connection.execute(query).scalar() != "off"

    @autosave.setter
    def autosave(self, on: bool) -> None:
        setting = {"name": "autosave", "value": "on" if on else "off"}
        with self._database.transaction(write=True) as connection:
            connection.execute(settings.insert().prefix_with("OR REPLACE"), setting)

    def save_local(self, now: Snapshot, before: Saved, played: float) -> Saved:
        """Replace `before`. If another board has played on from it, both games are kept."""
        match, data = now.match, saving.to_dict(now)
        game = {name: json.dumps(data[name]) for name in _GAME_COLUMNS}
        room, text = before.room, game["match"]
        row = summary(match, [seat.kind for seat in now.seats.values()])
        row |= {"round": 0, "id": "", "server": "", "played": played, "origin": now.origin}
        row["level"] = now.level and now.level.title()
        with self._database.transaction(write=True) as connection:
            query = sa.select(local_games.c.match).filter_by(room=room)
            stored = connection.execute(query).scalar()
            if stored == text and match.outcome:  # looking at it again changes no date or record
                return Saved(room, text)
            if before.text and stored not in (None, before.text, text):
                room = secrets.token_hex(16)
            connection.execute(
                local_games.insert().prefix_with("OR REPLACE").values(room=room), game
            )
            connection.execute(SUMMARISE, row | {"room": room})
        return Saved(room, text)

    def rows(self) -> list[Row]:
        """Every game that has a move, newest first."""
        proofs = self._own_seats()
        with self._database.transaction(write=False) as connection:
            found = connection.execute(_NEWEST_FIRST).all()
        return [
            _row(each, proofs.get(each.room, set()) if each.id else {"person"}) for each in found
        ]

    def match(self, row: Row) -> Match:
        """Raises ValueError if its game is not defined here, or it is damaged."""
        return Match.from_dict(self.local_game(row)["match"])

    def local_game(self, row: Row) -> dict[str, Any]:
        """What `play.saving.from_dict` takes."""
        query = sa.select(local_games, summaries.c.origin, summaries.c.level)
        query = query.where(local_games.c.room == row.room, summaries.c.room == local_games.c.room)
        with self._database.transaction(write=False) as connection:
            stored = connection.execute(query).mappings().first()
        if not stored:
            raise ValueError("That game has been deleted.")
        try:
            data = {name: json.loads(stored[name]) for name in _GAME_COLUMNS}
        except ValueError:
            raise ValueError(f"This saved game is damaged in {self._database.name}.") from None
        data |= {"origin": stored.origin, "level": stored.level and stored.level.lower()}
        return saving.LOCAL_GAME.header | data | {"id": row.room, "clicked": True}

    def delete(self, row: Row) -> Deleted:
        """Remove a game, and return it for `undelete`. A room's log goes with its last game."""
        deleted: Deleted = []

        def take(table: sa.Table, **where: object) -> None:
            found = connection.execute(table.select().filter_by(**where)).mappings()
            deleted.extend((table, dict(each)) for each in found)
            connection.execute(table.delete().filter_by(**where))

        with self._database.transaction(write=True) as connection:
            take(summaries, room=row.room, round=row.round)
            if not connection.execute(_LISTED.filter_by(room=row.room)).first():
                for table in (summaries, entries, local_games):
                    take(table, room=row.room)
        return deleted

    def undelete(self, deleted: Deleted) -> None:
        """Whatever has been saved since in its place stays."""
        with self._database.transaction(write=True) as connection:
            for table, values in deleted:
                connection.execute(table.insert().prefix_with("OR IGNORE"), values)

    def watch(self, on_change: Callable[[], None], stop_event: Event) -> None:
        """Until stopped, call `on_change` at once and after each save, by any kernel."""
        self._database.watch(on_change, stop_event, WATCH_PAUSE)

    def _own_seats(self) -> dict[str, set[str]]:
        """For each room, the proofs of the seats that the user has held."""
        return {}


def _row(stored: sa.Row[Any], own_seats: set[str]) -> Row:
    side = opponent = None
    results: dict[str, Result] = {"1/2-1/2": "drawn"}
    match stored.first_seat in own_seats, stored.second_seat in own_seats:
        case True, False:
            side, opponent = stored.first_side, stored.second
            results |= {"1-0": "won", "0-1": "lost"}
        case False, True:
            side, opponent = stored.second_side, stored.first
            results |= {"1-0": "lost", "0-1": "won"}
    result = results.get(stored.score, "finished") if stored.finished else "unfinished"
    room, round, played, *as_stored = stored[: Row._fields.index("side")]
    derived = (side, opponent, result, stored.level, stored.origin == "practice")
    return Row._make((room, round, datetime.fromtimestamp(played), *as_stored, *derived))
