"""Hands a table's snapshots to its listeners: every one, in order, one at a time.

Errors. A listener that raises keeps no other from running. The first error is raised on the main
thread, where a cell shows it. From any other thread it goes to `on_error`, for the board to show.

Locks. They are taken in this order: a dispatcher's, a throttle's, a widget's, a table's, a link's.
So listeners run outside the table's lock, and may play moves. A listener never waits for a second
dispatcher that is busy.

Ctrl-C. It can come between any two calls, so every lock here and in the table is held by a plain
`with`, and no flag outlives a `finally` that calls nothing.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

from .job import Job
from .snapshot import Snapshot

Listener = Callable[[Snapshot], object]


class _ThisThread(threading.local):
    delivering: tuple["Dispatcher", ...] = ()


_this_thread = _ThisThread()


def call_all(calls: Iterable[Callable[[], object]]) -> None:
    """Make every call, and then raise the first error."""
    errors = []
    for call in calls:
        try:
            call()
        except BaseException as error:
            errors.append(error)
    if errors:
        raise next((each for each in errors if isinstance(each, KeyboardInterrupt)), errors[0])


class Dispatcher:
    def __init__(
        self,
        snapshot: Snapshot,
        on_idle: Callable[[], None],
        on_error: Callable[[BaseException], None],
    ) -> None:
        self.latest = snapshot
        self.listeners: tuple[Listener, ...] = ()
        self._on_idle, self._on_error = on_idle, on_error
        self._queue: deque[Snapshot] = deque()
        self._lock = threading.Lock()

    @property
    def caught_up(self) -> bool:
        """Whether the listeners have had everything, or the caller is one of them."""
        return self in _this_thread.delivering or not (self._queue or self._lock.locked())

    def publish(self, snapshot: Snapshot) -> None:
        """Queue a snapshot. Call this under the table's lock, and `flush` outside it."""
        self.latest = snapshot
        self._queue.append(snapshot)

    def flush(self) -> None:
        """Return once the listeners have had everything, unless the caller is a listener."""
        outer = _this_thread.delivering
        if self in outer:
            return
        if outer and self._lock.locked():
            self.flush_later()
            return
        try:
            with self._lock:
                try:
                    _this_thread.delivering = (*outer, self)
                    call_all(self._deliveries())
                finally:
                    _this_thread.delivering = outer
        except BaseException as error:
            if threading.current_thread() is threading.main_thread():
                raise
            self._on_error(error)
        finally:
            self._on_idle()

    def flush_later(self) -> None:
        """For a thread that listeners may wait for, and so must not run them."""
        Job(lambda stop_event: self.flush())

    def _deliveries(self) -> Iterable[Callable[[], object]]:
        while self._queue:
            snapshot = self._queue.popleft()
            yield from (partial(listener, snapshot) for listener in self.listeners)
