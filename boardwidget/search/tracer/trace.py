"""The tree that any function explores, recorded by a state that reports each `play`."""

import math
import reprlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from numbers import Real
from threading import Event
from typing import Any, SupportsFloat, TypeVar, overload

from ...rules import Game, IllegalMove, State, as_state
from ...rules.options import whole
from ..gametree import CHANCE, maximizer
from ..node import Node
from ..player import KEEP, Cancelled, Player, Report, Searcher, name_of
from ..score import rough_chance
from ..search import Search
from .result import LogEntry, MoveNote, Trace
from .spy import ACTIVE, Collector, Spy, live, untraced
from .visits import UNKNOWABLE, count_visits

BUDGET = 200_000
Value = TypeVar("Value", bound=SupportsFloat)


def trace(
    function: Callable[..., Any],
    state: State | Game | str,
    /,
    *args: Any,
    budget: int = BUDGET,
    **kwargs: Any,
) -> Search:
    """Call `function(state, *args, **kwargs)`, and return the tree of the moves that it played.

    Args:
        function: Your search. It needs no change, but can call `note` to show its values.
        state: The position, or a game or its name for the start of that game.
        *args: Passed on to the function, as are `**kwargs`.
        budget: After this many plays, or in endless recursion, the function is stopped. The tree
            so far comes back, with a `note` that says why.

    >>> def try_each(state):
    ...     return [state.play(move) for move in state.legal_moves()]
    >>> bw.trace(try_each, "tictactoe").nodes
    10
    """
    if isinstance(function, Searcher):  # it keeps a fuller record of its own
        return function.search(as_state(state))
    if not callable(function):
        raise TypeError("trace takes a function. For a level's own tree, use AI(level).search.")
    tracer = Tracer(as_state(state), name_of(function), budget)
    tracer.run(function, *args, **kwargs)
    return replace(
        tracer.search(), repeat=lambda tree: trace(function, tree, *args, budget=budget, **kwargs)
    )


@overload
def note(
    state: State,
    value: Value,
    side: str | None = None,
    *,
    prior: SupportsFloat | None = None,
    visits: SupportsFloat | None = None,
) -> Value: ...
@overload
def note(
    state: State, *, prior: SupportsFloat | None = None, visits: SupportsFloat | None = None
) -> None: ...
def note(
    state: State,
    value: Any = None,
    side: str | None = None,
    *,
    prior: SupportsFloat | None = None,
    visits: SupportsFloat | None = None,
) -> Any:
    """Tell a trace what `state` is worth to `side`, and return `value`. Untraced, it does nothing.

    Args:
        state: A position that the traced function reached.
        value: What the function thinks it is worth. It can be left out where there is a `prior`.
        side: By default the side to move at the root, or MAX. Negamax passes `state.turn`.
        prior: The prior of the move that led to `state`, from 0 to 1.
        visits: How many playouts have gone through `state`.

    >>> bw.trace(lambda state: bw.note(state.play("b2"), 4), "tictactoe").root.child("b2").score
    4.0
    >>> search = bw.trace(lambda state: bw.note(state.play("b2"), prior=0.4), "tictactoe")
    >>> search.root.child("b2").prior
    0.4
    """
    spy = live(state)
    if collector := spy._collector if spy else ACTIVE.get():
        node = spy._node if spy else None
        of_move = prior is not None or visits is not None
        if of_move:
            collector.noted_move(node, prior, visits)
        if value is not None or not of_move:
            collector.noted(node, value, side)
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


def _number(value: Any) -> float:
    """`value` as a float, or NaN if it is not one number."""
    try:
        return math.nan if isinstance(value, str) else float(value)
    except (TypeError, ValueError, RuntimeError):  # the last is a tensor's of several numbers
        return math.nan


class Halt(BaseException):
    """Unwinds the traced function, past any `except Exception` in it."""


class Tracer(Collector):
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
        super().__init__()
        self.root, self._side = Node(None, state), maximizer(state)
        self.result: Any = None
        self._name, self._budget = name, whole("budget", budget)
        self._stop, self._runs_on = stop, runs_on
        self._canonical_moves: set[str] = set()  # these need no parsing
        self._log: list[LogEntry] = []
        self._played: defaultdict[Node, dict[str, Node]] = defaultdict(dict)
        self._plays, self._latest = 0, self.root
        self._returned, self._halted, self._noted_untraced = False, "", False
        self._noted_moves = False

    def run(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        state = self.root.state
        spy = self.handled[state] = Spy(state, self.root, None, self)
        self.running, outer = True, ACTIVE.set(self)
        try:
            result = function(spy, *args, **kwargs)
            self.result, self._returned = untraced(result), not self._halted
        except Halt:
            pass
        except RecursionError:
            if self._runs_on:
                raise
            self._halted = "recursed too deep for Python. Does it stop at a depth limit?"
        finally:
            ACTIVE.reset(outer)
            self.running = False
            self.handled.clear()
        if self._stop and self._stop.is_set():
            raise Cancelled

    def played(self, parent: Spy, move: str, state: State) -> Any:
        node = parent._node
        if self._stop and self._stop.is_set():
            raise Halt
        if move not in self._canonical_moves:
            self._canonical_moves.add(move := node.state.parse_move(move))
        if self._plays == self._budget:
            node.cut = True
            if self._runs_on:
                return state
            self._halted = (
                f"was stopped at its budget of {self._budget:,} nodes. "
                "Search less deep, or raise the budget."
            )
            raise Halt
        self._plays += 1
        played = self._played[node]
        if not (child := played.get(move)):
            child = played[move] = Node(move, state)
        self._latest = child
        self._log.append(child)
        return Spy(state, child, parent, self)

    def noted(self, node: Node | None, value: Any, side: str | None) -> None:
        if not hasattr(value, "__float__") or value != value:
            raise ValueError(f"note() takes a number as the value, not {value!r}.")
        if node is None:
            self._noted_untraced = True
        else:
            root = self.root.state
            own = side is None or side == self._side or root.game.side(side) == self._side
            node.score = float(value) if own else -float(value)
            if len(self._log) < 3 * self._budget:
                self._log.append((node, node.score))

    def noted_move(self, node: Node | None, prior: Any, visits: Any) -> None:
        if prior is not None and not 0 <= _number(prior) <= 1.001:
            raise ValueError(
                f"note() takes a prior from 0 to 1, not {reprlib.repr(prior)}. Note each move's "
                "own: note(state.play(move), prior=p). If they are logits, take their softmax."
            )
        if visits is not None and not (_number(visits) >= 0 and _number(visits).is_integer()):
            raise ValueError(f"note() takes a whole number of visits, not {reprlib.repr(visits)}.")
        if node is None:
            self._noted_untraced = True
            return
        self._noted_moves = True
        entry = MoveNote(
            node, None if prior is None else float(prior), None if visits is None else int(visits)
        )
        entry.apply(node)
        if len(self._log) < 3 * self._budget:
            self._log.append(entry)

    def search(self) -> Trace:
        unfinished = set() if self._returned else {self._latest}
        for node, played in reversed(self._played.items()):  # children before their parents
            node.children = children = list(played.values())
            node.nodes = 1 + sum([child.nodes for child in children])
            if node.score is not None and node.state.turn != CHANCE:
                node.best = next((each for each in children if each.score == node.score), None)
            if unfinished and not unfinished.isdisjoint(children):
                node.cut, unfinished = True, {node}  # its other moves were not pruned
        self._played.clear()
        lost = self._mark_lost()
        move, score = self._answer()
        if move:
            self.root.best = None  # the Trace sets it from the move
        if self.root.score is None:
            chosen = (child.score for child in self.root.children if child.move == move)
            self.root.score = next(chosen, None) if score is None else score
        plays = [each for each in self._log if isinstance(each, Node)]
        # A search by priors plays no random games, so its visits cannot be read from its plays.
        counted = "" if self._noted_moves else count_visits(self.root, plays)
        visits = [child.visits for child in self.root.children if child.visits is not None]
        if visits and self.root.visits is None:
            self.root.visits = sum(visits)
        warning = lost or (counted if counted == UNKNOWABLE else "")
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
            sampled=bool(counted or visits),
            by_depth=tuple(by_depth),
            note=f"{self._name} {self._halted}" if self._halted else warning,
            coverage=f"{lost or self._coverage()} {'' if warning else counted}".rstrip(),
            result=self.result,
            finished=self._returned,
            log=self._log,
        )

    def _mark_lost(self) -> str:
        """Cut the tree wherever the function may have gone on unseen, and say why."""
        if not self._returned or self._plays == self._budget:
            return ""
        remembered = [node for node in self.looked_up if not node.children]
        unplayed = not self._plays and not self.root.state.outcome
        for _, node in self.root.walk() if self._noted_untraced or unplayed else ():
            node.cut = True
        for node in remembered:
            node.cut = True
        if remembered:
            return (
                "The tree may be incomplete: the function found states in a table or cache "
                "from before this trace. Empty that, and trace again."
            )
        if self._noted_untraced or unplayed:
            start = "noted values for states that do not come from"
            return (
                f"The function {'played no move on' if unplayed else start} the state that it "
                "was given. A trace cannot follow states that are built anew, or a level's search."
            )
        return ""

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
