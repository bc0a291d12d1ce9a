"""Traits whose value is a table's."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import traitlets

from ...play.snapshot import Snapshot

T = TypeVar("T")


class Announcing(threading.local):
    """The snapshot that this thread's observers are being told about."""

    snapshot: Snapshot | None = None


class Live(traitlets.TraitType[T, T], Generic[T]):
    """A read-only trait that is always up to date, even while observers are still catching up."""

    def __init__(self, read: Callable[[Snapshot], T], help: str) -> None:
        super().__init__(read_only=True, help=help)
        self.read = read

    def get(self, obj: Any, cls: Any = None) -> T:
        return self.read(obj._table.snapshot)


class Cursor(Live[int]):
    """The history cursor. Setting it asks the table, which then tells the observers."""

    def get(self, obj: Any, cls: Any = None) -> int:
        # traitlets.link fails if the value differs from the change that it is being told of.
        return self.read(obj._announcing.snapshot or obj._table.snapshot)

    def __set__(self, obj: Any, value: int) -> None:
        if not hasattr(value, "__index__"):
            raise traitlets.TraitError(f"ply takes a whole number, not {value!r}.")
        obj._table.seek(int(value))
