"""A node of PUCT's tree, and the two terms that selection adds: Q and U."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..node import Node
from ..score import final_score


@dataclass(slots=True, eq=False, repr=False)
class PUCTNode(Node):
    """A move, and the position after it. Its values are for the side to move at the root."""

    children: Sequence[PUCTNode] = ()  # every legal move, once the network has seen the position
    nodes: int = 0
    visits: int = 0
    prior: float = 1
    total: float = 0  # of the values that its visits brought back
    network_value: float | None = None

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else 0.0

    @property
    def count(self) -> int:
        """N: the visits of the moves from here, and one for the network's look at the position."""
        return 1 + sum([child.visits for child in self.children])

    def q(self, side: str) -> list[float]:
        """Each move's mean for the side that makes it, and 0 for a move with no visit.

        `side` is the root's. The sign is from whose turn it is, since a side may move twice.
        """
        sign = 1 if self.state.turn == side else -1
        return [sign * child.mean for child in self.children]

    def u(self, exploration: float) -> list[float]:
        """Each move's bonus, c × P × √N / (1 + n): large for a high prior and few visits."""
        root_n = math.sqrt(self.count)
        return [exploration * child.prior * root_n / (1 + child.visits) for child in self.children]

    def favourite(self, side: str) -> PUCTNode | None:
        """The most visited move. A tie goes to the higher Q, and then to the higher prior."""
        moves = zip(self.children, self.q(side), strict=True)
        ranks = {child: (child.visits, q, child.prior) for child, q in moves if child.visits}
        return max(ranks, key=ranks.__getitem__, default=None)


def back_up(path: Sequence[PUCTNode], value: float) -> None:
    """Count a visit, and the leaf's value, in each node from the root to the leaf."""
    leaf = path[-1]
    is_new = not leaf.visits
    for node in path:
        node.visits += 1
        node.total += value
        node.score = node.mean
        node.nodes += is_new
    if leaf.state.outcome:  # it is shown as a win or a loss. Selection reads only the mean
        leaf.score = final_score(leaf.state.outcome, path[0].state.turn, len(path) - 1)
