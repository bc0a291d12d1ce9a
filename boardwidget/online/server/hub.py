"""Runs a referee on a thread: it takes requests in batches, commits, and only then replies.

A relay has one hub. So has each kernel that plays without a relay.
"""

import secrets
import threading
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from ...storage.errors import StorageError
from ..errors import OnlineError
from ..protocol.messages import PAGE, Json, proof_of, refusal
from .referee import Attendance, Referee, failure, logger

IDLE = 24 * 3600.0  # seconds without a player, after which a room's ID is free
HEARTBEAT = 3.0  # seconds between a hub's announcements. One that misses three counts as stopped
STALLED = 20.0  # seconds without finishing a batch, after which a hub is not healthy
BATCH = 200  # requests that share one commit, and so one wait for the disk
_READS = ("hello", "find", "look")


class Peer(ABC):
    """A connection. The hub calls it on its own thread, so it must never block."""

    place: Attendance | None = None
    sent: int | None = None  # how much of the log it has; None while it asks for each page
    present: list[bool] | None = None  # who it was last told is there

    @abstractmethod
    def deliver(self, message: Json) -> None: ...


_Request = tuple[Peer, Json]
_Work = tuple[Peer, Json | None]  # a request, or None when the peer has gone


class Hub(AbstractContextManager["Hub"]):
    def __init__(self, database: str | Path, idle: float = IDLE) -> None:
        self._referee = Referee(database, idle)
        self._name = secrets.token_hex(8)
        self._inbox: SimpleQueue[_Work | None] = SimpleQueue()  # None only wakes the thread
        self._rooms: defaultdict[str, set[Peer]] = defaultdict(set)
        self._here: set[str] = set()  # the proofs of those who are connected to this hub
        self._elsewhere: set[str] = set()
        self._announce_at = self._renew_at = self._forget_at = 0.0
        self._woken = False  # whether another hub may have written
        self._stop = threading.Event()
        self._trouble: str | None = None  # the code of what is wrong with the database
        self._served_at = time.monotonic()
        watch = partial(self._referee.database.watch, self._wake, self._stop)
        self._threads = [
            threading.Thread(target=work, name="boardwidget-hub", daemon=True)
            for work in (self._run, watch)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def status(self) -> str:
        """Why requests cannot be carried out, or else "ok"."""
        alive = all(thread.is_alive() for thread in self._threads)
        working = alive and time.monotonic() < self._served_at + STALLED
        return (self._trouble or "ok") if working else "stalled"

    @property
    def damaged_rooms(self) -> int:
        return len(self._referee.damaged)

    def submit(self, peer: Peer, request: Json) -> None:
        """Take a well-formed request. It gets exactly one reply."""
        self._inbox.put((peer, request))

    def drop(self, peer: Peer) -> None:
        self._inbox.put((peer, None))

    def close(self) -> None:
        self._stop.set()
        self._inbox.put(None)
        for thread in self._threads:
            thread.join()
        self._referee.database.close()

    def __exit__(self, *error: object) -> None:
        self.close()

    def _wake(self) -> None:
        self._woken = True
        self._inbox.put(None)

    def _run(self) -> None:
        while not self._stop.is_set():
            self._serve(self._next_batch())
            self._served_at = time.monotonic()
        self._here, self._announce_at = set(), 0  # so that other hubs know at once
        self._serve([])

    def _next_batch(self) -> list[_Work]:
        batch = []
        with suppress(Empty):
            work = self._inbox.get(timeout=max(0, self._announce_at - time.monotonic()))
            while True:
                batch += [work] if work else []
                if len(batch) == BATCH:
                    break
                work = self._inbox.get_nowait()
        return batch

    def _serve(self, batch: list[_Work]) -> None:
        requests = [(peer, request) for peer, request in batch if request]
        replies = self._answer(requests)
        for (peer, request), reply in zip(requests, replies, strict=True):
            if request["type"] == "enter" and reply["type"] == "ok":
                proof = request["secret"] and proof_of(request["secret"])
                self._move(peer, Attendance(request["room"], proof))
                peer.sent, peer.present = request["since"], None
        for peer, work in batch:
            if work is None:
                self._move(peer, None)
        self._publish()
        for (peer, _), reply in zip(requests, replies, strict=True):
            peer.deliver(reply)

    def _answer(self, requests: list[_Request]) -> list[Json]:
        """A reply for each request, whatever happens."""
        heartbeat = time.monotonic() >= self._announce_at
        if heartbeat:
            self._announce_at = time.monotonic() + HEARTBEAT
        with suppress(Exception):
            return self._commit(requests, heartbeat)
        # Each part is tried again alone, so that only the one at fault fails.
        try:
            self._commit([], heartbeat)
        except Exception as error:
            self._report("failed", error)
        return [self._answer_alone(each) for each in requests]

    def _answer_alone(self, request: _Request) -> Json:
        try:
            return self._commit([request], heartbeat=False)[0]
        except Exception:
            return failure(request[1])

    def _commit(self, requests: list[_Request], heartbeat: bool) -> list[Json]:
        """Without a disk to write to, the requests that only read are still answered."""
        try:
            try:
                return self._decide(requests, heartbeat)
            except StorageError as error:
                if error.code != "disk-full":
                    raise
                self._report(error.code, error)
                return self._decide(requests, heartbeat, full=error)
        except StorageError as error:
            self._report(error.code, error)
            if error.code == "damaged" and len(requests) > 1:
                raise  # it may be only the page of one room
            return [refusal(request["ref"], error) for _, request in requests]

    def _decide(
        self, requests: list[_Request], heartbeat: bool, full: StorageError | None = None
    ) -> list[Json]:
        referee, now = self._referee, time.monotonic()
        if now >= self._forget_at:  # not at once, or every look at a long log would read it anew
            self._forget_at = now + HEARTBEAT
            for room in referee.logs.keys() - self._rooms.keys():
                del referee.logs[room]
        write = not full and (heartbeat or any(each["type"] not in _READS for _, each in requests))
        with referee.session(write=write, full=full) as store:
            replies = [referee.answer(each, peer.place) for peer, each in requests]
            for room in self._rooms.keys() - referee.logs.keys():
                with suppress(OnlineError):
                    referee.log(room)
            if write and heartbeat:
                store.announce(self._name, self._here, 3 * HEARTBEAT)
                if now >= self._renew_at:
                    self._renew_at = now + min(60, referee.idle / 4)
                    occupied = [room for room in self._rooms if any(self._present(room))]
                    store.keep_ids(occupied, referee.idle)
            if heartbeat or self._woken:
                self._woken = False
                before, self._elsewhere = self._elsewhere, store.present_elsewhere(self._name)
                if self._elsewhere != before:
                    referee.changed.update(self._rooms)
        if write and heartbeat and self._trouble:
            self._trouble = None
            logger.warning("the database is working again")
        return replies

    def _report(self, code: str, error: Exception) -> None:
        if not self._trouble:
            logger.error("the database failed. %s", error)
        self._trouble = code

    def _present(self, room: str) -> list[bool]:
        players = log.players if (log := self._referee.logs.get(room)) else []
        proofs = [each and each.proof for each in players]
        return [proof in self._here or proof in self._elsewhere for proof in proofs]

    def _move(self, peer: Peer, place: Attendance | None) -> None:
        before, peer.place = peer.place, place
        if before:
            self._rooms[before.room].discard(peer)
        if place:
            self._rooms[place.room].add(peer)
        for each in filter(None, (before, place)):
            self._referee.changed.add(each.room)
            here = any(other.place == each for other in self._rooms[each.room])
            if each.proof and here != (each.proof in self._here):
                self._here ^= {each.proof}
                self._announce_at = 0
        if before and not self._rooms[before.room]:
            del self._rooms[before.room]

    def _publish(self) -> None:
        logs, changed = self._referee.logs, self._referee.changed
        for room in changed & self._rooms.keys() & logs.keys():
            log, present = logs[room], self._present(room)
            for peer in self._rooms[room]:
                if peer.sent is not None and (peer.sent < len(log) or peer.present != present):
                    since, page = peer.sent, log.entries[peer.sent : peer.sent + PAGE]
                    peer.sent = len(log) if since + PAGE >= len(log) else None
                    peer.present = present
                    news = {"since": since, "entries": page, "head": len(log), "present": present}
                    peer.deliver({"type": "log", **news})
        changed.clear()
