"""Answers requests from the logs of the rooms, within a transaction."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from ...record import Match
from ...storage.errors import StorageError
from ...storage.url import connect
from ..errors import OnlineError
from ..protocol import messages
from ..protocol.log import GUEST, HOST, Log, fingerprint, fits, rules_differ
from ..protocol.messages import Json, clean_name, proof_of
from ..protocol.rulings import rule
from . import store

MAX_ENTRIES = 20_000  # in one room

logger = logging.getLogger("boardwidget.online")
logger.addHandler(logging.NullHandler())  # a kernel shows its troubles on the board


@dataclass(frozen=True)
class Attendance:
    """The room that a connection has entered, and its seat's proof unless it only watches."""

    room: str
    proof: str | None


def failure(request: Json) -> Json:
    """Log the exception that is being handled, and refuse the request that caused it."""
    logger.exception("a %s request failed", request["type"])
    error = OnlineError("The referee could not carry that out.", "failed")
    return messages.refusal(request["ref"], error)


class Referee:
    """Keeps the logs of busy rooms in memory, and brings them up to date before each ruling.

    It belongs to one thread.
    """

    def __init__(self, database: str | Path, idle: float) -> None:
        self.database, self.idle = connect(database), idle
        self.identity = self.database.prepare(
            store.TABLES, store.FORMAT, store.VERSION, writable=True
        )
        self.logs: dict[str, Log] = {}
        self.changed: set[str] = set()  # rooms with news, for the hub to pass on and clear
        self.damaged: set[str] = set()  # rooms whose logs could not be read when last asked for
        self._serial: int | None = None  # the last entry, of any room, that has been read
        self._written: list[tuple[str, int, Json]] = []
        self._full: StorageError | None = None

    @contextmanager
    def session(self, *, write: bool, full: StorageError | None = None) -> Iterator[store.Store]:
        """A transaction. With `full`, whatever needs to write is refused with that error."""
        self._written, self._full = [], full
        try:
            with self.database.transaction(write=write) as connection:
                self._store = store.Store(connection)
                self._catch_up()
                yield self._store
                self._store.append(self._written)
        except BaseException:
            for room, _, _ in self._written:  # only the database knows what became of these
                self.logs.pop(room, None)
            raise
        for room, _, entry in self._written:
            if entry["type"] in ("open", "sit", "free", "forfeit", "rematch"):
                logger.info("room %s (%s): %s", self.logs[room].id, room[:6], entry["type"])

    def answer(self, request: Json, place: Attendance | None) -> Json:
        """The reply to `request`, to be sent only once the session has committed."""
        try:
            return self._carry_out(request, place) | {"ref": request["ref"]}
        except OnlineError as error:
            return messages.refusal(request["ref"], error)
        except sa.exc.DBAPIError:
            raise
        except Exception:  # a fault in one game must not reach other rooms
            return failure(request)

    def log(self, room: str) -> Log:
        if room not in self.logs:
            try:
                self.logs[room] = Log.read(room, self._store.entries_of(room))
            except OnlineError as error:
                if error.code == "damaged" and room not in self.damaged:
                    self.damaged.add(room)
                    logger.error("the log of room %s is damaged in %s", room, self.database.name)
                raise
            self.damaged.discard(room)
            self.changed.add(room)
        return self.logs[room]

    def _catch_up(self) -> None:
        if self._serial is None:
            self._serial = self._store.last_serial()
        for serial, room, seq, entry in self._store.entries_after(self._serial):
            self._serial, log = serial, self.logs.get(room)
            if log and seq == len(log):
                self.changed.add(room)
                try:
                    log.append(messages.decode("entry", entry))
                except Exception:  # it is damaged, or other rules wrote it: reading anew says so
                    del self.logs[room]

    def _carry_out(self, request: Json, place: Attendance | None) -> Json:
        match request["type"]:
            case "hello":
                return {"type": "welcome", "protocol": messages.VERSION, "store": self.identity}
            case "find":
                return self._describe(self._find(request["id"]))
            case "look":
                return self._describe(self.log(request["room"]))
            case "host":
                return self._describe(self._host(request))
            case "sit":
                return self._describe(self._sit(request))
            case "enter":
                self._enter(request)
            case _:
                self._act(request, place)
        return {"type": "ok"}

    def _describe(self, log: Log) -> Json:
        current = log.id is not None and self._store.room_with(log.id) == log.key
        return {
            "type": "room",
            "room": log.key,
            "id": log.id if current else None,
            "game": log.match.game.title,
            "opening": log.entries[0]["match"],
            "fingerprint": log.entries[0].get("fingerprint"),
            "finished": log.match.outcome is not None,
            "sides": list(log.sides),
            "players": [each and {"name": each.name, "proof": each.proof} for each in log.players],
        }

    def _find(self, id: str) -> Log:
        if room := self._store.room_with(id):
            return self.log(room)
        raise OnlineError(f"There is no room {id}.", "unknown-room")

    def _host(self, request: Json) -> Log:
        room, name = request["room"], clean_name(request["name"])
        if room in self.logs or self._store.entries_of(room):  # the request was sent again
            return self.log(room)
        try:
            match = Match.from_dict(request["match"])
        except ValueError as error:
            raise OnlineError(f"That game cannot be hosted here. {error}", "unknown-game") from None
        if match.moves or match.outcome:
            raise OnlineError("A room starts from an unfinished position, with no moves.")
        if not fits(request, match.state):
            raise OnlineError(rules_differ(match.game, "the starting position"), "rules-differ")
        opening = Match.from_moves(match.state, move_limit=match.move_limit).to_dict()
        self._require_space()
        if not (id := self._store.draw_id(room, self.idle)):
            raise OnlineError(
                f"All {len(store.IDS):,} room IDs are taken. One is freed when its room has been "
                f"empty for {self.idle / 3600:g} hours: try later, or on another relay.",
                "no-ids",
            )
        entry = {"type": "open", "id": id, "match": opening} | fingerprint(match.state)
        log = self.logs[room] = Log(room, [entry])
        self._written.append((room, 0, entry))
        proof = proof_of(request["secret"])
        self._append(log, {"type": "sit", "seat": HOST, "name": name, "proof": proof})
        return log

    def _sit(self, request: Json) -> Log:
        log, proof = self.log(request["room"]), proof_of(request["secret"])
        if log.seat_of(proof) is None:
            if log.players[GUEST] or log.match.outcome or proof in log.proofs:
                raise OnlineError("This room has no free seat.", "full")
            name = clean_name(request["name"])
            self._append(log, {"type": "sit", "seat": GUEST, "name": name, "proof": proof})
        return log

    def _enter(self, request: Json) -> None:
        log, secret = self.log(request["room"]), request["secret"]
        if request["since"] > len(log):
            raise OnlineError("The relay has lost part of this room's log.", "diverged")
        seated = secret and log.seat_of(proof_of(secret)) is not None
        if seated and not self._full and not self._store.keep_ids([log.key], self.idle):
            id = self._store.draw_id(log.key, self.idle)  # another room has taken the old one
            if id != log.id:
                self._append(log, {"type": "number", "id": id})

    def _act(self, request: Json, place: Attendance | None) -> None:
        if place is None:
            raise OnlineError("Enter a room first.", "no-seat")
        log = self.log(place.room)
        if request["ref"] in log.refs:  # only its acknowledgement was lost
            return
        if (seat := log.seat_of(place.proof)) is None:
            raise OnlineError("You have no seat in this room, and can only watch.", "no-seat")
        self._append(log, rule(log, seat, request) | {"ref": request["ref"]})

    def _append(self, log: Log, entry: Json) -> None:
        self._require_space()
        if len(log) >= MAX_ENTRIES and entry["type"] not in ("forfeit", "number"):
            text = f"This room has reached its limit of {MAX_ENTRIES:,} entries. Host a new one."
            raise OnlineError(text, "room-limit")
        log.append(entry)
        self._written.append((log.key, len(log) - 1, entry))
        self.changed.add(log.key)

    def _require_space(self) -> None:
        if self._full:
            raise OnlineError(str(self._full), self._full.code)
