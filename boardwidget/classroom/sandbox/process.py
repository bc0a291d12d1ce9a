"""A new process for each task, watched from outside."""

from __future__ import annotations

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, Self

from .child import WALL_CLOCK_FACTOR, WHERE, Setup, send
from .packing import pack
from .task import SET_UP_SECONDS, Files, Run, Steps, Stopped, Task, TimeLimit, import_path

PROCESSES = sys.platform != "emscripten"
FORKS = hasattr(os, "fork")
_POLL_SECONDS = 0.05
# One thread each, since a library's idle threads would use up processor time.
_ENVIRONMENT = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_ENVIRONMENT |= {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}
_ENVIRONMENT |= {"PIP_NO_INDEX": "1", "PIP_DRY_RUN": "1"}  # notebooks often call pip


def cores() -> int:
    """How many cores this process may use. It knows of a container's share, as on JupyterHub."""
    from loky import cpu_count

    return int(cpu_count())


class Sandbox:
    """Starts each task in a process of its own. Threads may share one sandbox.

    The processes are forked from a clean server that runs nobody's code, which takes milliseconds.
    On Windows each is a new interpreter. Neither way runs the user's script again.

    Args:
        memory: The megabytes that each process may hold.
        hidden: A class's folders. A task with files imports neither from them nor from this one.
        prepare: Runs once in the server, to import or compute what every task would otherwise.
            It only saves time: Windows never calls it.
    """

    def __init__(
        self,
        memory: float | None = None,
        *,
        hidden: Iterable[Path] = (),
        prepare: Callable[[], object] = tuple,
    ) -> None:
        self._memory, self._path = memory, import_path(hidden)
        self._lock, self._forking = threading.Lock(), threading.Lock()
        self._running: set[_Process] = set()
        self._closed = False
        self._resources = ExitStack()
        if FORKS:
            packed = pack(prepare, "The game")
            scratch = self._resources.enter_context(TemporaryDirectory(prefix="boardwidget-"))
            (preparation := Path(scratch, "prepare")).write_bytes(packed)
            self._server, theirs = socket.socketpair()
            with theirs:
                server = _python(
                    "fork_server", preparation, stdin=theirs, stdout=subprocess.DEVNULL
                )
            for undo in (server.wait, server.kill, self._server.close):
                self._resources.callback(undo)

    def start(
        self, steps: Steps | bytes, files: Files | None = None, seed: int | None = None
    ) -> Task:
        """Start a generator function, which may be packed already.

        With `files`, it works in a new folder that holds copies of them, and can import them.
        Without, it works in the current folder. `seed` seeds `random` and `numpy.random`.
        """
        if self._closed:
            raise CancelledError
        packed = steps if isinstance(steps, bytes) else pack(steps, "The game")
        process = _Process(self, packed, files, seed)
        with self._lock:
            self._running.add(process)
        return process

    def run(
        self, steps: bytes, seconds: float, files: Files | None = None, seed: int | None = None
    ) -> Run:
        """Run steps to their end. After the first item, each has `seconds` of processor time."""
        items: list[Any] = []
        with self.start(steps, files, seed) as task:
            try:
                while True:
                    items.append(item := task.step(seconds if items else SET_UP_SECONDS))
                    seconds = item.seconds if isinstance(item, TimeLimit) else seconds
            except StopIteration:
                return Run(items)
            except Stopped as stop:
                if not items:
                    raise RuntimeError(f"A worker process could not start. {stop.where}") from None
                return Run(items, stop.failure, stop.where)

    def close(self) -> None:
        """Kill every process. A step in another thread raises CancelledError."""
        with self._lock:
            self._closed = True
            for process in self._running:
                process.kill()
            self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _python(function: str, *arguments: Path, **streams: Any) -> subprocess.Popen[bytes]:
    """A new interpreter with this one's import path, which runs a function of child.py."""
    path = import_path(hidden=())
    code = (
        f"import sys; sys.path[:] = {path!r}; from {__package__}.child import {function} as f; f()"
    )
    command = [sys.executable, "-c", code, *map(os.fspath, arguments)]
    return subprocess.Popen(
        command, env=os.environ | _ENVIRONMENT, start_new_session=True, **streams
    )


class _Process(Task):
    def __init__(
        self, sandbox: Sandbox, steps: bytes, files: Files | None, seed: int | None
    ) -> None:
        super().__init__(files, sandbox._path)
        self._setup = Setup(steps, self._folder, self._path, self._output, seed)
        self._sandbox = sandbox
        self._replies = SimpleQueue[tuple[str, Any, float]]()
        self._interpreter: subprocess.Popen[bytes] | None = None
        self._process: Any = None  # a psutil.Process, once it has sent its ID
        self._used = 0.0  # seconds of processor time, at its last reply
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        self._requests = os.fdopen(requests, "wb")
        if FORKS:
            # A dead server shows as a process that never starts.
            with self._sandbox._forking, suppress(OSError):
                socket.send_fds(self._sandbox._server, [b"+"], [their_input, their_output])
                self._sandbox._server.recv(1)  # macOS loses a pipe that is closed on its way
        else:
            self._interpreter = _python("main", stdin=their_input, stdout=their_output)
        os.close(their_input)
        os.close(their_output)
        threading.Thread(target=self._listen, args=[replies], daemon=True).start()

    def step(self, seconds: float, value: object = None) -> Any:
        import psutil

        with suppress(OSError, psutil.NoSuchProcess):  # its death shows in the replies
            if self._process is None:
                kind, pid, self._used = self._wait(SET_UP_SECONDS)
                if kind != "started":
                    raise RuntimeError("A worker process died while it was starting.")
                self._process = psutil.Process(pid)
                send(self._requests, self._setup)
            send(self._requests, (seconds, value))
        before = self._used
        kind, answer, self._used = self._wait(seconds)
        if kind == "finished":
            raise StopIteration
        if kind != "item":
            raise Stopped("raised" if kind == "raised" else "died", answer)
        if self._used - before > seconds:
            raise Stopped("hung")
        return pickle.loads(answer)

    def kill(self) -> None:
        """End the process, and any that it started."""
        import psutil

        if self._process is None:
            return
        with suppress(OSError, psutil.Error):
            if sys.platform == "win32":
                for each in [*self._process.children(recursive=True), self._process]:
                    each.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        with self._sandbox._lock:
            self._sandbox._running.discard(self)
        self.kill()
        with suppress(OSError):
            self._requests.close()
        if self._interpreter:
            self._interpreter.kill()
            self._interpreter.wait()
        super().close()

    def _listen(self, pipe: int) -> None:
        """Queue the replies, since Windows cannot wait on a pipe with a time-out."""
        with os.fdopen(pipe, "rb") as replies, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(replies))
        self._replies.put(("died", "", 0))

    def _wait(self, seconds: float) -> tuple[str, Any, float]:
        """The next reply, if it comes within the limits."""
        deadline = monotonic() + WALL_CLOCK_FACTOR * seconds
        while True:
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except Empty:
                reply = None
            if self._sandbox._closed:
                raise CancelledError
            used, megabytes = self._usage()
            if self._sandbox._memory and megabytes > self._sandbox._memory:
                raise Stopped("memory")
            if reply:
                return reply
            if used - self._used > seconds or monotonic() > deadline:
                raise Stopped("hung", self._where())

    def _usage(self) -> tuple[float, float]:
        """Its seconds of processor time and its megabytes. Only Linux enforces an rlimit."""
        import psutil

        if self._process:
            with suppress(psutil.Error):
                return sum(self._process.cpu_times()[:2]), self._process.memory_info().rss / 2**20
        return 0, 0

    def _where(self) -> str:
        """The line that it is running. Compiled code that holds the GIL gives no answer."""
        with suppress(OSError, Empty):
            send(self._requests, WHERE)
            kind, place, _ = self._replies.get(timeout=2)
            return str(place) if kind == WHERE else ""
        return ""
