"""A limit on how often a widget speaks to the page."""

import threading
import time
from collections.abc import Callable

from ..play.job import Job


class Throttle:
    """Calls `action` at once while calls are rare, and once more after a flood of them.

    Jupyter Server drops messages past 1,000 a second, which would leave a stale picture.
    """

    def __init__(self, action: Callable[[], None], per_second: float, burst: int) -> None:
        self._action, self._rate, self._burst = action, per_second, burst
        self._credit, self._since = float(burst), time.monotonic()
        self._lock = threading.RLock()  # also keeps two threads from sending out of order
        self._pending: Job | None = None
        self._closed = False

    def __call__(self, defer: bool = False) -> None:
        with self._lock:
            now = time.monotonic()
            self._credit = min(self._burst, self._credit + (now - self._since) * self._rate)
            self._since = now
            if self._closed:
                return
            if self._credit >= 1 and not defer:
                self._credit -= 1
                self._action()
            elif not self._pending:
                self._pending = Job(self._catch_up, 1 / self._rate)

    def _catch_up(self, stop: threading.Event) -> None:
        with self._lock:
            self._pending = None
            if not self._closed:
                self._action()

    def close(self) -> None:
        with self._lock:
            self._closed, pending = True, self._pending
        if pending:
            pending.close()
