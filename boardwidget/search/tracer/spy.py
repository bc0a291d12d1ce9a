"""A state that reports each `play`, and goes on doing so when it is copied or cached."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from contextvars import ContextVar
from functools import cache
from operator import attrgetter
from typing import Any

from ...rules import State
from ..node import Node

ACTIVE: ContextVar[Collector | None] = ContextVar("collector", default=None)


class Collector(ABC):
    """Collects the moves and values recorded during one traced call."""

    def __init__(self) -> None:
        self.running = False
        self.handled: dict[State, Spy] = {}  # the last spy of each state to be copied or hashed
        self.looked_up: set[Node] = set()  # matched with a state from outside this run

    @abstractmethod
    def played(self, parent: Spy, move: str, state: State) -> Any:
        """Record that `move` led to `state`, and return what the function is to get for it."""

    @abstractmethod
    def noted(self, node: Node | None, value: Any, side: str | None) -> None:
        """Record a value. The node is None for a state that is in no trace."""

    @abstractmethod
    def noted_move(self, node: Node | None, prior: Any, visits: Any) -> None:
        """Record the prior or the visits, or both, of the move that led to a node."""


def _forward(name: str) -> Any:
    return property(attrgetter(f"_wrapped.{name}"))


class Spy:
    """Wraps a state, and behaves as that state does in `isinstance`, `==` and dictionaries."""

    __slots__ = ("_collector", "_node", "_parent", "_wrapped")

    # The rest go through __getattr__, which is slower.
    __dataclass_fields__ = _forward("__dataclass_fields__")  # for dataclasses.replace
    game, turn, blinking = map(_forward, ("game", "turn", "blinking"))
    at, pieces, in_hand, legal_moves = map(_forward, ("at", "pieces", "in_hand", "legal_moves"))

    def __init__(self, state: State, node: Node, parent: Spy | None, collector: Collector) -> None:
        self._wrapped, self._node, self._parent, self._collector = state, node, parent, collector

    def play(self, move: str) -> Any:
        state = self._wrapped.play(move)
        live = self._collector.running or self._live()
        return self._collector.played(self, move, state) if live else state

    @property
    def outcome(self) -> Any:
        if not self._collector.running:
            self._live()  # a cached leaf must join the trace here, since nothing is played on it
        return self._wrapped.outcome

    def _live(self) -> bool:
        """Whether it is in a running trace. One that a cache kept joins the trace that uses it."""
        if self._collector.running:
            return True
        collector = ACTIVE.get()
        if collector and self._parent and (parent := collector.handled.get(self._parent._wrapped)):
            joined = collector.played(parent, str(self._node.move), self._wrapped)
            if type(joined) is Spy:
                self._node, self._parent, self._collector = joined._node, parent, collector
        return self._collector.running

    def _handled(self) -> State:
        if self._live():
            self._collector.handled[self._wrapped] = self
        return self._wrapped

    def _matched(self) -> None:
        if self._collector.running:
            self._collector.looked_up.add(self._node)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        asker = sys._getframe(1)
        if asker.f_code.co_name == "__instancecheck__":
            asker = sys._getframe(2)
        if asker.f_code.co_name == "__eq__":  # a plain state is being compared with this
            self._matched()
        return _copier(type(self._handled()))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._wrapped, name)

    def __eq__(self, other: Any) -> bool:
        equal = bool(self._wrapped == untraced(other))
        if equal and not (type(other) is Spy and other._collector is self._collector):
            (other if type(other) is Spy and other._collector.running else self)._matched()
        return equal

    def __hash__(self) -> int:
        return hash(self._handled())

    def __repr__(self) -> str:
        return repr(self._wrapped)

    def __str__(self) -> str:
        return str(self._wrapped)

    def __copy__(self) -> Spy:
        return self

    def __deepcopy__(self, memo: object) -> Spy:
        return self

    def __reduce_ex__(self, protocol: Any) -> Any:
        return _copied, (self._handled(),)


def _copied(state: State) -> Any:
    """Within a trace, the spy that `state` is a copy of. Elsewhere, `state`."""
    collector = ACTIVE.get()
    return collector.handled.get(state, state) if collector else state


@cache
def _copier(kind: type) -> type:
    """A subclass of `kind` for `dataclasses.replace`, so that an unchanged copy is traced."""

    def new(_: type, *args: Any, **kwargs: Any) -> Any:
        return _copied(kind(*args, **kwargs))

    return type(kind.__name__, (kind,), {"__new__": new, "__slots__": ()})


def untraced(value: Any) -> Any:
    """The plain state behind a traced one. A level's own search is no part of a trace."""
    return value._wrapped if type(value) is Spy else value


def live(state: Any) -> Spy | None:
    """`state`, if it is in a running trace."""
    return state if type(state) is Spy and state._live() else None


def lineage(state: Any) -> list[Spy]:
    """The states that were played to reach this one, ending with it. Empty if that is unknown."""
    spies, spy = [], live(state)
    while spy and spy._parent:
        spies.append(spy)
        spy = spy._parent
    return spies[::-1]
