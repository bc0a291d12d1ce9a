"""The referee's tables, and every query on them. docs/formats.md describes the schema."""

import random
import time
from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from ..protocol.messages import Json, encode

FORMAT, VERSION = "rooms", 1
IDS = tuple(f"{number:04}" for number in range(10_000))

TABLES = sa.MetaData()
_entries = sa.Table(
    "room_entries",
    TABLES,
    sa.Column("serial", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    sa.Column("room", sa.Text, nullable=False),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("entry", sa.Text, nullable=False),
    sa.UniqueConstraint("room", "seq"),
)
_ids = sa.Table(
    "room_ids",
    TABLES,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("room", sa.Text, nullable=False, unique=True),
    sa.Column("expires", sa.Double, nullable=False),
)
_hubs = sa.Table(
    "room_hubs",
    TABLES,
    sa.Column("hub", sa.Text, primary_key=True),
    sa.Column("proofs", sa.Text, nullable=False),
    sa.Column("expires", sa.Double, nullable=False),
)

# Built once, since building one of these costs more than running it.
_APPEND = _entries.insert().inline()
_AFTER = _entries.select().where(_entries.c.serial > sa.bindparam("serial")).order_by("serial")
_ELSEWHERE = sa.select(_hubs.c.proofs).where(
    _hubs.c.hub != sa.bindparam("hub"), _hubs.c.expires > sa.bindparam("now")
)
_ANNOUNCE = _hubs.update().where(_hubs.c.hub == sa.bindparam("me"))


class Store:
    """The tables, within one transaction."""

    def __init__(self, connection: sa.Connection) -> None:
        self._run = connection.execute
        self._now = time.time()

    def last_serial(self) -> int:
        return self._run(sa.select(sa.func.max(_entries.c.serial))).scalar() or 0

    def entries_after(self, serial: int) -> Iterator[tuple[int, str, int, str]]:
        """(serial, room, seq, entry as JSON) for every room, in the order of their commits."""
        return iter(self._run(_AFTER, {"serial": serial}))

    def entries_of(self, room: str) -> list[tuple[int, str]]:
        """(seq, entry as JSON)."""
        query = sa.select(_entries.c.seq, _entries.c.entry).filter_by(room=room).order_by("seq")
        return [(seq, entry) for seq, entry in self._run(query)]

    def append(self, entries: Sequence[tuple[str, int, Json]]) -> None:
        rows = [{"room": room, "seq": seq, "entry": encode(entry)} for room, seq, entry in entries]
        if rows:
            self._run(_APPEND, rows)

    def room_with(self, id: str) -> str | None:
        query = sa.select(_ids.c.room).where(_ids.c.id == id, _ids.c.expires > self._now)
        return self._run(query).scalar()

    def keep_ids(self, rooms: Sequence[str], seconds: float) -> int:
        """Hold these rooms' IDs for `seconds` from now. Returns how many still had one."""
        renewal = _ids.update().where(_ids.c.room.in_(rooms)).values(expires=self._now + seconds)
        return self._run(renewal).rowcount

    def draw_id(self, room: str, seconds: float) -> str | None:
        """Give `room` a random free ID: while there is any, one that no room has had."""
        chance = random.SystemRandom()
        guesses = chance.sample(IDS, min(20, len(IDS)))
        used = set(self._run(sa.select(_ids.c.id).where(_ids.c.id.in_(guesses))).scalars())
        free = [id for id in guesses if id not in used]
        if not free:
            expiry = {row.id: row.expires for row in self._run(_ids.select())}
            free = [id for id in IDS if id not in expiry]
            free = free or [id for id, expires in expiry.items() if expires <= self._now]
        if not free:
            return None
        id = chance.choice(free)
        self._run(_ids.delete().filter_by(id=id))
        self._run(_ids.insert().values(id=id, room=room, expires=self._now + seconds))
        return id

    def announce(self, hub: str, proofs: set[str], seconds: float) -> None:
        """Say who is connected to `hub`. If it dies, they count as away after `seconds`."""
        row = {"proofs": " ".join(proofs), "expires": self._now + seconds}
        if not self._run(_ANNOUNCE, {"me": hub, **row}).rowcount:
            self._run(_hubs.delete().where(_hubs.c.expires < self._now))
            self._run(_hubs.insert().values(hub=hub, **row))

    def present_elsewhere(self, hub: str) -> set[str]:
        rows = self._run(_ELSEWHERE, {"hub": hub, "now": self._now}).scalars()
        return {proof for proofs in rows for proof in str(proofs).split()}
