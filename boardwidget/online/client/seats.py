"""Seat secrets: one user-only file each, and an OS lock that tells whether a kernel holds it."""

import json
import os
import secrets
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from ...files import TEXT, TEXT_OR_NULL, Format, object_with, write_whole
from ...home import made
from ..errors import using_storage
from ..protocol.messages import proof_of

_FIELDS = {"store": TEXT, "room": TEXT, "secret": TEXT, "notebook": TEXT_OR_NULL}
SEAT_FILE = Format(None, "seat file", {1: object_with(**_FIELDS)})


@cache
def _seat_lock(path: Path, process: int) -> FileLock:
    """Boards in one kernel share a lock, which counts its holders. A forked child has its own."""
    return FileLock(path, mode=0o600, thread_local=False)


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
    @using_storage()
    def saved(cls, home: Path, store: str, id: str, room: str = "") -> list[Self]:
        """The user's tickets for rooms that have had `id`, or whose key starts with `room`."""
        tickets = {}
        for path in (home / "seats").glob(f"*-{room}*-*.json" if room else f"{id}-*.json"):
            data = SEAT_FILE.loads(path.read_bytes(), str(path))
            ticket = cls(home, **{name: data[name] for name in _FIELDS})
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

    @using_storage()
    def save(self, id: str) -> None:
        """File the ticket under `id`. It stays under any ID that its room had before."""
        content = SEAT_FILE.header | {name: getattr(self, name) for name in _FIELDS}
        path = self._folder() / f"{id}-{self.room}-{self.proof}.json"
        write_whole(path, json.dumps(content), private=True)

    @using_storage()
    def discard(self) -> None:
        for path in self._folder().glob(f"*-{self.proof}.json"):
            path.unlink(missing_ok=True)

    @property
    def held_here(self) -> bool:
        return self._lock().is_locked

    @using_storage()
    def hold(self) -> bool:
        """Take the seat for this kernel, unless a live one has it. Its death releases the lock."""
        try:
            self._lock().acquire(timeout=0.2)  # another kernel may only be looking
        except Timeout:
            return False
        return True

    def release(self) -> None:
        self._lock().release()

    def vacant(self) -> bool:
        """Whether no live kernel holds the seat."""
        if self.held_here or not self.hold():
            return False
        self.release()
        return True

    @using_storage()
    def _folder(self) -> Path:
        return made(self.home / "seats")

    def _lock(self) -> FileLock:
        return _seat_lock(self._folder() / f"{self.proof}.lock", os.getpid())
