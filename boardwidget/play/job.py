"""Work that runs off the caller's thread, and can be cancelled."""

import sys
import threading
from collections.abc import Callable

THREADS = sys.platform != "emscripten"


class Job:
    """Calls `work(stop_event)` after `delay` seconds, unless it is cancelled first.

    What the work raises goes to `on_error`, since no cell would show it. After `cancel`, it goes
    nowhere: raising is how a search stops.

    The thread is a daemon, so work that never ends can be abandoned. Where there are no threads,
    as in JupyterLite, the work takes its turn on the event loop.
    """

    stop_event_type = threading.Event  # a static page's gives way to the event loop when it is read

    def __init__(
        self,
        work: Callable[[threading.Event], object],
        delay: float = 0,
        on_error: Callable[[BaseException], object] | None = None,
    ) -> None:
        self._work, self._on_error = work, on_error
        self._stop_event = self.stop_event_type()
        self._begun = False
        if THREADS:
            self._thread = threading.Timer(delay, self.run)
            self._thread.name, self._thread.daemon = "boardwidget", True
            self._thread.start()
        else:
            import asyncio  # slow to import, and needed only here

            asyncio.get_event_loop().call_later(delay, self.run)

    def run(self) -> None:
        """Do the work now. Without threads, this is how a blocking call waits for it."""
        if self._begun or self._stop_event.is_set():
            return
        self._begun = True
        try:
            self._work(self._stop_event)
        except BaseException as error:  # sys.exit() in a bot is an error like any other
            if self._stop_event.is_set():
                return
            if not self._on_error:
                raise
            self._on_error(error)

    def cancel(self) -> None:
        self._stop_event.set()
        if THREADS:
            self._thread.cancel()

    def close(self) -> None:
        """Cancel, and give the thread a moment to end."""
        self.cancel()
        if THREADS and self._thread is not threading.current_thread():
            self._thread.join(0.25)
