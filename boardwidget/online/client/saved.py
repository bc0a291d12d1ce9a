"""Each player's own copy of their matches, which outlives the room's ID and the relay."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import NamedTuple, overload

import sqlalchemy as sa

from ...display import Displayed
from ...home import home
from ...record import Match
from ..errors import OnlineError
from ..protocol.log import Log
from ..protocol.messages import encode
from ..storage.errors import using_files
from ..storage.sqlite import Sqlite

FILE, FORMAT, VERSION = "matches.sqlite3", "matches", 1

_TABLES = sa.MetaData()
_entries = sa.Table(
    "entries",
    _TABLES,
    sa.Column("room", sa.Text, primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("entry", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
_matches = sa.Table(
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
    sqlite_with_rowid=False,
)
_LAST = (
    _entries.select()
    .where(_entries.c.room == sa.bindparam("room"))
    .order_by(_entries.c.seq.desc())
    .limit(1)
)
_APPEND, _SUMMARISE = _entries.insert(), _matches.insert().prefix_with("OR REPLACE")


class Row(NamedTuple):
    """What the list says of a match. `bw.join(row.id, row.server)` resumes it."""

    room: str
    round: int  # how many matches came before it in the room
    played: datetime
    id: str  # the long ID, which never names another room
    server: str
    game: str
    first: str | None
    second: str | None
    plies: int
    status: str
    finished: bool

    @property
    def players(self) -> str:
        return f"{self.first or '(nobody)'} v {self.second or '(nobody)'}"

    @property
    def filename(self) -> str:
        game = re.sub(r"\W+", "", self.game.lower())
        return f"{game}-{self.room[:8]}-{self.round + 1}.json"


def long_id(id: str | None, room: str) -> str:
    return f"{id or '0000'}-{room[:8]}"


class Archive:
    """The file. Both seats of a room may write to it at once."""

    def __init__(self, folder: Path) -> None:
        self._database = Sqlite(folder / FILE, durable=False)
        self._database.prepare(_TABLES, FORMAT, VERSION)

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
            first = len(log.earlier) - sum(entry["type"] == "rematch" for entry in new)
            for round, match in enumerate([*log.earlier[first:], log.match], first):
                place = (log.key, round, time.time(), long_id(log.id, log.key), server)
                result = (len(match.moves), match.status, match.outcome is not None)
                summary = (*place, match.game.title, *match.players, *result)
                connection.execute(_SUMMARISE, dict(zip(Row._fields, summary, strict=True)))

    def rows(self) -> list[Row]:
        newest = _matches.select().order_by(_matches.c.played.desc(), _matches.c.round.desc())
        with self._database.transaction(write=False) as connection:
            return [
                Row(room, round, datetime.fromtimestamp(played), *rest)
                for room, round, played, *rest in connection.execute(newest)
            ]

    def match(self, row: Row) -> Match:
        query = sa.select(_entries.c.entry).filter_by(room=row.room).order_by("seq")
        with self._database.transaction(write=False) as connection:
            log = Log(row.room, map(json.loads, connection.execute(query).scalars()))
        return [*log.earlier, log.match][row.round]


class Matches(Sequence[Match], Displayed):
    """Saved online matches, newest first. Each is read when it is asked for.

    `rows` describes them without reading them, in a form that pandas takes.
    """

    _widget = "boardwidget.widgets.matches.widget:MatchList"

    def __init__(self, folder: Path, rows: list[Row]) -> None:
        self._folder, self.rows = folder, rows

    @classmethod
    def load(cls) -> Matches:
        with using_files():
            folder = home()
        with closing(Archive(folder)) as archive:
            return cls(folder, archive.rows())

    def export(self, folder: str | PathLike[str]) -> list[Path]:
        """Save every match as a file in `folder`, and return their paths."""
        target = Path(folder).expanduser()
        target.mkdir(parents=True, exist_ok=True)
        unread = []
        with closing(Archive(self._folder)) as archive:
            for row in self.rows:
                try:
                    archive.match(row).save(target / row.filename)
                except ValueError as error:  # such as a user's own game, not defined here
                    unread.append(error)
        if unread:
            raise OnlineError(f"All but {len(unread)} of the matches were exported. {unread[0]}")
        return [target / row.filename for row in self.rows]

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> Match: ...
    @overload
    def __getitem__(self, index: slice) -> Matches: ...
    def __getitem__(self, index: int | slice) -> Match | Matches:
        if isinstance(index, slice):
            return Matches(self._folder, self.rows[index])
        row = self.rows[index]
        with closing(Archive(self._folder)) as archive:
            return archive.match(row)

    def __repr__(self) -> str:
        return "<Saved online matches>"

    def __str__(self) -> str:
        if not self.rows:
            return "No online match is saved yet."
        table = [("#", "Played", "Room", "Game", "Players", "Plies", "Status")]
        for number, row in enumerate(self.rows):
            when = f"{row.played:%Y-%m-%d %H:%M}"
            plies = str(row.plies)
            table.append((str(number), when, row.id, row.game, row.players, plies, row.status))
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in table)
