"""Saves the local games that a person clicks in. A room's link keeps the copy of an online one."""

from __future__ import annotations

import atexit
import time
from pathlib import Path
from threading import Event, Lock, RLock
from typing import TYPE_CHECKING
from weakref import WeakSet

from ...home import location
from ...play.job import THREADS, Job
from ...play.snapshot import Snapshot
from ...play.table import Table

if TYPE_CHECKING:
    from ...storage.saved.store import Saved

DELAY = 0.1  # seconds before a save, so that it does not slow the reply to the click

_running: WeakSet[Autosave] = WeakSet()


def flush_all() -> None:
    """Return once every click so far is saved."""
    for autosave in list(_running):
        autosave.flush()


atexit.register(flush_all)


class Autosave:
    """Follows a table until `close`. A kernel in a browser has no database, and saves nothing."""

    def __init__(self, table: Table, enabled: bool = True) -> None:
        self._table, self._last = table, table.snapshot
        self._pending: dict[str, tuple[Path, Snapshot, float]] = {}  # the latest of each game
        self._saved: dict[str, Saved] = {}
        self._job: Job | None = None
        self._pending_lock, self._writing = Lock(), RLock()
        if enabled and THREADS:
            _running.add(self)
            table.subscribe(self._on_snapshot)
            if table.snapshot.clicked:  # it was resumed
                self._queue(table.snapshot)

    def flush(self, stop_event: Event | None = None) -> None:
        """Save now. A game that cannot be saved waits for the next try."""
        with self._writing:
            with self._pending_lock:
                due, self._job = dict(self._pending), None
            for game_id, work in due.items():
                try:
                    self._save(*work)
                except Exception as error:  # whatever it is, play goes on
                    self._table.notify(f"This game is not saved. {error}")
                    continue
                with self._pending_lock:
                    if self._pending[game_id] is work:
                        del self._pending[game_id]

    def close(self) -> None:
        self._table.unsubscribe(self._on_snapshot)
        if job := self._job:
            job.cancel()
        if self in _running:
            self.flush()
            _running.discard(self)

    def _on_snapshot(self, now: Snapshot) -> None:
        before, self._last = self._last, now
        same_game = now.game_id == before.game_id and before.clicked
        # Once a game is over, a change of seats is for the next one.
        unchanged = same_game and (now.version == before.version or before.match.outcome)
        if now.clicked and now.origin and not unchanged:
            self._queue(now)

    def _queue(self, now: Snapshot) -> None:
        with self._pending_lock:
            self._pending[now.game_id] = location(), now, time.time()
            self._job = self._job or Job(self.flush, DELAY)

    def _save(self, folder: Path, now: Snapshot, played: float) -> None:
        from ...storage.saved.store import Saved, Store

        with Store(folder) as store:
            if store.autosave:
                before = self._saved.get(now.game_id, Saved(now.game_id))
                self._saved[now.game_id] = store.save_local(now, before, played)
