"""Traits whose values are kept by a presenter or a table, so that they are never out of date."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

import traitlets

from ..play.snapshot import Snapshot
from .compat import Trait

T = TypeVar("T")


class Forwarded(Trait[T]):
    """The presenter's attribute of the same name. Observers hear of each change to it."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj._presenter, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        if not hasattr(value, "__index__"):  # each of them is a number or a truth value
            raise traitlets.TraitError(f"{self.name} cannot be {value!r}.")
        setattr(obj._presenter, str(self.name), type(self.get(obj))(value))
        obj._presenter.refresh()


class Announcing(threading.local):
    """The snapshot that this thread's observers are being told about."""

    snapshot: Snapshot | None = None


class Live(Trait[T]):
    """Read-only, from the table's latest snapshot, even while observers are still catching up."""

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
