"""A database in a file, safe on a network's file system and across a fork."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from weakref import WeakSet

import psutil
import sqlalchemy as sa

from ..home import ELSEWHERE
from .database import Database
from .errors import StorageError

POLL = 0.03  # seconds between looks at the file: sooner costs a slow machine over 1% of a core

# A write-ahead log commits about four times as fast as a rollback journal, but it needs shared
# memory, which SQLite says that no network file system gives. So it is for these alone.
LOCAL_FILE_SYSTEMS = frozenset(
    ("apfs", "btrfs", "ext2", "ext3", "ext4", "f2fs", "hfs", "ntfs", "overlay", "refs", "tmpfs")
) | {"ufs", "xfs", "zfs"}


def is_local(path: Path) -> bool:
    """Whether `path` is known to be on a disk of this machine."""
    mounts = [each for each in psutil.disk_partitions(True) if path.is_relative_to(each.mountpoint)]
    # Of two mounts at one place, as with an automounter, the later one counts.
    mount = max(reversed(mounts), key=lambda each: len(each.mountpoint), default=None)
    return bool(mount and mount.fstype.lower() in LOCAL_FILE_SYSTEMS and "remote" not in mount.opts)


class Sqlite(Database):
    """Unless it is `durable`, a power cut may take the last commits, though a crash cannot."""

    def __init__(self, path: Path, *, durable: bool = True) -> None:
        if not path.parent.is_dir():
            raise StorageError(f"There is no folder {path.parent} for the database.")
        self._path, self._local, self._durable = path, is_local(path.resolve()), durable
        self._in_use = threading.RLock()  # which a fork waits for
        self._watcher: sqlite3.Connection | None = None
        url = sa.URL.create("sqlite", database=str(path))
        super().__init__(sa.create_engine(url, creator=self._connect), str(path))
        with _registry_lock:
            _databases.add(self)

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[sa.Connection]:
        with self._in_use, super().transaction(write=write) as connection:
            yield connection

    def watch(self, wake: Callable[[], None], stop: threading.Event, pause: float = POLL) -> None:
        seen = None
        while not stop.is_set():
            version = None
            with self._in_use, suppress(sqlite3.Error):
                if not self._watcher:  # each connection counts for itself
                    self._watcher, seen = self._connect(), None
                version = self._watcher.execute("PRAGMA data_version").fetchone()
            if version != seen:
                seen = version
                wake()
            time.sleep(pause)  # half the cost of waiting on the event

    def close(self) -> None:
        """Close every connection. Any later use opens one again."""
        with self._in_use:
            super().close()
            if self._watcher:
                self._watcher.close()
                self._watcher = None

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        connection.text_factory = lambda data: data.decode(errors="replace")  # as in a damaged row
        try:
            logged = _set_journal(connection, "wal" if self._local else "delete") == "wal"
            # In a rollback journal, anything less risks the whole file at a power cut.
            level = "NORMAL" if logged and not self._durable else "EXTRA"
            connection.execute(f"PRAGMA synchronous={level}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _begin(self, connection: sa.Connection, write: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    def _diagnose(self, error: BaseException | None) -> tuple[str, str]:
        name = getattr(error, "sqlite_errorname", "")
        if name in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            return "disk-full", "the disk is full. Nothing is lost: try again once there is space."
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            return "disk-full", f"it or its folder cannot be written to ({error}). {ELSEWHERE}"
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or "no such " in str(error):
            advice = "Restore it from a backup, or move it away to start with an empty one."
            return "damaged", f"it is damaged ({error}). {advice}"
        return "unavailable", f"{error}. Try again in a moment."


def _set_journal(connection: sqlite3.Connection, mode: str) -> str | None:
    """The mode belongs to the file, so it stays as it is while another program has that open."""
    with suppress(sqlite3.OperationalError):  # any other trouble shows at the first transaction
        return str(connection.execute(f"PRAGMA journal_mode={mode}").fetchone()[0])
    return None


_databases: WeakSet[Sqlite] = WeakSet()
_registry_lock = threading.RLock()
_held_for_fork = threading.local()


def _close_before_fork() -> None:
    """SQLite can corrupt a file if a connection to it is open across a fork."""
    _held_for_fork.locks = locks = ExitStack()
    locks.enter_context(_registry_lock)
    for database in list(_databases):
        locks.enter_context(database._in_use)
        database.close()


def _release_after_fork() -> None:
    _held_for_fork.locks.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_close_before_fork,
        after_in_parent=_release_after_fork,
        after_in_child=_release_after_fork,
    )
