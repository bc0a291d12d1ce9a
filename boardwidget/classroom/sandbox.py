"""Other people's code, run where it can hang or die without harm.

This guards against accidents, not malice: the code keeps the user's own rights.
"""

from __future__ import annotations

import faulthandler
import functools
import gc
import io
import os
import pickle
import re
import sys
import threading
import traceback
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, Literal, Self

if TYPE_CHECKING:
    from pebble import ProcessPool

PROCESSES = sys.platform != "emscripten"
_START_UP = 900  # seconds allowed before the first step, for imports and for Numba to compile

_CACHED = type(functools.cache(len))
_PACKING = threading.RLock()  # cloudpickle has one list of the modules that go by value


@dataclass(frozen=True, slots=True)
class Run:
    """What some steps yielded. If they never finished: why, and where they were stuck."""

    items: list[Any]
    failure: Literal["hung", "died", "memory"] | None = None
    where: str = ""


@dataclass(frozen=True, slots=True)
class TimeLimit:
    """An item that sets the time allowed for each item after it."""

    seconds: float


def pack(value: object, what: str) -> bytes:
    """`value` in a form that another process can load, even if a notebook defined it."""
    import cloudpickle

    importable = functools.cache(_importable)

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, each: Any) -> Any:
            # What goes by name can be found only in a module that the other process can import.
            if isinstance(each, FunctionType | type | _CACHED) and not importable(each.__module__):
                if type(each) is _CACHED:
                    return _cached, (each.__wrapped__, each.cache_parameters())
                send_by_value(each.__module__)
            elif isinstance(each, ModuleType) and not importable(each.__name__):
                send_by_value(each.__name__)
            return super().reducer_override(each)

    def send_by_value(name: str) -> None:
        if name in sys.modules and name not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            undo.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])

    try:
        with _PACKING, ExitStack() as undo:
            Pickler(packed := io.BytesIO()).dump(value)
        return packed.getvalue()
    except Exception as error:
        raise TypeError(
            f"{what} cannot be sent to another process ({error}). Does it use a board, a file or "
            "a lock? Pass workers=0 to run it in this process, with no time limit."
        ) from error


def _importable(name: str) -> bool:
    """Whether `import name` in a new process gives this module. One loaded by its path may not."""
    module = sys.modules.get(name)
    if module is None or name == "__main__":
        return False
    if not isinstance(getattr(module, "__loader__", None), SourceFileLoader):
        return True
    package = name.rpartition(".")[0]
    if package and not _importable(package):
        return False
    folders = getattr(sys.modules[package], "__path__", []) if package else None
    spec = next(filter(None, (finder.find_spec(name, folders) for finder in sys.meta_path)), None)
    return spec is not None and spec.origin == module.__file__


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)


def describe_error(error: BaseException) -> str:
    """An error, and the line of the user's code that it came from."""
    if isinstance(error, SyntaxError):
        line = f" (line {error.lineno})" if error.lineno else ""
        return f"{type(error).__name__}: {error.msg}{line}"
    frames = traceback.extract_tb(error.__traceback__)
    told = "".join(traceback.format_exception_only(error)).strip()[:500]
    place = _place((frame.filename, frame.lineno, frame.name) for frame in reversed(frames))
    return f"{told} {place}".strip()


class LoadError(ValueError):
    """Why a file gave no function, as a sentence about "it"."""


def new_module(path: Path) -> ModuleType:
    """An empty module for the code in `path`, which can import the files beside it.

    It is not `__main__`, so a script's own demonstration does not run.
    """
    module = ModuleType(f"submission_{zlib.crc32(os.fsencode(path)):08x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look for it there
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that a student's random.py hides nothing
    return module


def load_function(path: Path, name: str) -> Callable[..., Any]:
    """Run a .py file afresh, and return its function `name`. Raises LoadError.

    Call it from steps in a `Sandbox`, after their first item, so that the limits apply.
    """
    module = new_module(path)
    try:
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise LoadError(f"It could not be loaded: {describe_error(error)}.") from error
    return function_in(module, name)


def function_in(module: ModuleType, name: str) -> Callable[..., Any]:
    """The function `name` of a loaded file. Raises LoadError."""
    function: Callable[..., Any] | None = vars(module).get(name)
    if callable(function):
        return function
    own = [
        key
        for key, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    others = f" It defines {', '.join(own[:8])}." if own else ""
    raise LoadError(f"It has no function named {name}.{others}")


class Sandbox:
    """Processes that can be killed: one for each thread that is running something.

    A process that comes to hold over `memory` megabytes is killed.
    """

    def __init__(self, memory: float | None = None) -> None:
        self._memory = memory
        self._lock = threading.Lock()
        self._idle: list[ProcessPool] = []
        self._busy: dict[ProcessPool, Future[None]] = {}
        self._closed = False

    def run(self, steps: bytes, seconds: float) -> Run:
        """Run a packed generator function. After its first item, each has `seconds` to come."""
        from pebble import ProcessExpired

        with TemporaryDirectory(prefix="boardwidget-", ignore_cleanup_errors=True) as name:
            journal, stack, pid = Path(name, "journal"), Path(name, "stack"), Path(name, "pid")
            pool, future = self._start(steps, seconds, journal, stack, pid)
            outgrown = self._memory is not None and _outgrows(self._memory, future, pid)
            try:
                future.result()
            except (ProcessExpired, BrokenExecutor) as error:
                if not (items := _read(journal)):
                    raise RuntimeError("A worker process died while it was starting.") from error
                self._release(pool, reuse=False)
                dump = stack.read_text("utf-8", "replace")
                frames = re.findall(r'File "(.*)", line (\d+) in (.*)', dump.rpartition("\n\n")[2])
                failure: Any = "memory" if outgrown else "hung" if dump else "died"
                return Run(items, failure, _place(frames))
            self._release(pool, reuse=not outgrown)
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


def _outgrows(megabytes: float, future: Future[None], pid: Path) -> bool:
    """Watch a worker until it is done, or kill it for its size. Only Linux enforces an rlimit."""
    import psutil

    while not (wait([future], timeout=0.05).done or future.cancelled()):
        with suppress(
            FileNotFoundError, ValueError, psutil.NoSuchProcess
        ):  # not yet begun, or over
            worker = psutil.Process(int(pid.read_bytes()))
            if worker.memory_info().rss > megabytes * 2**20:
                worker.kill()
                return True
    return False


class _NoKeyboard(io.StringIO):
    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        raise EOFError("it asked for input, and nobody is there to type")


def _record(steps: bytes, seconds: float, journal: Path, stack: Path, pid: Path) -> None:
    """In the worker: write each item down as it comes, so that it outlives the process."""
    sys.stdin = _NoKeyboard()
    with journal.open("wb", buffering=0) as items, stack.open("wb") as dump:
        # This watchdog needs no GIL, so it also ends a loop inside compiled code.
        faulthandler.dump_traceback_later(_START_UP, exit=True, file=dump)
        try:
            for item in pickle.loads(steps)():
                seconds = item.seconds if isinstance(item, TimeLimit) else seconds
                faulthandler.dump_traceback_later(seconds, exit=True, file=dump)
                items.write(pack(item, "A result"))
                gc.freeze()  # or one item's time would go on scanning what the earlier ones left
                if not pid.exists():  # the watch on memory begins once there is an item to blame
                    pid.write_bytes(b"%d" % os.getpid())
        finally:
            faulthandler.cancel_dump_traceback_later()
            gc.unfreeze()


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
        if not any(map(Path(file).is_relative_to, libraries)) and not file.startswith("<frozen"):
            return f"(line {line})" if function == "<module>" else f"(in {function}, line {line})"
    return ""
