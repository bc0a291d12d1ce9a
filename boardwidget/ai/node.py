"""A position in a search's tree."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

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


def score_of(node: Node) -> float:
    """The score of a node that has been searched."""
    return node.score or 0
