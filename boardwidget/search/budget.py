"""When a search has to end."""

import math
import reprlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from numbers import Real
from threading import Event
from time import perf_counter
from typing import Any, Self

from ..rules.options import whole_or_none
from .player import Cancelled


class OutOfBudget(Exception):
    """Abandons the pass of a search that is under way, so that the one before it stands."""


@dataclass(frozen=True)
class Budget:
    """Limits on one search. Its clock starts when it is made."""

    seconds: float = math.inf
    nodes: float = math.inf
    stop: Event | None = None
    started: float = field(default_factory=perf_counter)
    progress: Callable[[int], None] = lambda nodes: None  # a long search tells it the nodes so far

    @classmethod
    def from_options(cls, seconds: Any, nodes: Any) -> Self:
        """The limits that a user gave, checked. None is no limit."""
        return cls(positive_time(seconds) or math.inf, whole_or_none("nodes", nodes) or math.inf)

    @property
    def is_limited(self) -> bool:
        return min(self.seconds, self.nodes) < math.inf

    def or_nodes(self, nodes: float) -> Self:
        """This budget, or one of so many nodes if it has no limit."""
        return self if self.is_limited else replace(self, nodes=nodes)

    def share(self, part: float) -> Self:
        """A part of the budget, whose clock starts now."""
        seconds, nodes = part * self.seconds, part * self.nodes
        return replace(self, seconds=seconds, nodes=nodes, started=perf_counter())

    @property
    def elapsed(self) -> float:
        return perf_counter() - self.started

    def time_left(self) -> float:
        """The seconds that remain. Raises Cancelled once the answer is no longer wanted."""
        if self.stop and self.stop.is_set():
            raise Cancelled
        return max(self.seconds - self.elapsed, 0)


def positive_time(value: Any) -> float | None:
    """The option `seconds`, checked."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"seconds takes a number above 0, not {reprlib.repr(value)}.")
    return float(value)
