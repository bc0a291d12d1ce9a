"""The steps of a search."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...draw.text import printable
from ...rules import State
from ..node import Node, Path
from ..result import SearchResult


class LinesTable(NamedTuple):
    """A table in the inspector's Lines tab, or beside a step."""

    caption: str
    heads: list[str]
    rows: list[list[str]]
    of_moves: bool = False  # the first column holds moves from the root, which can be pressed


@dataclass(slots=True, eq=False, repr=False)
class OpenNode(Node):
    """A node that is still being searched, with its bound and its window so far."""

    cut: bool = True

    @property
    def waiting(self) -> int:
        """How many of its moves have not been tried yet."""
        return len(self.state.legal_moves()) - len(self.children) if self.cut else 0


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class SearchStep:
    """One thing that the algorithm did, at the end of `path`, with the tree as it then stood."""

    search: SearchResult
    phase: str
    text: str
    root: Node
    path: Path
    alpha: float | None = None
    beta: float | None = None
    position: State | None = None  # where a random game ended
    phases: tuple[str, ...] = ()  # all the phases, where they repeat in a cycle
    # The stepper's extra buttons: each one's label, and the step that it leads to, if any.
    jumps: Mapping[str, int | None] = field(default_factory=dict)
    table: LinesTable | None = None  # the numbers behind `text`

    def __repr__(self) -> str:
        return printable(f"<Step {self.phase}: {self.text}>")


class LazySteps(Sequence[SearchStep]):
    """Steps that are worked out when they are asked for, since there can be millions."""

    @abstractmethod
    def _step(self, index: int) -> SearchStep: ...

    def __bool__(self) -> bool:
        return True  # without counting them

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        return list(map(self._step, chosen)) if isinstance(chosen, range) else self._step(chosen)

    def __repr__(self) -> str:
        return f"<{len(self):,} steps>"
