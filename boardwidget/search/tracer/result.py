"""The search that a trace returns, with its steps replayed from the log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from ...draw.text import plural
from ...rules import State
from ..node import Node
from ..search import Search
from ..views.description import Look, Role, listed, side_name
from ..views.steps import LazySteps, SearchStep


@dataclass(frozen=True, slots=True)
class MoveNote:
    """What a function noted of the move that led to `node`."""

    node: Node
    prior: float | None
    visits: int | None

    def apply(self, node: Node) -> None:
        if self.prior is not None:
            node.prior = self.prior
        if self.visits is not None:
            node.visits = self.visits


LogEntry = Node | tuple[Node, float] | MoveNote  # a move that was played, a value, or a prior


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Trace(Search):
    """A search by somebody's own function. `move` is "" unless it returned one."""

    result: Any = None  # what the function returned
    finished: bool = True  # if not, `note` says what stopped it
    sampled: bool = False  # it plays random games, as MCTS does
    log: Sequence[LogEntry] = ()

    legend = ("noted", "skipped")
    skipped_word = "not tried"
    why_stopped = "the function went no further"
    _who, _searched_below = "the function", "The function reached {} below here."

    @cached_property
    def kept(self) -> int:
        return super().kept + len(self.log) // 5  # five entries take the memory of a node

    def shortened(self, coverage: str) -> Self:
        return replace(super().shortened(coverage), log=())

    @property
    def horizon(self) -> int | None:
        return None if self.sampled else self.depth

    @cached_property
    def figure_names(self) -> tuple[str, ...]:
        return ("prior",) if any(node.prior is not None for _, node in self.root.walk()) else ()

    def columns(self, node: Node) -> dict[str, Any]:
        return {"prior": node.prior} if self.figure_names else {}

    def steps(self) -> Sequence[SearchStep]:
        return TraceSteps(self) if self.log else ()

    def role(self, state: State) -> Role:
        return "" if self.sampled else super().role(state)

    def look(self, node: Node) -> Look:
        return "none" if node.score is None else "noted"  # it may be a bound, a mean or a mistake

    def about(self, node: Node) -> str:
        if isinstance(node, _Unfinished) and node.cut:
            return self._not_done(node)
        return super().about(node)

    def _worth(self, node: Node) -> str:
        worth = f"The function's value for {side_name(self.side)} is {self.value(node)}."
        visits = f" {plural(node.visits, 'playout')} went through here." if node.visits else ""
        return ("No value was noted here." if node.score is None else worth) + visits


def _node_of(entry: LogEntry) -> Node:
    if isinstance(entry, MoveNote):
        return entry.node
    return entry[0] if isinstance(entry, tuple) else entry


class _Unfinished(Node):
    """A node at one step of a trace. Nothing tells whether the function will come back to it."""


class TraceSteps(LazySteps):
    """A step for each move that the function played, and for each value that it noted."""

    def __init__(self, trace: Trace) -> None:
        self._root, self._log, self._trace = trace.root, trace.log, trace

    def __len__(self) -> int:
        return len(self._log)

    @cached_property
    def _parents(self) -> dict[Node, Node]:
        return {child: node for _, node in self._root.walk() for child in node.children}

    def _step(self, index: int) -> SearchStep:
        root, entry = self._root, self._log[index]
        copies = {root: _Unfinished(None, root.state, cut=True)}
        for each in self._log[: index + 1]:
            if isinstance(each, tuple):
                copies[each[0]].score = each[1]
            elif isinstance(each, MoveNote):
                each.apply(copies[each.node])
            elif each not in copies:
                copies[each] = _Unfinished(each.move, each.state)
                parent = copies[self._parents[each]]
                parent.children, parent.cut = (*parent.children, copies[each]), True
        node = _node_of(entry)
        path: list[str] = []
        while node is not root:
            path.insert(0, node.move or "")
            node = self._parents[node]
        where = listed(path) if len(path) <= 12 else f"a line of {len(path)} moves"
        if isinstance(entry, tuple):
            value = self._trace.value(copies[entry[0]])
            phase, text = "note", f"It notes {value} for {where or 'the root'}."
        elif isinstance(entry, MoveNote):
            noted = [] if entry.prior is None else [f"a prior of {entry.prior:.3g}"]
            noted += [] if entry.visits is None else [plural(entry.visits, "visit")]
            phase, text = "note", f"It notes {' and '.join(noted)} for {where or 'the root'}."
        else:
            phase, text = "play", f"The function plays {entry.move}, and reaches {where}."
        return SearchStep(self._trace, phase, text, copies[root], tuple(path))
