"""Each player's own copy of a room, in the file of saved games. It outlives the relay."""

import json

import sqlalchemy as sa

from ...record import Match
from ...storage.saved.row import Row
from ...storage.saved.schema import SUMMARISE, by_side, entries, summary
from ...storage.saved.store import Store
from ..errors import OnlineError
from ..protocol.log import Log
from ..protocol.messages import encode
from .seats import Ticket

_LAST = (
    entries.select()
    .where(entries.c.room == sa.bindparam("room"))
    .order_by(entries.c.seq.desc())
    .limit(1)
)
_APPEND = entries.insert()


def long_id(id: str | None, room: str) -> str:
    return f"{id or '0000'}-{room[:8]}"


class Archive(Store):
    """The saved games, those of rooms included. Both seats of a room may write to it at once."""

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
                row = summary(match, by_side(proofs, round)) | place | {"round": round}
                connection.execute(SUMMARISE, row)

    def match(self, row: Row) -> Match:
        if not row.id:
            return super().match(row)
        query = sa.select(entries.c.seq, entries.c.entry).filter_by(room=row.room).order_by("seq")
        with self._database.transaction(write=False) as connection:
            log = Log.read(row.room, connection.execute(query).all())
        if log.misfit:
            raise ValueError(log.misfit)
        if row.round > len(log.earlier):
            raise ValueError("This saved game is damaged: the end of its room's log is missing.")
        return [*log.earlier, log.match][row.round]

    def _own_seats(self) -> dict[str, set[str]]:
        return Ticket.proofs(self._folder)
