"""Where jobs run, each with a sandbox: in this process, on this machine, or on a Dask cluster."""

import math
import os
import pickle
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from .inline import InlineSandbox
from .packing import pack
from .process import PROCESSES, Sandbox

AnySandbox = Sandbox | InlineSandbox
Job = Callable[[AnySandbox], Any]
Key = TypeVar("Key")


def cores() -> int:
    """How many cores this process may use, within a container's share, as on JupyterHub."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # no container, or no limit
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_bytes().split())
        return min(count or 1, math.ceil(quota / period))
    return count or 1


class Workers(NamedTuple):
    submit: Callable[[Job], Future[Any]]
    capacity: int  # how many jobs to hand over at a time
    isolated: bool = True

    def run(
        self, jobs: Iterable[tuple[Key, Job]], needless: Callable[[Key], object] = lambda key: False
    ) -> Iterator[dict[Key, Any]]:
        """Yield the new results, by key, several times a second. Needless jobs are dropped."""
        waiting = (job for job in jobs if not needless(job[0]))
        running: dict[Future[Any], Key] = {}
        while True:
            for future in [future for future, key in running.items() if needless(key)]:
                future.cancel()
                del running[future]
            while len(running) < self.capacity and (job := next(waiting, None)):
                running[self.submit(job[1])] = job[0]
            if not running:
                return
            # Windows cannot interrupt a wait that has no time-out.
            done, _ = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
            yield {running.pop(future): future.result() for future in done}


@contextmanager
def open_workers(count: int | None, client: Any, **options: Any) -> Iterator[Workers]:
    """`count` and `client` are `tournament`'s `workers` and `client`. The rest are a Sandbox's."""
    if client is not None:
        yield from _cluster(client, pack(partial(Sandbox, **options), "The game"))
    elif count == 0 or not PROCESSES:
        yield Workers(partial(_run_now, InlineSandbox(options["hidden"])), 1, isolated=False)
    else:
        count = count or cores()
        # The sandbox closes first, which is how an interruption ends the threads.
        with ThreadPoolExecutor(count, "boardwidget") as threads, Sandbox(**options) as sandbox:
            yield Workers(lambda job: threads.submit(job, sandbox), 2 * count)


def _run_now(sandbox: InlineSandbox, job: Job) -> Future[Any]:
    future = Future[Any]()
    future.set_result(job(sandbox))
    return future


def _cluster(client: Any, new_sandbox: bytes) -> Iterator[Workers]:
    """Each Dask worker keeps a sandbox of its own for its jobs."""
    from distributed import Client, WorkerPlugin

    class SandboxPlugin(WorkerPlugin):
        def setup(self, worker: Any) -> None:
            self.sandbox = pickle.loads(new_sandbox)()

        def teardown(self, worker: Any) -> None:
            self.sandbox.close()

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
