"""Lets a search give way to clicks and to other boards, although the worker has one thread."""

import asyncio
from threading import Event
from time import monotonic

from pyodide.ffi import can_run_sync, run_sync

TURN = 0.01  # seconds


class YieldingEvent(Event):
    """A job's stop event. A search reads it all the time, and now and then is suspended there.

    That takes WebAssembly's stack switching. In a browser without it, clicks wait for the search.
    """

    _turn_ends = 0.0

    def is_set(self) -> bool:
        if monotonic() > self._turn_ends:
            if self._turn_ends and can_run_sync():
                loop = asyncio.get_event_loop()
                loop.call_soon((resumed := loop.create_future()).set_result, None)
                run_sync(resumed)
            self._turn_ends = monotonic() + TURN
        return super().is_set()
