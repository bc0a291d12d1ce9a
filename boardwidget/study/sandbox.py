"""Other people's code, run where it can hang or die without harm."""

from __future__ import annotations

import faulthandler
import functools
import io
import pickle
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal, Self

if TYPE_CHECKING:
    from pebble import ProcessPool

PROCESSES = sys.platform != "emscripten"
_START_UP = 900  # seconds allowed before the first step, for imports and for Numba to compile

_CACHED = type(functools.cache(len))


@dataclass(frozen=True, slots=True)
class Run:
    """What some steps yielded. If they never finished: why, and where they were stuck."""

    items: list[Any]
    failure: Literal["hung", "died"] | None = None
    where: str = ""


def pack(value: object, what: str) -> bytes:
    """`value` in a form that another process can load, even if a notebook defined it."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, each: Any) -> Any:
            # By default a function under @cache goes by name, which only this process knows.
            if type(each) is _CACHED and each.__module__ == "__main__":
                return _cached, (each.__wrapped__, each.cache_parameters())
            return super().reducer_override(each)

    try:
        Pickler(packed := io.BytesIO()).dump(value)
        return packed.getvalue()
    except Exception as error:
        raise TypeError(
            f"{what} cannot be sent to another process ({error}). Does it use a board, a file or "
            "a lock? Pass workers=0 to run it in this process, with no time limit."
        ) from error


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)


def last_words(error: BaseException) -> str:
    """An error, and the line of the user's code that it came from."""
    frames = traceback.extract_tb(error.__traceback__)
    told = "".join(traceback.format_exception_only(error)).strip()[:500]
    place = _place((frame.filename, frame.lineno, frame.name) for frame in reversed(frames))
    return f"{told} {place}".strip()


class Sandbox:
    """Processes that can be killed: one for each thread that is running something."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[ProcessPool] = []
        self._busy: dict[ProcessPool, Future[None]] = {}
        self._closed = False

    def run(self, steps: bytes, seconds: float) -> Run:
        """Run a packed generator function. After its first item, each has `seconds` to come."""
        from pebble import ProcessExpired

        with TemporaryDirectory(prefix="boardwidget-", ignore_cleanup_errors=True) as name:
            journal, stack = Path(name, "journal"), Path(name, "stack")
            pool, future = self._start(steps, seconds, journal, stack)
            try:
                future.result()
            except (ProcessExpired, BrokenExecutor) as error:
                if not (items := _read(journal)):
                    raise RuntimeError("A worker process died while it was starting.") from error
                self._release(pool, reuse=False)
                dump = stack.read_text("utf-8", "replace")
                frames = re.findall(r'File "(.*)", line (\d+) in (.*)', dump.rpartition("\n\n")[2])
                return Run(items, "hung" if dump else "died", _place(frames))
            self._release(pool, reuse=True)
            return Run(_read(journal))

    def close(self) -> None:
        """Kill every process. A `run` in another thread raises CancelledError."""
        with self._lock:
            self._closed = True
            pools, futures = [*self._idle, *self._busy], list(self._busy.values())
            self._idle, self._busy = [], {}
        for future in futures:
            future.cancel()
        _stop(pools)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _start(self, *arguments: Any) -> tuple[ProcessPool, Future[None]]:
        from loky.backend import get_context
        from pebble import ProcessPool

        with self._lock:
            if self._closed:
                raise CancelledError
            # A pool of one, so that a death is never blamed on another task. Loky's processes
            # neither fork a kernel's threads nor run the user's script again, as "spawn" would.
            pool = self._idle.pop() if self._idle else ProcessPool(1, context=get_context("loky"))
            self._busy[pool] = future = pool.schedule(_record, arguments)
            return pool, future

    def _release(self, pool: ProcessPool, *, reuse: bool) -> None:
        with self._lock:
            if self._busy.pop(pool, None) is None:
                raise CancelledError  # by `close`
            if reuse:
                self._idle.append(pool)
        if not reuse:
            _stop([pool])


def _stop(pools: list[ProcessPool]) -> None:
    for pool in pools:
        pool.stop()  # type: ignore[no-untyped-call]
    for pool in pools:
        pool.join()


def _record(steps: bytes, seconds: float, journal: Path, stack: Path) -> None:
    """In the worker: write each item down as it comes, so that it outlives the process."""
    with journal.open("wb", buffering=0) as items, stack.open("wb") as dump:
        # This watchdog needs no GIL, so it also ends a loop inside compiled code.
        faulthandler.dump_traceback_later(_START_UP, exit=True, file=dump)
        try:
            for item in pickle.loads(steps)():
                faulthandler.dump_traceback_later(seconds, exit=True, file=dump)
                items.write(pack(item, "A result"))
        finally:
            faulthandler.cancel_dump_traceback_later()


def _read(journal: Path) -> list[Any]:
    items = []
    with suppress(FileNotFoundError, EOFError, pickle.UnpicklingError), journal.open("rb") as file:
        while True:
            items.append(pickle.load(file))
    return items


def _place(frames: Iterable[tuple[str, Any, str]]) -> str:
    """The first of `frames` in the user's code. A cell's file name changes, so it is left out."""
    libraries = Path(__file__).parents[1], Path(functools.__file__).parent
    for file, line, function in frames:
        if not any(map(Path(file).is_relative_to, libraries)):
            return f"(in {function}, line {line})"
    return ""
