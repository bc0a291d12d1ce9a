"""Where a tournament's games run: in this process, on this machine's cores, or on a cluster."""

from __future__ import annotations

import pickle
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..sandbox import PROCESSES, Run, Sandbox, pack
from . import output
from .games import LOAD_SECONDS, Host

Steps = Callable[[Host], Iterator[object]]
Report = tuple[Run, tuple[str, str]]  # what happened, and what each side printed


class Workers(NamedTuple):
    submit: Callable[[Steps], Future[Report]]
    capacity: int  # how many games to hand over at a time; each carries a copy of its players
    isolated: bool = True


def open_workers(
    count: int | None, client: Any, memory: float | None
) -> AbstractContextManager[Workers]:
    if client is not None:
        return _cluster(client, memory)
    if count == 0 or not PROCESSES:
        return _this_process()
    from loky import cpu_count  # it knows of a container's share, as on JupyterHub

    return _machine(count or cpu_count(), memory)


@dataclass
class _Host:
    folder: Path
    interruptible: bool

    def capture(self, side: int) -> AbstractContextManager[None]:
        return output.captured(self.folder / str(side), descriptors=not self.interruptible)


def _report(run: Callable[[Host], Run], *, interruptible: bool) -> Report:
    with TemporaryDirectory(prefix="boardwidget-", ignore_cleanup_errors=True) as name:
        done = run(_Host(Path(name), interruptible))
        return done, (output.read(Path(name, "0")), output.read(Path(name, "1")))


def run_in(sandbox: Sandbox, steps: bytes) -> Report:
    def run(host: Host) -> Run:
        return sandbox.run(pack(partial(_unpacked, steps, host), "The game"), LOAD_SECONDS)

    return _report(run, interruptible=False)


def _unpacked(steps: bytes, host: Host) -> Any:
    import numpy.random  # noqa: F401 (so that it is seeded, whichever bot imports it first)

    return pickle.loads(steps)(host)


@contextmanager
def _this_process() -> Iterator[Workers]:
    """Nothing here can stop a player that hangs."""

    def submit(steps: Steps) -> Future[Report]:
        future = Future[Report]()
        future.set_result(_report(lambda host: Run(list(steps(host))), interruptible=True))
        return future

    yield Workers(submit, 1, isolated=False)


@contextmanager
def _machine(count: int, memory: float | None) -> Iterator[Workers]:
    with ThreadPoolExecutor(count, "boardwidget") as threads, Sandbox(memory) as sandbox:
        yield Workers(
            lambda steps: threads.submit(run_in, sandbox, pack(steps, "The game")), 2 * count
        )


@contextmanager
def _cluster(client: Any, memory: float | None) -> Iterator[Workers]:
    from distributed import Client

    from .cluster import SandboxPlugin, run

    if not isinstance(client, Client):
        raise TypeError(f"client takes a Dask Client, not {type(client).__name__}.")
    dask: Any = client
    name = f"boardwidget-{uuid.uuid4().hex}"
    dask.register_plugin(SandboxPlugin(memory), name=name)
    executor = dask.get_executor(pure=False)
    try:
        yield Workers(
            lambda steps: executor.submit(run, name, run_in, pack(steps, "The game")),
            16 + 2 * sum(dask.nthreads().values()),
        )
    finally:
        executor.shutdown(wait=False)
        dask.unregister_worker_plugin(name)
