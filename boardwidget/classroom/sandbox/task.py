"""What every run of steps has, in any process: a folder, an output, and a way to end."""

import errno
import io
import os
import random
import sys
import sysconfig
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

SET_UP_SECONDS = 900  # for the package's own work, such as waiting for Numba to compile
MAX_OUTPUT = 10_000  # bytes
_BAD_NAME = errno.EEXIST, errno.EINVAL, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG

Files = Mapping[str, bytes]  # each file's content, by its relative name
Steps = Callable[[], Generator[Any, Any, None]]
Ending = Literal["hung", "died", "memory", "raised"]


@dataclass(eq=False)
class Stopped(Exception):
    """The steps cannot go on. `where` has the line that hung, or the error that was raised."""

    failure: Ending
    where: str = ""


@dataclass(frozen=True, slots=True)
class Run:
    """What some steps yielded, and the fields of `Stopped` if they never finished."""

    items: list[Any]
    failure: Ending | None = None
    where: str = ""


@dataclass(frozen=True, slots=True)
class TimeLimit:
    """An item that sets the time allowed for each item after it, in `Sandbox.run`."""

    seconds: float


class Task(ExitStack):
    """Steps that have been started. Closing the task ends them, and deletes its folder."""

    def __init__(self, files: Files | None, path: list[str]) -> None:
        super().__init__()
        scratch = TemporaryDirectory(prefix="boardwidget-", ignore_cleanup_errors=True)
        self._output = Path(self.enter_context(scratch), "output")
        self._output.touch()
        self._folder, self._path = Path.cwd(), list[str]()  # with no files, sys.path stays
        if files is not None:
            self._folder = Path(scratch.name, "work").resolve()
            self._folder.mkdir()
            # The standard library comes first, so that a student's random.py hides nothing.
            self._path = [sysconfig.get_path("stdlib"), os.fspath(self._folder), *path]
            for name, content in files.items():
                self._write(name, content)

    def step(self, seconds: float, value: object = None) -> Any:
        """Send `value` to the generator, and return its next item.

        Raises StopIteration if it has finished, and Stopped if it fails.
        """
        raise NotImplementedError

    def output(self) -> str:
        """What the steps have printed."""
        with self._output.open("rb") as file:
            text = file.read(MAX_OUTPUT).decode("utf-8", "replace").replace("\r\n", "\n")
            return f"{text}\n[cut at {MAX_OUTPUT:,} bytes]" if file.read(1) else text

    def _write(self, name: str, content: bytes) -> None:
        """A file whose name this system refuses is left out, and fails only code that needs it."""
        if not (copy := Path(os.path.normpath(self._folder / name))).is_relative_to(self._folder):
            raise ValueError(f"{name!r} is not a name inside a folder.")
        try:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
        except OSError as error:
            if error.errno not in _BAD_NAME:
                raise  # such as a full disk, for which no student is to blame


class OutputFile(io.FileIO):
    """Stops growing at MAX_OUTPUT, so that a loop that prints cannot fill the disk."""

    def write(self, data: Any) -> int:
        if not self.closed and self.tell() <= MAX_OUTPUT:
            super().write(data[: MAX_OUTPUT + 1])
        return len(data)

    def as_text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "replace", write_through=True)


def import_path(hidden: Iterable[Path]) -> list[str]:
    """`sys.path` for a class's code: without its `hidden` folders, nor the instructor's own."""
    folders = [folder.resolve() for folder in hidden]

    def is_hidden(entry: Path) -> bool:
        inside = any(entry == Path.cwd() or entry.is_relative_to(each) for each in folders)
        return inside and "site-packages" not in entry.parts

    entries = (Path(entry).resolve() for entry in sys.path)
    return [os.fspath(entry) for entry in entries if not is_hidden(entry)]


def seed_random(seed: int | None) -> None:
    """Seed the shared generators of `random` and NumPy. None seeds them from the system."""
    random.seed(seed)
    if seed is not None or "numpy.random" in sys.modules:
        with suppress(ImportError):  # Pyodide may lack NumPy
            import numpy.random

            numpy.random.seed(seed)
