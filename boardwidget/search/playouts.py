"""What MCTS records: a tally in each node, and a log of its playouts."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from .node import Node, score_of

LOGGED = 5000  # the playouts that can be stepped through


@dataclass(slots=True, eq=False, repr=False)
class Tally(Node):
    """A node of MCTS. Its score is its `mean`, until a win is `proven` for either side."""

    children: list[Tally] = field(default_factory=list)
    visits: int = 0
    total: float = 0
    proven: bool = False
    untried: list[str] = field(default_factory=list)
    decisive: bool = False  # the side to move wins at once

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else 0.0


def exploration_term(parent: Tally, child: Tally, weight: float) -> float:
    """The bonus of a move that has had few of its parent's visits."""
    return weight * math.sqrt(math.log(parent.visits) / child.visits)


@dataclass(frozen=True, slots=True)
class Playout:
    """One round: the `path` through the tree, the random `moves` after it, and the result."""

    path: tuple[str, ...]
    moves: tuple[str, ...]
    result: float
    scores: tuple[float, ...]  # of the root and of each node on the path, once backed up

    @classmethod
    def of(cls, path: list[Tally], moves: list[str], result: float) -> Playout:
        names = tuple([node.move for node in path if node.move])
        return cls(names, tuple(moves), result, tuple(map(score_of, path)))


def favourite(node: Tally, side: str) -> Tally | None:
    """The move to play: a proven win, else the most visited that is not a proven loss."""
    sign = 1 if node.state.turn == side else -1
    return max(
        node.children,
        key=lambda child: (sign * score_of(child) * child.proven, child.visits, sign * child.mean),
        default=None,
    )
