"""A moment in a search."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...draw.text import printable
from ...rules import State
from ..node import Node
from .excerpt import Path


@dataclass(slots=True, eq=False, repr=False)
class Open(Node):
    """A node in mid-search, with the bound that its moves so far give, and the present window."""

    cut: bool = True

    @property
    def waiting(self) -> int:
        """How many of its moves have not been tried yet."""
        return len(self.state.legal_moves()) - len(self.children) if self.cut else 0


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class SearchStep:
    """One thing that the algorithm did, at the end of `path`, with the tree as it then stood."""

    phase: str
    text: str
    root: Node
    path: Path
    alpha: float | None = None
    beta: float | None = None
    position: State | None = None  # where a random game ended
    over: int | None = None  # the step that finishes what this one starts
    cutoff: int | None = None  # the next step that prunes

    def __repr__(self) -> str:
        return printable(f"<Step {self.phase}: {self.text}>")


class Steps(Sequence[SearchStep]):
    """Steps that are worked out when they are asked for, since there can be millions."""

    @abstractmethod
    def _step(self, index: int) -> SearchStep: ...

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        return list(map(self._step, chosen)) if isinstance(chosen, range) else self._step(chosen)

    def __repr__(self) -> str:
        return f"<{len(self):,} steps>"
