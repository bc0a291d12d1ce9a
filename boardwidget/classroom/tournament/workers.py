"""Where a tournament's games run: in this process, on this machine's cores, or on a cluster."""

from __future__ import annotations

import asyncio
import pickle
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..sandbox import PROCESSES, AnySandbox, InlineSandbox, Sandbox, cores, pack

Job = Callable[[AnySandbox], Any]


class Workers(NamedTuple):
    submit: Callable[[Job], Future[Any]]
    capacity: int  # how many jobs to hand over at a time
    isolated: bool = True


@contextmanager
def open_workers(
    count: int | None,
    client: Any,
    memory: float | None,
    hidden: list[Path],
    prepare: Callable[[], None],
) -> Iterator[Workers]:
    """`count` and `client` are `tournament`'s `workers` and `client`. The rest are a Sandbox's."""
    new_sandbox = partial(Sandbox, memory, hidden=hidden, prepare=prepare)
    if client is not None:
        yield from _cluster(client, pack(new_sandbox, "The game"))
    elif count == 0 or not PROCESSES:
        yield Workers(partial(_run_now, InlineSandbox(hidden)), 1, isolated=False)
    else:
        count = count or cores()
        # The sandbox closes first, which is how an interruption ends the threads.
        with ThreadPoolExecutor(count, "boardwidget") as threads, new_sandbox() as sandbox:
            yield Workers(lambda job: threads.submit(job, sandbox), 2 * count)


def _run_now(sandbox: InlineSandbox, job: Job) -> Future[Any]:
    future = Future[Any]()
    future.set_result(job(sandbox))
    return future


def _cluster(client: Any, new_sandbox: bytes) -> Iterator[Workers]:
    """Each Dask worker referees its games, and keeps a sandbox for their bots."""
    from distributed import Client, WorkerPlugin

    class SandboxPlugin(WorkerPlugin):
        def setup(self, worker: Any) -> None:
            self.sandbox = pickle.loads(new_sandbox)()

        async def teardown(self, worker: Any) -> None:
            await asyncio.to_thread(self.sandbox.close)

    if not isinstance(client, Client):
        raise TypeError(f"client takes a Dask Client, not {type(client).__name__}.")
    dask: Any = client
    name = f"boardwidget-{uuid.uuid4().hex}"
    dask.register_plugin(SandboxPlugin(), name=name)
    executor = dask.get_executor(pure=False)
    try:
        yield Workers(
            lambda job: executor.submit(_run_on_worker, name, pack(job, "The game")),
            16 + 2 * sum(dask.nthreads().values()),
        )
    finally:
        executor.shutdown(wait=False)
        dask.unregister_worker_plugin(name)


def _run_on_worker(plugin: str, job: bytes) -> Any:
    from distributed import get_worker

    found: Any = get_worker().plugins[plugin]
    return pickle.loads(job)(found.sandbox)
