"""A referee at work: it takes requests in batches, commits, and only then tells anybody.

A relay has one hub. So has each kernel that plays without a relay.
"""

import secrets
import threading
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from ..errors import OnlineError
from ..protocol.messages import PAGE, Json, proof_of, refusal
from ..storage.database import StorageError
from .referee import Place, Referee, logger

IDLE = 24 * 3600.0  # seconds without a player, after which a room's ID is free
BEAT = 3.0  # seconds between signs of life. A hub that misses three is taken for dead
BATCH = 200  # requests that share one commit, and so one wait for the disk
_READS = ("hello", "find", "look")


class Peer(ABC):
    """A connection. The hub calls it on its own thread, so it must never block."""

    place: Place | None = None
    sent: int | None = None  # how much of the log it has; None while it asks for each page
    present: list[bool] | None = None  # who it was last told is there

    @abstractmethod
    def deliver(self, message: Json) -> None: ...


_Work = tuple[Peer, Json | None]  # a request, or None when the peer has gone


class Hub:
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
        self.trouble: str | None = None  # why the last write failed
        self._threads = [
            threading.Thread(target=work, name="boardwidget-hub", daemon=True)
            for work in (self._run, self._watch)
        ]
        for thread in self._threads:
            thread.start()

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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _watch(self) -> None:
        self._referee.database.watch(self._wake, self._stop)

    def _wake(self) -> None:
        self._woken = True
        self._inbox.put(None)

    def _run(self) -> None:
        while not self._stop.is_set():
            self._serve(self._next_batch())
        self._here, self._announce_at = set(), 0  # so that the others need not wait three beats
        self._serve([])

    def _next_batch(self) -> list[_Work]:
        batch = []
        try:
            work = self._inbox.get(timeout=max(0, self._announce_at - time.monotonic()))
            while True:
                batch += [work] if work else []
                if len(batch) == BATCH:
                    break
                work = self._inbox.get_nowait()
        except Empty:
            pass
        return batch

    def _serve(self, batch: list[_Work]) -> None:
        requests = [(peer, request) for peer, request in batch if request]
        try:
            try:
                replies = self._decide(requests)
            except StorageError as error:
                if error.code != "disk-full":
                    raise
                self._report(error)
                replies = self._decide(requests, full=error)
        except StorageError as error:
            self._report(error)
            replies = [refusal(request["ref"], error) for _, request in requests]
        for (peer, request), reply in zip(requests, replies, strict=True):
            if request["type"] == "enter" and reply["type"] == "ok":
                proof = request["secret"] and proof_of(request["secret"])
                self._move(peer, Place(request["room"], proof))
                peer.sent, peer.present = request["since"], None
        for peer, work in batch:
            if work is None:
                self._move(peer, None)
        self._publish()
        for (peer, _), reply in zip(requests, replies, strict=True):
            peer.deliver(reply)

    def _decide(
        self, requests: list[tuple[Peer, Json]], full: StorageError | None = None
    ) -> list[Json]:
        referee, now = self._referee, time.monotonic()
        beat = now >= self._announce_at
        if beat:
            self._announce_at = now + BEAT
        if now >= self._forget_at:  # not at once, or every look at a long log would read it anew
            self._forget_at = now + BEAT
            for room in referee.logs.keys() - self._rooms.keys():
                del referee.logs[room]
        write = not full and (beat or any(each["type"] not in _READS for _, each in requests))
        with referee.session(write=write, full=full) as store:
            replies = [referee.answer(request, peer.place) for peer, request in requests]
            for room in self._rooms.keys() - referee.logs.keys():
                with suppress(OnlineError):
                    referee.log(room)
            if write and beat:
                store.announce(self._name, self._here, 3 * BEAT)
                if now >= self._renew_at:
                    self._renew_at = now + min(60, referee.idle / 4)
                    store.keep_ids(self._occupied(), referee.idle)
            if beat or self._woken:
                self._woken = False
                before, self._elsewhere = self._elsewhere, store.present_elsewhere(self._name)
                if self._elsewhere != before:
                    referee.changed.update(self._rooms)
        if write and self.trouble:
            self.trouble = None
            logger.warning("the database is working again")
        return replies

    def _report(self, error: StorageError) -> None:
        if not self.trouble:
            logger.error("the database failed: %s", getattr(error.__cause__, "orig", error))
        self.trouble = error.code

    def _occupied(self) -> list[str]:
        return [room for room in self._rooms if any(self._present(room))]

    def _present(self, room: str) -> list[bool]:
        players = log.players if (log := self._referee.logs.get(room)) else []
        proofs = [each and each.proof for each in players]
        return [proof in self._here or proof in self._elsewhere for proof in proofs]

    def _move(self, peer: Peer, place: Place | None) -> None:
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
