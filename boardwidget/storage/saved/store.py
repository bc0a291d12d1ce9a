"""The file of saved games. `online.client.saved` adds the logs of rooms to it."""

import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from ...home import made
from ...play.seating import PlayerSpec
from ...play.snapshot import Seat
from ...record import Match
from ..errors import using_files
from ..sqlite import Sqlite
from . import schema
from .row import Result, Row
from .schema import SUMMARISE, local_games, settings, summaries, summary
from .seats import describe, level_faced, restore

WATCH_PAUSE = 0.25  # seconds
_NEWEST_FIRST = summaries.select().order_by(summaries.c.played.desc(), summaries.c.round.desc())


class Saved(NamedTuple):
    """Where a local game was written, and as what."""

    room: str
    text: str | None = None


class Store:
    def __init__(self, folder: Path) -> None:
        with using_files():
            self._folder = made(folder)
        self._database = Sqlite(folder / schema.FILE, durable=False)
        self._database.prepare(
            schema.TABLES, schema.FORMAT, schema.VERSION, migrations=schema.MIGRATIONS
        )

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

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

    def save_local(
        self, match: Match, seats: Mapping[str, Seat], before: Saved, played: float
    ) -> Saved:
        """Replace `before`. If another board has played on from it, both games are kept."""
        room, text = before.room, json.dumps(match.to_dict())
        seated = [seats[side] for side in match.game.sides]
        row = summary(match, [seat.kind for seat in seated]) | {"round": 0, "id": "", "server": ""}
        row |= {"level": level_faced(match, seats), "played": played}
        game = {"match": text, "seats": json.dumps([describe(seat) for seat in seated])}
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
        proofs = self._own_seats()
        with self._database.transaction(write=False) as connection:
            found = connection.execute(_NEWEST_FIRST).all()
        return [
            _row(each, proofs.get(each.room, set()) if each.id else {"person"}) for each in found
        ]

    def match(self, row: Row) -> Match:
        """Raises ValueError if its game is not defined here, or it is damaged."""
        return Match.from_dict(self._local(row, "match"))

    def players(self, row: Row) -> list[PlayerSpec]:
        """Who to seat on each side of a local game."""
        return [restore(seat) for seat in self._local(row, "seats")]

    def watch(self, on_change: Callable[[], None], stop_event: Event) -> None:
        """Until stopped, call `on_change` at once and after each save, by any kernel."""
        self._database.watch(on_change, stop_event, WATCH_PAUSE)

    def _own_seats(self) -> dict[str, set[str]]:
        """For each room, the proofs of the seats that the user has held."""
        return {}

    def _local(self, row: Row, column: str) -> Any:
        query = sa.select(local_games.c[column]).filter_by(room=row.room)
        with self._database.transaction(write=False) as connection:
            text = connection.execute(query).scalar()
        try:
            return json.loads(text or "")
        except ValueError:
            raise ValueError(f"This saved game is damaged in {self._database.name}.") from None


def _row(stored: Sequence[Any], own_seats: set[str]) -> Row:
    room, round, played, id, server, game, first, second, plies, status, finished, *new = stored
    score, first_side, second_side, first_seat, second_seat, level = new
    side = opponent = None
    results: dict[str, Result] = {"1/2-1/2": "drawn"}
    match first_seat in own_seats, second_seat in own_seats:
        case True, False:
            side, opponent = first_side, second
            results |= {"1-0": "won", "0-1": "lost"}
        case False, True:
            side, opponent = second_side, first
            results |= {"1-0": "lost", "0-1": "won"}
    result = results.get(score, "finished") if finished else "unfinished"
    where = (room, round, datetime.fromtimestamp(played), id, server)
    return Row(*where, game, first, second, plies, status, finished, side, opponent, result, level)
