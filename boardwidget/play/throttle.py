"""A limit on how often something is done."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from .job import Job


@dataclass
class Rate:
    per_second: float
    burst: int
    _booked_until: float = 0

    def reserve(self) -> float:
        """Book the next message, and return the seconds until it may go."""
        now = time.monotonic()
        self._booked_until = max(self._booked_until, now) + 1 / self.per_second
        return max(0, self._booked_until - now - self.burst / self.per_second)


class Throttle:
    """Calls `action` at once while all of `rates` allow it, and otherwise once, later."""

    def __init__(self, action: Callable[[], None], *rates: Rate) -> None:
        self._action, self._rates = action, rates
        self._lock = threading.RLock()
        # Keeps two threads from sending out of order. A call that is put off never waits for it.
        self._action_lock = threading.RLock()
        self._pending: Job | None = None
        self._due = self._closed = False

    def __call__(self, defer: bool = False) -> None:
        with self._lock:
            self._due = True
            if self._closed or self._pending:
                return
            least = 1 / self._rates[0].per_second if defer else 0
            if delay := max(least, *(rate.reserve() for rate in self._rates)):
                self._pending = Job(self._catch_up, delay)
                return
        self.flush()

    def _catch_up(self, stop_event: threading.Event) -> None:
        with self._lock:
            self._pending = None
        self.flush()

    def flush(self) -> None:
        """Make now the call that was put off, if there is one, and wait for one under way."""
        with self._action_lock:
            if self._due and not self._closed:
                self._due = False
                self._action()

    def close(self) -> None:
        with self._action_lock, self._lock:
            self._closed, pending = True, self._pending
        if pending:
            pending.close()
