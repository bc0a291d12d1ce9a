"""Where a tournament's games run: in this process, on this machine's cores, or on a cluster."""

from __future__ import annotations

import queue
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from ..sandbox import Run, Sandbox, pack
from .bout import Bout

Runs = Generator[tuple[int, Run], None, None]


class Venue(NamedTuple):
    submit: Callable[[bytes, float], Future[Run]]
    width: int  # how many games to hand over at a time; each carries a copy of its players


def play_here(bouts: Sequence[Bout], entrants: Mapping[str, Any]) -> Runs:
    """Each bout's index and run, played in turn. Nothing here can stop a player that hangs."""
    for index, bout in enumerate(bouts):
        yield index, Run(list(bout.moves([entrants[name] for name in bout.names])))


def play(
    bouts: Sequence[Bout],
    entrants: Mapping[str, Any],
    seconds: float,
    place: AbstractContextManager[Venue],
) -> Runs:
    """Each bout's index and run, as they finish. Every game gets fresh copies of its players."""
    packed = {name: pack(entrant, f"The player {name!r}") for name, entrant in entrants.items()}
    waiting = deque(enumerate(bouts))
    running: dict[Future[Run], int] = {}
    done: queue.SimpleQueue[Future[Run]] = queue.SimpleQueue()
    with place as venue:
        while waiting or running:
            while waiting and len(running) < venue.width:
                index, bout = waiting.popleft()
                steps = partial(bout.moves, [packed[name] for name in bout.names])
                future = venue.submit(pack(steps, "The game"), seconds)
                running[future] = index
                future.add_done_callback(done.put)
            with suppress(queue.Empty):  # Windows cannot interrupt a wait that has no time-out
                future = done.get(timeout=0.2)
                yield running.pop(future), future.result()


@contextmanager
def machine(workers: int) -> Iterator[Venue]:
    with ThreadPoolExecutor(workers, "boardwidget") as threads, Sandbox() as sandbox:
        yield Venue(lambda steps, seconds: threads.submit(sandbox.run, steps, seconds), 2 * workers)


@contextmanager
def cluster(client: Any) -> Iterator[Venue]:
    from distributed import Client

    from .cluster import SandboxPlugin, run

    if not isinstance(client, Client):
        raise TypeError(f"client takes a Dask Client, not {type(client).__name__}.")
    dask: Any = client
    name = f"boardwidget-{uuid.uuid4().hex}"
    dask.register_plugin(SandboxPlugin(), name=name)
    executor = dask.get_executor(pure=False)
    try:
        yield Venue(partial(executor.submit, run, name), 16 + 2 * sum(dask.nthreads().values()))
    finally:
        executor.shutdown(wait=False)
        dask.unregister_worker_plugin(name)
