"""A new process for each task, watched from outside."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from .child import WALL_CLOCK_FACTOR, WHERE, Setup, send
from .packing import pack
from .task import SET_UP_SECONDS, Files, Run, Steps, Stopped, Task, TimeLimit, import_path

PROCESSES = sys.platform != "emscripten"
if PROCESSES:
    from multiprocessing import Pipe, reduction

    import psutil

FORKS = hasattr(os, "fork")
_POLL_SECONDS = 0.05
_QUICK_SECONDS = 0.02  # of processor time between readings of memory, which are slow
# One thread each, since a library's idle threads would use up processor time.
_ENVIRONMENT = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_ENVIRONMENT |= {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}
_ENVIRONMENT |= {"PIP_NO_INDEX": "1", "PIP_DRY_RUN": "1"}  # notebooks often call pip


class Sandbox(ExitStack):
    """Starts each task in a process of its own. Threads may share one sandbox.

    The processes are forked from a clean server that runs nobody's code, which takes milliseconds.
    On Windows each is a new interpreter. Neither way runs the user's script again.
    Closing the sandbox makes each step that is under way raise CancelledError.

    Args:
        memory: The megabytes that each process may hold.
        hidden: A class's folders. Tasks with files cannot import from them or the working folder.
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
        super().__init__()
        self._memory, self._path = memory, import_path(hidden)
        self._closed, self._forking = threading.Event(), threading.Lock()
        if FORKS:
            packed = pack(prepare, "The game")
            self._control, theirs = Pipe()
            with theirs:
                self._server = _python("fork_server", theirs.fileno(), subprocess.DEVNULL)
            self.callback(self._stop_server)
            self._control.send_bytes(packed)
        self.callback(self._closed.set)

    def start(
        self, steps: Steps | bytes, files: Files | None = None, seed: int | None = None
    ) -> Task:
        """Start a generator function, which may be packed already.

        With `files`, it works in a new folder that holds copies of them, and can import them.
        Without, it works in the current folder. `seed` seeds `random` and `numpy.random`.
        """
        if self._closed.is_set():
            raise CancelledError
        packed = steps if isinstance(steps, bytes) else pack(steps, "The game")
        return _Process(self, packed, files, seed)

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

    def _stop_server(self) -> None:
        self._server.kill()
        self._server.wait()
        with self._forking:
            self._control.close()


def _python(function: str, stdin: int, stdout: int) -> subprocess.Popen[bytes]:
    """A new interpreter with this one's import path, which runs a function of child.py."""
    code = f"import sys; sys.path[:] = {import_path(hidden=())!r}; "
    code += f"from {__package__}.child import {function}; {function}()"
    command, env = [sys.executable, "-c", code], os.environ | _ENVIRONMENT
    return subprocess.Popen(command, stdin=stdin, stdout=stdout, env=env, start_new_session=True)


class _Process(Task):
    def __init__(
        self, sandbox: Sandbox, steps: bytes, files: Files | None, seed: int | None
    ) -> None:
        super().__init__(files, sandbox._path)
        self._setup = Setup(steps, self._folder, self._path, self._output, seed)
        self._sandbox = sandbox
        self._replies = SimpleQueue[tuple[str, Any, float]]()
        self._process: psutil.Process | None = None  # known once it has sent its ID
        self._used = 0.0  # seconds of processor time, at its last reply
        self._measured = 0.0  # seconds of processor time, when its memory was last read
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        self._requests = os.fdopen(requests, "wb")
        if FORKS:
            # A dead server shows as a process that never starts.
            with sandbox._forking, suppress(OSError):
                for pipe in (their_input, their_output):
                    reduction.send_handle(sandbox._control, pipe, sandbox._server.pid)
        else:
            self.callback(self.enter_context(_python("main", their_input, their_output)).kill)
        self.callback(self._kill)
        os.close(their_input)
        os.close(their_output)
        threading.Thread(target=self._listen, args=[replies], daemon=True).start()

    def step(self, seconds: float, value: object = None) -> Any:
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

    def _kill(self) -> None:
        """End the process, and any that it started."""
        with suppress(OSError, psutil.Error):
            if self._process and sys.platform == "win32":
                for each in [*self._process.children(recursive=True), self._process]:
                    each.kill()
            elif self._process:
                os.killpg(self._process.pid, signal.SIGKILL)
        with suppress(OSError):
            self._requests.close()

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
            if self._sandbox._closed.is_set():
                raise CancelledError
            if reply and reply[2] < self._measured + _QUICK_SECONDS:
                return reply
            self._measured, megabytes = self._usage()
            if self._sandbox._memory and megabytes > self._sandbox._memory:
                raise Stopped("memory")
            if reply:
                return reply
            if self._measured - self._used > seconds or monotonic() > deadline:
                raise Stopped("hung", self._where())

    def _usage(self) -> tuple[float, float]:
        """Its seconds of processor time and its megabytes. Only Linux enforces an rlimit."""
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
