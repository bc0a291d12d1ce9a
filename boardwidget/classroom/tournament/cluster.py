"""What runs on a Dask worker. Games go to a sandbox there too, so a bot cannot take it down."""

import asyncio
import multiprocessing
from collections.abc import Callable
from typing import Any

from distributed import WorkerPlugin, get_worker

from ..sandbox import Sandbox


class SandboxPlugin(WorkerPlugin):
    def __init__(self, memory: float | None) -> None:
        self.memory = memory

    def setup(self, worker: Any) -> None:
        # Dask starts its workers as daemons, which Python forbids to have children.
        multiprocessing.current_process().daemon = False
        self.sandbox = Sandbox(self.memory)

    async def teardown(self, worker: Any) -> None:
        await asyncio.to_thread(self.sandbox.close)


def run(plugin: str, task: Callable[[Sandbox, bytes], object], steps: bytes) -> object:
    found: Any = get_worker().plugins[plugin]
    return task(found.sandbox, steps)
