"""The lock of a table, and the order in which its changes are heard."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from .snapshot import Snapshot

Listener = Callable[[Snapshot], None]


class Publisher:
    """Holds a snapshot that any thread may read, and any thread may replace under the lock.

    Listeners hear every snapshot, in order, one at a time and outside the lock, so they may
    change the table themselves. Whichever thread finds nobody else delivering does it.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._changed = threading.Condition(threading.RLock())
        self._listeners: tuple[Listener, ...] = ()
        self._outbox: deque[Snapshot] = deque()
        self._courier: int | None = None  # the thread that is delivering
        self._depth = 0

    def subscribe(self, listener: Listener) -> None:
        with self._changed:
            self._listeners += (listener,)

    def unsubscribe(self, listener: Listener) -> None:
        with self._changed:
            self._listeners = tuple(each for each in self._listeners if each != listener)

    @contextmanager
    def _changing(self) -> Iterator[Snapshot]:
        """Hold the lock, then deliver what changed."""
        with self._changed:
            self._depth += 1
            try:
                yield self.snapshot
            finally:
                self._depth -= 1
            if self._depth or self._courier is not None:
                return
            self._courier = threading.get_ident()
        self._deliver()

    def _update(self, **changes: Any) -> None:
        """Replace fields of the snapshot. Call this inside `_changing`."""
        self.snapshot = replace(self.snapshot, **changes)
        self._outbox.append(self.snapshot)
        self._changed.notify_all()

    def _settled(self) -> None:
        """Called under the lock each time the listeners have heard everything."""

    def _heard(self) -> bool:
        """Whether the listeners are up to date, or are the ones who ask."""
        return self._courier in (None, threading.get_ident())

    def _deliver(self) -> None:
        failure: BaseException | None = None
        while snapshot := self._next():
            for listener in self._listeners:
                try:
                    listener(snapshot)
                except BaseException as error:  # the others must still hear, even on Ctrl-C
                    failure = failure or error
        if failure and threading.current_thread() is threading.main_thread():
            raise failure
        note = f"An observer raised {failure!r}"
        if failure and note != self.snapshot.note:  # no cell would show it
            with self._changing():
                self._update(note=note)

    def _next(self) -> Snapshot | None:
        with self._changed:
            if self._outbox:
                return self._outbox.popleft()
            self._courier = None
            self._changed.notify_all()
            self._settled()
            return None
