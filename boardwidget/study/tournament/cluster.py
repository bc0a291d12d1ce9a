"""What runs on a Dask worker. Games go to a sandbox there too, so a bot cannot take it down."""

import asyncio
import multiprocessing
from typing import Any

from distributed import WorkerPlugin, get_worker

from ..sandbox import Run, Sandbox


class SandboxPlugin(WorkerPlugin):
    def setup(self, worker: Any) -> None:
        # Dask starts its workers as daemons, which Python forbids to have children.
        multiprocessing.current_process().daemon = False
        self.sandbox = Sandbox()

    async def teardown(self, worker: Any) -> None:
        await asyncio.to_thread(self.sandbox.close)


def run(plugin: str, steps: bytes, seconds: float) -> Run:
    found: Any = get_worker().plugins[plugin]
    sandbox: Sandbox = found.sandbox
    return sandbox.run(steps, seconds)
