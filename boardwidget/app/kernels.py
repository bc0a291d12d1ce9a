"""A kernel for each visitor: one is kept ready, and each is freed once its visitor has gone."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

SPARE = 2  # kernels that wait, with everything imported
GRACE = 15  # seconds that a kernel outlives its page, so that a reload finds it
LOADING = 60  # seconds that a page may take to connect
IDLE = 3600  # seconds without a move or a click, after which even an open page loses its kernel
_REFILL_DELAY = 3  # seconds, in which the page that took a spare loads undisturbed
_WARM_UP = "import boardwidget.app.visit as visit; visit.warm_up()"


@dataclass
class _Lease:
    kernel: asyncio.Task[str]
    expires: float = field(default_factory=lambda: time.monotonic() + LOADING)


class Kernels:
    """Losing a kernel loses nothing: a visitor's games are in their folder."""

    def __init__(self, manager: Any, most: int) -> None:
        self._manager, self.most = manager, most
        self._leases: dict[str, _Lease] = {}
        self._spare: list[asyncio.Task[str]] = []
        self._refill_at = 0.0
        self._freeing = asyncio.Lock()

    async def of(self, visitor: str) -> str | None:
        """The id of this visitor's kernel, or None if the app is full."""
        async with self._freeing:  # their old kernel holds their seats until it has stopped
            pass
        if visitor in self._leases and self._is_dead(self._leases[visitor]):
            del self._leases[visitor]
        if visitor not in self._leases:
            if len(self._leases) >= self.most:
                return None
            kernel = self._spare.pop(0) if self._spare else asyncio.create_task(self._warm_kernel())
            self._leases[visitor] = _Lease(kernel)
            self._refill_at = time.monotonic() + _REFILL_DELAY
        lease = self._leases[visitor]
        lease.expires = time.monotonic() + LOADING
        return await asyncio.shield(lease.kernel)

    def disconnected(self, kernel_id: str) -> None:
        """A page has gone. Its kernel waits a little, in case it is reloading."""
        for lease in self._leases.values():
            task = lease.kernel
            if task.done() and not task.exception() and task.result() == kernel_id:
                lease.expires = time.monotonic() + GRACE

    async def tend(self) -> None:
        """Free and prepare kernels, until cancelled."""
        while True:
            for visitor, lease in list(self._leases.items()):
                if self._leases.get(visitor) is lease and self._has_ended(lease):
                    del self._leases[visitor]
                    async with self._freeing:
                        with suppress(Exception):  # it may never have started, or be gone already
                            await self._manager.shutdown_kernel(lease.kernel.result(), now=True)
            ready = all(each.done() for each in self._spare)
            if ready and len(self._spare) < SPARE and time.monotonic() > self._refill_at:
                self._spare.append(asyncio.create_task(self._warm_kernel()))
            await asyncio.sleep(0.5)

    def _is_dead(self, lease: _Lease) -> bool:
        task = lease.kernel
        return task.done() and bool(task.exception() or task.result() not in self._manager)

    def _has_ended(self, lease: _Lease) -> bool:
        if not lease.kernel.done() or self._is_dead(lease):
            return lease.kernel.done()
        id = lease.kernel.result()
        kernel = self._manager.get_kernel(id)
        if self._manager.kernel_model(id)["connections"]:
            return bool(time.time() - kernel.last_activity.timestamp() > IDLE)
        return time.monotonic() > lease.expires

    async def _warm_kernel(self) -> str:
        id: str = await self._manager.start_kernel(extra_arguments=["--log-level=ERROR"])
        client = self._manager.get_kernel(id).client()
        client.start_channels()
        try:
            await client.wait_for_ready(timeout=LOADING)
            await client.execute(_WARM_UP, silent=True, reply=True, timeout=LOADING)
        except Exception:
            await self._manager.shutdown_kernel(id, now=True)
            raise
        finally:
            client.stop_channels()
        return id
