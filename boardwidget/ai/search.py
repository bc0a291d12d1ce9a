"""What a search did: its tree, and the move that came of it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

from ..rules import State
from .evaluate import Evaluate
from .score import Bound, proves, words

if TYPE_CHECKING:
    from .views.compare import Comparison
    from .views.steps import Step

Kind = Literal["minimax", "alphabeta", "mcts", "engine", "trace"]


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A position that a search reached by `move`. Scores are for the side to move at the root."""

    move: str | None
    state: State
    score: float | None = None
    bound: Bound = "exact"
    children: Sequence[Node] = ()  # in the order of the search
    best: Node | None = None  # the child that the search prefers
    cut: bool = False  # more was searched from here than `children` keeps
    nodes: int = 1  # the positions searched from here, this one included, kept or not
    alpha: float = -math.inf  # the window on the way in
    beta: float = math.inf
    visits: int | None = None

    @property
    def pruned(self) -> tuple[str, ...]:
        """The legal moves that were not searched. Empty at a leaf, and where the record is cut."""
        if self.cut or not self.children:
            return ()
        searched = {child.move for child in self.children}
        return tuple(move for move in self.state.legal_moves() if move not in searched)

    @property
    def line(self) -> tuple[str, ...]:
        """The best play from here."""
        moves, node = [], self.best
        while node and node.move:
            moves.append(node.move)
            node = node.best
        return tuple(moves)

    def child(self, move: str) -> Node:
        """The child that `move` leads to."""
        move = self.state.parse_move(move)
        for child in self.children:
            if child.move == move:
                return child
        raise ValueError(f"The tree keeps no search of {move} from here.")

    def walk(self) -> Iterator[tuple[int, Node]]:
        """This node and all below it, in the order of the search, each with its plies from here."""
        stack = [(0, self)]
        while stack:
            ply, node = stack.pop()
            yield ply, node
            if node.children:
                stack += [(ply + 1, child) for child in reversed(node.children)]

    def add_line(self, moves: Iterable[str]) -> None:
        """Hang the best line below this node, for a search that kept nothing else of it."""
        node = self
        for move in moves:
            node.best = Node(move, node.state.play(move), self.score, self.bound)
            node.children, node.cut = (node.best,), True
            node = node.best

    def outline(self) -> Node:
        """A copy of this node and its children, each with its best line and nothing more."""
        copies = [replace(each, children=(), best=None) for each in self.children]
        best = None
        for copy, child in zip(copies, self.children, strict=True):
            copy.cut = child.cut or bool(child.children)
            copy.add_line(child.line)
            best = copy if child is self.best else best
        return replace(self, children=copies, best=best)

    def __repr__(self) -> str:
        label = " ".join(filter(None, [self.move or "root", words(self.score, self.bound)]))
        return f"<Node {label}, {len(self.children)} children>"


@dataclass(frozen=True, slots=True)
class Iteration:
    """One finished pass of iterative deepening. `nodes` counts every pass so far."""

    depth: int
    score: float
    nodes: int
    line: tuple[str, ...]
    seconds: float = field(default=0.0, compare=False, repr=False)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Search:
    """A finished search, or one so far. It displays as its tree."""

    root: Node
    move: str
    depth: int
    nodes: int  # the positions searched, kept or not
    win_chance: float | None  # for the side to move; None only in a trace with no values
    name: str = "Search"  # who searched
    kind: Kind = "engine"
    iterations: tuple[Iteration, ...] = ()
    by_depth: tuple[int, ...] = ()  # `nodes` at each ply, where the searcher counted them
    solved: bool = False  # every score is the game's true value, so 0 is a proven draw
    note: str = ""  # a sentence that the board shows
    coverage: str = "The whole tree is kept."  # which part of the search `root` holds
    evaluate: Evaluate | None = None  # what scored the leaves, for a comparison to use too

    def __post_init__(self) -> None:
        chosen = (child for child in self.root.children if child.move == self.move)
        self.root.best = self.root.best or next(chosen, None)

    @property
    def state(self) -> State:
        return self.root.state

    @property
    def score(self) -> float | None:
        return self.root.score

    @property
    def win_in(self) -> int | None:
        """The plies to a forced win, negative for a forced loss, or None if nothing is proven."""
        return proves(self.score, self.root.bound)

    @property
    def line(self) -> tuple[str, ...]:
        """The play that the search expects, starting with `move`."""
        return self.root.line or ((self.move,) if self.move else ())

    @cached_property
    def kept(self) -> int:
        """How many nodes the tree holds. Each takes about 300 bytes."""
        return sum(1 for _ in self.root.walk())

    def shortened(self, coverage: str) -> Self:
        """This search in little memory: the moves from the root, and their best lines."""
        return replace(self, root=self.root.outline(), coverage=coverage)

    # The views import this module, so they are imported on first use.

    def text(self, depth: int | None = None) -> str:
        """The tree as text: the best line and its rivals, or every move to `depth` plies."""
        from .views.export import text

        return text(self, depth)

    def svg(self, depth: int | None = None) -> str:
        """The tree as a picture: the best line and its rivals, or every move to `depth` plies."""
        from .views.picture import picture

        return picture(self, depth)

    def dot(self, depth: int | None = None) -> str:
        """The tree for Graphviz: the best line and its rivals, or every move to `depth` plies."""
        from .views.export import dot

        return dot(self, depth)

    def rows(self, depth: int | None = None) -> list[dict[str, Any]]:
        """A row for each node and each pruned move, as pandas takes them, to `depth` plies."""
        from .views.export import rows

        return list(rows(self, depth))

    def steps(self) -> Sequence[Step]:
        """What the algorithm did, a step at a time. Empty where the order was not recorded."""
        from .views.replay import steps

        return steps(self)

    def compare(self, other: Search) -> Comparison:
        """This search beside another of the same position."""
        from .views.compare import compare

        return compare(self, other)

    def __str__(self) -> str:
        return self.text()

    def __getstate__(self) -> tuple[list[Node], dict[str, Any]]:
        # Leaves go first, so that pickle never recurses down a deep tree.
        # `evaluate` stays behind, since it may be a lambda.
        return [node for _, node in self.root.walk()][::-1], vars(self) | {"evaluate": None}

    def __setstate__(self, saved: tuple[list[Node], dict[str, Any]]) -> None:
        vars(self).update(saved[1])

    def __repr__(self) -> str:
        value = words(self.score, self.root.bound)
        choice = f"{self.move or 'no move'}{f' ({value})' if value else ''}"
        return f"<Search by {self.name}: {choice}, depth {self.depth}, {self.nodes:,} nodes>"
