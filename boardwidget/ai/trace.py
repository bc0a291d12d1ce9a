"""The tree that any function explores, seen through a state that notes each `play`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from operator import attrgetter
from threading import Event
from typing import Any, SupportsFloat, TypeVar, cast

from ..rules import Game, IllegalMove, State, as_state
from ..rules.options import whole
from .player import Cancelled, Player, Searcher, name_of
from .recorder import KEEP, Report
from .score import rough_chance
from .search import Node, Search
from .visits import count_visits

BUDGET = 200_000
Value = TypeVar("Value", bound=SupportsFloat)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Trace(Search):
    """A search by somebody's own function. `move` is "" unless it returned one."""

    result: Any = None  # what the function returned
    finished: bool = True  # if not, `note` says what stopped it


def trace(
    function: Callable[..., Any],
    state: State | Game | str,
    /,
    *args: Any,
    budget: int = BUDGET,
    **kwargs: Any,
) -> Search:
    """Call `function(state, *args, **kwargs)`, and return the tree of the moves that it played.

    After `budget` plays, or if it recurses without end, the function is stopped, and the tree
    so far comes back with a `note` that says so.
    """
    if isinstance(function, Searcher):  # it keeps a fuller record of its own
        return function.search(as_state(state))
    if not callable(function):
        raise TypeError("trace takes a function. For a level's own tree, use AI(level).search.")
    tracer = Tracer(as_state(state), name_of(function), budget)
    tracer.run(function, *args, **kwargs)
    return tracer.search()


def note(state: State, value: Value, side: str | None = None) -> Value:
    """Tell a trace what `state` is worth to `side`, and return `value`. Untraced, it does nothing.

    `side` is by default the side to move at the root. Negamax passes `side=state.turn`.
    """
    if type(spy := cast(Any, state)) is _Spy:
        spy._tracer.noted(spy._node, value, side)
    return value


class Traced(Searcher):
    """A bot that is traced on every move. Past `keep` plays it runs on, unrecorded."""

    def __init__(self, bot: Player, keep: int = KEEP) -> None:
        self.bot, self.keep, self.name = bot, whole("keep", keep), name_of(bot)

    def search(
        self, state: State, *, stop: Event | None = None, report: Report | None = None
    ) -> Search:
        if isinstance(self.bot, Searcher):
            return self.bot.search(state, stop=stop, report=report)
        tracer = Tracer(state, self.name, self.keep, stop=stop, runs_on=True)
        tracer.run(self.bot)
        state.parse_move(tracer.result)
        return tracer.search()


class _Halt(BaseException):
    """Unwinds the traced function, past any `except Exception` in it."""


class Tracer:
    """One run of one function. `search` gives the tree so far even after `run` has raised."""

    def __init__(
        self,
        state: State,
        name: str,
        budget: int = BUDGET,
        *,
        stop: Event | None = None,
        runs_on: bool = False,
    ) -> None:
        self.root = Node(None, state)
        self.result: Any = None
        self._name, self._budget = name, whole("budget", budget)
        self._stop, self._runs_on = stop, runs_on
        self._squares = frozenset(state.game.squares)
        self._log: list[Node | tuple[Node, float]] = []
        self._played: defaultdict[Node, dict[str, Node]] = defaultdict(dict)
        self._plays, self._latest = 0, self.root
        self._running, self._returned, self._halted = False, False, ""

    def run(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        self._running = True
        try:
            result = function(_Spy(self.root.state, self.root, self), *args, **kwargs)
            self.result, self._returned = untraced(result), not self._halted
        except _Halt:
            pass
        except RecursionError:
            if self._runs_on:
                raise
            self._halted = "recursed too deep for Python. Does it stop at a depth limit?"
        finally:
            self._running = False
        if self._stop and self._stop.is_set():
            raise Cancelled

    def played(self, node: Node, move: str) -> Any:
        state = node.state.play(move)
        if not self._running:  # a state that outlived its trace, in a cache perhaps
            return state
        if self._stop and self._stop.is_set():
            raise _Halt
        if move not in self._squares:
            move = node.state.parse_move(move)
        if self._plays == self._budget:
            node.cut = True
            if self._runs_on:
                return state
            self._halted = (
                f"was stopped at its budget of {self._budget:,} nodes. "
                "Search less deep, or raise the budget."
            )
            raise _Halt
        self._plays += 1
        played = self._played[node]
        if not (child := played.get(move)):
            child = played[move] = Node(move, state)
        self._latest = child
        self._log.append(child)
        return _Spy(state, child, self)

    def noted(self, node: Node, value: Any, side: str | None) -> None:
        if not hasattr(value, "__float__") or value != value:
            raise ValueError(f"note() takes a number as the value, not {value!r}.")
        if self._running:
            root = self.root.state
            own = side is None or side == root.turn or root.game.side(side) == root.turn
            node.score = float(value) if own else -float(value)
            if len(self._log) < 3 * self._budget:
                self._log.append((node, node.score))

    def search(self) -> Trace:
        unfinished = set() if self._returned else {self._latest}
        for node, played in reversed(self._played.items()):  # children before their parents
            node.children = children = list(played.values())
            node.nodes = 1 + sum([child.nodes for child in children])
            if node.score is not None:
                node.best = next((each for each in children if each.score == node.score), None)
            if unfinished and not unfinished.isdisjoint(children):
                node.cut, unfinished = True, {node}  # its other moves were not pruned
        self._played.clear()
        move, score = self._answer()
        if move:
            self.root.best = None  # the Search looks the move up
        if self.root.score is None:
            chosen = (child.score for child in self.root.children if child.move == move)
            self.root.score = next(chosen, None) if score is None else score
        counted = count_visits(self.root, [each for each in self._log if isinstance(each, Node)])
        by_depth, row = [], [self.root]
        while row:
            by_depth.append(len(row))
            row = [child for node in row for child in node.children]
        return Trace(
            root=self.root,
            move=move,
            depth=len(by_depth) - 1,
            nodes=self.root.nodes,
            win_chance=None if self.root.score is None else rough_chance(self.root.score),
            name=self._name,
            kind="trace",
            by_depth=tuple(by_depth),
            note=self._halted and f"{self._name} {self._halted}",
            coverage=f"{self._coverage()} {counted}".rstrip(),
            result=self.result,
            finished=self._returned,
            log=self._log,
        )

    def _answer(self) -> tuple[str, float | None]:
        """The move and the value in the result, which may be either, or a pair of both."""
        move, score = "", None
        for part in self.result if isinstance(self.result, tuple | list) else [self.result]:
            if isinstance(part, str) and not move:
                try:
                    move = self.root.state.parse_move(part)
                except IllegalMove as error:
                    self._halted = f"returned a move that cannot be played. {error}"
            elif isinstance(part, Real) and part == part and not isinstance(part, bool):
                score = float(part)
        return move, score

    def _coverage(self) -> str:
        if not self._returned:
            return "The tree holds what was played before the function was stopped."
        if self._plays == self._budget and self._runs_on:
            return f"The tree holds the first {self._budget:,} plays. The bot went on unrecorded."
        return "The tree holds every move that the function played."


def _forward(name: str) -> Any:
    return property(attrgetter(f"_wrapped.{name}"))


class _Spy:
    """Passes for the state that it wraps, even to `isinstance`, `==` and a dictionary."""

    __slots__ = ("_node", "_tracer", "_wrapped")

    # The rest go through __getattr__, which is slower.
    __class__ = _forward("__class__")
    __dataclass_fields__ = _forward("__dataclass_fields__")  # for dataclasses.replace
    game, turn, outcome, blinking = map(_forward, ("game", "turn", "outcome", "blinking"))
    at, pieces, in_hand, legal_moves = map(_forward, ("at", "pieces", "in_hand", "legal_moves"))

    def __init__(self, state: State, node: Node, tracer: Tracer) -> None:
        self._wrapped, self._node, self._tracer = state, node, tracer

    def play(self, move: str) -> Any:
        return self._tracer.played(self._node, move)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._wrapped, name)

    def __eq__(self, other: object) -> bool:
        return bool(self._wrapped == untraced(other))

    def __hash__(self) -> int:
        return hash(self._wrapped)

    def __repr__(self) -> str:
        return repr(self._wrapped)

    def __str__(self) -> str:
        return str(self._wrapped)

    def __copy__(self) -> _Spy:
        return self

    def __deepcopy__(self, memo: object) -> _Spy:
        return self

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self._wrapped.__reduce_ex__(protocol)


def untraced(value: Any) -> Any:
    """The plain state behind a traced one. A level's own search is no part of a trace."""
    return value._wrapped if type(value) is _Spy else value
