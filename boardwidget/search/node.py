"""A position in a search's tree."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..draw.text import printable
from ..rules import State
from .score import Bound, words

Path = tuple[str, ...]  # the moves from the root to a node


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A position in a search's tree. Scores are for the side to move at the root, or for MAX.

    Args:
        move: The move that led here, or None at the root.
        state: The position. Its game need not have a board.
        score: Its value, if the search gave it one.
        bound: "exact", or "lower" or "upper" where `score` is only a bound.
        children: The positions searched from here, in order.
        best: The child that the search prefers.
        cut: Whether more was searched from here than `children` keeps.
        nodes: How many positions were searched from here, this one included. It is 0 for a
            move that has a prior but was never visited.
        alpha: The lower end of the window that alpha-beta came in with.
        beta: Its upper end.
        visits: The playouts through here, in a search that samples.
        prior: How likely the move was thought to be best before it was searched, as by a network.

    >>> root = bw.Minimax(1).search("tictactoe").root
    >>> root.best.move, len(root.children)
    ('b2', 9)
    """

    move: str | None
    state: State
    score: float | None = None
    bound: Bound = "exact"
    children: Sequence[Node] = ()
    best: Node | None = None
    cut: bool = False
    nodes: int = 1
    alpha: float = -math.inf
    beta: float = math.inf
    visits: int | None = None
    prior: float | None = None

    @property
    def pruned(self) -> tuple[str, ...]:
        """The legal moves that were not searched. Empty at a leaf, and where the record is cut."""
        if self.cut or not self.children:
            return ()
        searched = {child.move for child in self.children}
        return tuple(move for move in self.state.legal_moves() if move not in searched)

    @property
    def searched(self) -> list[Node]:
        """The children, less those that have only a prior."""
        return [child for child in self.children if child.nodes]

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
        """Add a line of moves as this node's only descendants, each with this node's score.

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
