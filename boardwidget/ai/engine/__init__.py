"""The compiled Oustwit engine. This file only loads it, so importing it needs no Numba."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from ...rules import Game, Oustwit
from ..budget import Budget

POLL = 0.005  # seconds between looks at whether a search has been cancelled


def plays(game: Game) -> bool:
    """Whether the engine knows these rules."""
    return type(game) is Oustwit and (game.size, game.pieces) == (6, 8)


@cache
def _loading() -> Future[ModuleType] | None:
    """Start to compile the engine, or to read it from Numba's cache, in the background."""
    if not find_spec("numba"):
        return None
    pool = ThreadPoolExecutor(1, "boardwidget-compiler")
    loading = pool.submit(import_module, f"{__name__}.driver")
    pool.shutdown(wait=False)
    return loading


def load(patience: Budget) -> ModuleType | None:
    """The `driver` module, or None if there is no Numba or it is not ready in time."""
    loading = _loading()
    while loading and not loading.done() and (left := patience.time_left()):
        wait([loading], min(left, 10 * POLL))
    return loading.result() if loading and loading.done() else None


def has_compiler() -> bool:
    return _loading() is not None
