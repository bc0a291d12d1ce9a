"""Work that runs later, off the caller's thread, and can be called off."""

import asyncio
import sys
import threading
from collections.abc import Callable

THREADS = sys.platform != "emscripten"


class Job:
    """Calls `work(stop)` after `delay` seconds, unless it is cancelled first.

    The thread is a daemon, so work that never ends can be abandoned. Where there are no threads,
    as in JupyterLite, the work takes its turn on the event loop.
    """

    def __init__(self, work: Callable[[threading.Event], None], delay: float = 0) -> None:
        self._work = work
        self._stop = threading.Event()
        self._begun = False
        if THREADS:
            self._thread = threading.Timer(delay, self.run)
            self._thread.name, self._thread.daemon = "boardwidget", True
            self._thread.start()
        else:
            asyncio.get_event_loop().call_later(delay, self.run)

    def run(self) -> None:
        """Do the work now. Without threads, this is how a blocking call waits for it."""
        if not (self._begun or self._stop.is_set()):
            self._begun = True
            self._work(self._stop)

    def cancel(self) -> None:
        self._stop.set()
        if THREADS:
            self._thread.cancel()

    def close(self) -> None:
        """Cancel, and give the thread a moment to end."""
        self.cancel()
        if THREADS and self._thread is not threading.current_thread():
            self._thread.join(0.25)
