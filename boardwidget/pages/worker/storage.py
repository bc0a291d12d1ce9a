"""The data folder of a page, which the browser keeps as one item of local storage for each file.

Each change travels alone, so that two tabs do not overwrite each other's files.
"""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from ...files import TEXT, Format, object_with
from ...home import location, made

STORED_FILE = Format(
    "boardwidget-browser-file",
    "stored file",
    {1: object_with(modified={"type": "number"}, text=TEXT)},
)
PLACE_FILE = Format("boardwidget-place", "saved page", {1: object_with(place={"type": "object"})})

Items = Mapping[str, str | None]  # by the path in the data folder. None is a file that is gone


class Storage:
    def __init__(self, store: Callable[[Items], object]) -> None:
        self._store, self._folder = store, location()
        self._stored: dict[str, tuple[int, int, int]] = {}

    def load(self, items: Items) -> None:
        """Take up what an earlier visit or another tab stored. What can't be read is left there."""
        for name, item in items.items():
            path = (self._folder / name).resolve()
            if not path.is_relative_to(self._folder):
                continue
            if item is None:
                path.unlink(missing_ok=True)
                self._stored.pop(name, None)
                continue
            with suppress(OSError, ValueError):
                file = STORED_FILE.loads(item)
                made(path.parent)
                path.write_text(file["text"], encoding="utf-8")
                os.utime(path, (file["modified"], file["modified"]))
                self._stored[name] = _stamp(path)

    def save(self) -> None:
        """Store each file that has changed."""
        paths = (path for path in self._folder.rglob("*") if path.is_file())
        now = {path.relative_to(self._folder).as_posix(): _stamp(path) for path in paths}
        items: dict[str, str | None] = dict.fromkeys(self._stored.keys() - now.keys())
        for name, _ in now.items() - self._stored.items():
            path = self._folder / name
            file = {"modified": path.stat().st_mtime, "text": path.read_text(encoding="utf-8")}
            items[name] = json.dumps(STORED_FILE.header | file)
        self._stored = now
        if items:
            self._store(items)


def _stamp(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size
