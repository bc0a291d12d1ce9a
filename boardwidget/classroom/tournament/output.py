"""What bots print, kept in a file for each side so that it outlives a process that is killed."""

from __future__ import annotations

import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, BinaryIO, ClassVar, TextIO, cast

MAX_BYTES = 10_000  # from one side in one game


@contextmanager
def captured(path: Path, *, descriptors: bool) -> Iterator[None]:
    """Add what is printed to `path`. With `descriptors`, also what compiled code writes."""
    with ExitStack() as undo:
        file = undo.enter_context(path.open("ab", buffering=0))
        for descriptor in (1, 2) if descriptors else ():
            undo.callback(os.close, saved := os.dup(descriptor))
            undo.callback(os.dup2, saved, descriptor)
            os.dup2(file.fileno(), descriptor)
        undo.callback(setattr, _Stream, "file", _Stream.file)
        _Stream.file = file
        stream = cast(BinaryIO, _Stream(sys.stdout))
        text = io.TextIOWrapper(stream, "utf-8", "replace", write_through=True)
        undo.enter_context(redirect_stdout(text))
        undo.enter_context(redirect_stderr(text))
        yield


def read(path: Path) -> str:
    if not path.exists():
        return ""
    with path.open("rb") as file:
        text = file.read(MAX_BYTES).decode("utf-8", "replace").replace("\r\n", "\n")
        return f"{text}\n[cut at {MAX_BYTES:,} bytes]" if file.read(1) else text


class _Stream(io.BufferedIOBase):
    # Shared, since a logging handler keeps the stream that it was made with.
    file: ClassVar[BinaryIO | None] = None

    def __init__(self, console: TextIO) -> None:
        self._console = console

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.file is None or _in_debugger():
            self._console.write(bytes(data).decode("utf-8", "replace"))
            self._console.flush()
        elif self.file.tell() <= MAX_BYTES:
            self.file.write(data[: MAX_BYTES + 1])
        return len(data)


def _in_debugger() -> bool:
    return any(frame.f_globals.get("__name__") == "bdb" for frame, _ in traceback.walk_stack(None))
