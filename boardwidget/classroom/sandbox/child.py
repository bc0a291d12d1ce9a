"""What runs in a sandbox's processes. Each message is a pickle, in either direction."""

import faulthandler
import gc
import io
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Generator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, NamedTuple, NoReturn

from .errors import describe_error, locate
from .packing import pack
from .task import OutputFile, seed_random

WALL_CLOCK_FACTOR = 10  # code that sleeps is stopped at this many times its limit
WHERE = "where"  # the request for the line that is running


class Setup(NamedTuple):
    """The first request. Each later one is WHERE, or the arguments of `Task.step`."""

    steps: bytes
    folder: Path
    path: list[str]  # empty if the import path stays as it is
    output: Path
    seed: int | None


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def main() -> NoReturn:
    """Serve one task, over this process's standard input and output."""
    _serve(os.dup(0), os.dup(1))


def fork_server() -> None:
    """Prepare once. Then fork a process for each pair of pipes sent to standard input."""
    from multiprocessing import connection, reduction

    control = connection.Connection(os.dup(0))
    for needed_by_all in ("cloudpickle", "numpy.random"):
        import_module(needed_by_all)
    pickle.loads(control.recv_bytes())()
    gc.freeze()  # or each child would copy every page that the collector visits
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # leaves no zombies
    with suppress(EOFError):  # the parent has gone
        while True:
            reading, writing = reduction.recv_handle(control), reduction.recv_handle(control)
            if os.fork() == 0:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                os.setsid()
                control.close()
                _serve(reading, writing)
            os.close(reading)
            os.close(writing)


def _serve(reading: int, writing: int) -> NoReturn:
    """Reply to each request with its kind, a value, and the processor time used so far."""
    requests, replies = os.fdopen(reading, "rb"), os.fdopen(writing, "wb")
    os.set_inheritable(reading, False)
    os.set_inheritable(writing, False)
    pending = SimpleQueue[Any]()

    def reply(kind: str, value: object = None) -> None:
        send(replies, (kind, value, time.process_time()))

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                if (request := pickle.load(requests)) == WHERE:
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    reply(WHERE, locate(traceback.extract_stack(frame)))
                else:
                    pending.put(request)
        os._exit(0)  # the parent has gone

    try:
        reply("started", os.getpid())
        threading.Thread(target=listen, daemon=True).start()
        nowhere = os.open(os.devnull, os.O_RDWR)
        steps = _set_up(pending.get(), nowhere)
        while True:
            seconds, value = pending.get()
            # If the parent is killed, this ends even a loop that holds the GIL.
            longest = min(WALL_CLOCK_FACTOR * seconds + 60, threading.TIMEOUT_MAX / 2)
            faulthandler.dump_traceback_later(longest, exit=True, file=nowhere)
            item = steps.send(value)
            faulthandler.cancel_dump_traceback_later()
            reply("item", pack(item, "A result"))
    except StopIteration:
        reply("finished")
    except BaseException as error:
        reply("raised", describe_error(error))
    finally:
        os._exit(0)


def _set_up(setup: Setup, nowhere: int) -> Generator[Any, Any, None]:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends Ctrl-C to the whole console
    output = OutputFile(setup.output, "a")
    os.dup2(nowhere, 0)
    os.dup2(output.fileno(), 1)
    os.dup2(output.fileno(), 2)
    sys.argv, sys.stdin = [""], _NoKeyboard()
    sys.stdout = sys.stderr = output.as_text()
    os.chdir(setup.folder)
    steps = pickle.loads(setup.steps)
    sys.path[:] = setup.path or sys.path
    seed_random(setup.seed)
    return steps()  # type: ignore[no-any-return]


class _NoKeyboard(io.StringIO):
    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        raise EOFError("it asked for input, and nobody is there to type")
