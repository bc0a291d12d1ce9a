"""How a cell waits for a table."""

from collections.abc import Callable
from contextlib import suppress
from math import inf, isnan
from queue import Empty, SimpleQueue
from time import monotonic

from .job import THREADS
from .snapshot import Snapshot

_LONGEST_SLEEP = 0.5  # seconds, so that Ctrl-C works on Windows


class Waiters:
    """Each sleeps on a queue of its own: unlike a `Condition`, that survives Ctrl-C."""

    def __init__(
        self,
        look: Callable[[], Snapshot],
        delivered: Callable[[], bool],
        run_jobs: Callable[[], None],
    ) -> None:
        self._look, self._delivered, self._run_jobs = look, delivered, run_jobs
        self._queues: set[SimpleQueue[None]] = set()

    def wake(self) -> None:
        for queue in tuple(self._queues):
            queue.put(None)

    def wait(self, timeout: float | None, until: Callable[[Snapshot], object] | None) -> Snapshot:
        if not (timeout is None or (isinstance(timeout, int | float) and not isnan(timeout))):
            raise ValueError(f"timeout takes a number of seconds, or None, not {timeout!r}.")
        deadline = monotonic() + (inf if timeout is None else timeout)
        woken: SimpleQueue[None] = SimpleQueue()
        try:
            self._queues.add(woken)
            while True:
                now, left = self._look(), deadline - monotonic()
                if now.error:
                    raise now.error
                done = until(now) if until else not now.on_turn or now.on_turn.kind == "person"
                if done and (self._delivered() or left <= 0) and now is self._look():
                    return now
                if not done and now.room and now.room.lost:
                    raise now.room.lost
                stalled = not until and not done and now.paused and not now.stepping
                if not done and (left <= 0 or (stalled and (timeout is None or not THREADS))):
                    why = "The board is paused." if stalled else f"Waited {timeout:g} seconds."
                    raise TimeoutError(f"{why} {now.match.status}")
                if THREADS:
                    with suppress(Empty):
                        woken.get(timeout=max(0, min(left, _LONGEST_SLEEP)))
                else:
                    self._run_jobs()
        finally:
            self._queues.discard(woken)
