"""Where a tournament's games run: in this process, on this machine's cores, or on a cluster."""

from __future__ import annotations

import queue
import random
import uuid
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any

from ..sandbox import Run, Sandbox, pack
from .bout import Bout

Submit = Callable[[bytes, float], Future[Run]]
Runs = Generator[tuple[int, Run], None, None]


def play_here(bouts: Sequence[Bout], entrants: Mapping[str, Any]) -> Runs:
    """Each bout's index and run, played in turn. Nothing here can stop a player that hangs."""
    for index, bout in enumerate(bouts):
        first, second = bout.names
        before = random.getstate()
        try:
            run = Run(list(bout.moves((entrants[first], entrants[second]))))
        finally:
            if bout.seed is not None:
                random.setstate(before)
        yield index, run


def play(
    bouts: Sequence[Bout],
    entrants: Mapping[str, Any],
    seconds: float,
    venue: AbstractContextManager[Submit],
) -> Runs:
    """Each bout's index and run, as they finish. Every game gets fresh copies of its players."""
    packed = {name: pack(entrant, f"The player {name!r}") for name, entrant in entrants.items()}
    running: dict[Future[Run], int] = {}
    done: queue.SimpleQueue[Future[Run]] = queue.SimpleQueue()
    with venue as submit:
        for index, bout in enumerate(bouts):
            steps = partial(bout.moves, tuple(packed[name] for name in bout.names))  # type: ignore[arg-type]
            future = submit(pack(steps, "The game"), seconds)
            running[future] = index
            future.add_done_callback(done.put)
        while running:
            with suppress(queue.Empty):  # Windows cannot interrupt a wait that has no time-out
                future = done.get(timeout=0.2)
                yield running.pop(future), future.result()


@contextmanager
def machine(workers: int) -> Iterator[Submit]:
    with ThreadPoolExecutor(workers, "boardwidget") as threads, Sandbox() as sandbox:
        yield partial(threads.submit, sandbox.run)


@contextmanager
def cluster(client: Any) -> Iterator[Submit]:
    from distributed import Client

    from .cluster import SandboxPlugin, run

    if not isinstance(client, Client):
        raise TypeError(f"client takes a Dask Client, not {type(client).__name__}.")
    dask: Any = client
    name = f"boardwidget-{uuid.uuid4().hex}"
    dask.register_plugin(SandboxPlugin(), name=name)
    executor = dask.get_executor(pure=False)
    try:
        yield partial(executor.submit, run, name)
    finally:
        executor.shutdown(wait=False)
        dask.unregister_worker_plugin(name)
