"""A position in a search's tree."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..draw.text import printable
from ..rules import State
from .score import Bound, words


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
        """Hang the best line below this node, for a search that kept nothing else of it.

        The search may have gone on where the line stops, so its last node is cut too.
        """
        node = self
        for move in moves:
            after = node.state.play(move)
            node.best = Node(move, after, self.score, self.bound, cut=not after.outcome)
            node.children, node.cut = (node.best,), True
            node = node.best

    def outline(self) -> Node:
        """A copy of this node and its children, each with its best line and nothing more."""
        copies = {child: child.with_line_only() for child in self.children}
        return replace(self, children=list(copies.values()), best=self.best and copies[self.best])

    def with_line_only(self) -> Node:
        """A copy of this node and its best line. Each copy keeps its own value and counts."""
        line = [self]
        while best := line[-1].best:
            line.append(best)
        copy = None
        for node in reversed(line):
            cut = node.cut or bool(node.children)
            copy = replace(node, children=(copy,) if copy else (), best=copy, cut=cut)
        assert copy
        return copy

    def __repr__(self) -> str:
        label = " ".join(filter(None, [self.move or "root", words(self.score, self.bound)]))
        return printable(f"<Node {label}, {len(self.children)} children>")


def score_of(node: Node) -> float:
    """The score of a node that has been searched."""
    return node.score or 0
