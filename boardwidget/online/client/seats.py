"""Seat secrets: one user-only file each, and an OS lock that tells whether a kernel holds it."""

import json
import os
import secrets
import threading
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from ...home import made
from ...storage.errors import using_files
from ..errors import OnlineError
from ..protocol.messages import proof_of

VERSION = 1

_locks: dict[Path, FileLock] = {}
_holders: Counter[Path] = Counter()  # boards in this kernel share a lock
_guard = threading.Lock()


def _forget_locks() -> None:
    """A forked child holds none of its parent's seats."""
    global _guard
    _locks.clear()
    _holders.clear()
    _guard = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_locks)


def this_notebook() -> str | None:
    """The notebook's path as Jupyter Server gives it to a kernel. It survives a restart."""
    return os.environ.get("JPY_SESSION_NAME") or None


@dataclass(frozen=True)
class Ticket:
    """The right to a seat. Only the secret's hash is ever stored anywhere else."""

    home: Path
    store: str
    room: str
    secret: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)
    notebook: str | None = field(default_factory=this_notebook)

    @classmethod
    def saved(cls, home: Path, store: str, id: str, room: str = "") -> list[Self]:
        """The user's tickets for rooms that have had `id`, or whose key starts with `room`."""
        tickets = {}
        for path in (home / "seats").glob(f"*-{room}*-*.json" if room else f"{id}-*.json"):
            ticket = cls._read(home, path)
            if ticket.store == store:
                tickets[ticket.proof] = ticket
        return list(tickets.values())

    @staticmethod
    def proofs(home: Path) -> dict[str, set[str]]:
        """For each room that the user has sat in, their proofs. No secret is read."""
        found: dict[str, set[str]] = {}
        for path in (home / "seats").glob("*-*-*.json"):
            *_, room, proof = path.stem.split("-")
            found.setdefault(room, set()).add(proof)
        return found

    @property
    def proof(self) -> str:
        return proof_of(self.secret)

    @using_files()
    def save(self, id: str) -> None:
        """File the ticket under `id`. It stays under any ID that its room had before."""
        target = self._folder() / f"{id}-{self.room}-{self.proof}.json"
        draft = target.with_suffix(f".{secrets.token_hex(4)}.tmp")
        content = {"version": VERSION} | asdict(self)
        del content["home"]
        try:
            with open(draft, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                json.dump(content, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

    @using_files()
    def discard(self) -> None:
        for path in self._folder().glob(f"*-{self.proof}.json"):
            path.unlink(missing_ok=True)

    @property
    def held_here(self) -> bool:
        return self._lock_path() in _locks

    @using_files()
    def hold(self) -> bool:
        """Take the seat for this kernel, unless a live one has it. Its death releases the lock."""
        path = self._lock_path()
        with _guard:
            if path not in _locks:
                lock = FileLock(path, mode=0o600, thread_local=False)
                try:
                    lock.acquire(timeout=0.2)  # another kernel may only be looking
                except Timeout:
                    return False
                _locks[path] = lock
            _holders[path] += 1
        return True

    def release(self) -> None:
        path = self._lock_path()
        with _guard:
            if path not in _locks:  # it was held before a fork
                return
            _holders[path] -= 1
            if not _holders[path]:
                del _holders[path]
                _locks.pop(path).release()

    def vacant(self) -> bool:
        """Whether no live kernel holds the seat."""
        if self.held_here or not self.hold():
            return False
        self.release()
        return True

    def _folder(self) -> Path:
        with using_files():
            return made(self.home / "seats")

    def _lock_path(self) -> Path:
        return self._folder() / f"{self.proof}.lock"

    @classmethod
    def _read(cls, home: Path, path: Path) -> Self:
        try:
            data = json.loads(path.read_bytes())
            if data["version"] == VERSION:
                return cls(home, *(data[name] for name in ("store", "room", "secret", "notebook")))
        except OSError as error:
            raise OnlineError(f"Cannot read the seat file {path}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError):
            raise OnlineError(f"The seat file {path} is damaged. Restore or delete it.") from None
        raise OnlineError(f"{path} is from a newer boardwidget. Upgrade to resume that seat.")
