"""What MCTS records: a tally in each node, and a log of its playouts."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from .recorder import STILL_RUNNING, score_of
from .score import win_in
from .search import Node, Search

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


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Sampling(Search):
    """A search by MCTS."""

    exploration: float
    playouts: Sequence[Playout] = ()

    @cached_property
    def kept(self) -> int:
        """How many nodes the tree holds. A logged playout weighs as much as two."""
        return sum(1 for _ in self.root.walk()) + 2 * len(self.playouts)

    def shortened(self, coverage: str) -> Self:
        return replace(super().shortened(coverage), playouts=())


def sampled(root: Tally, name: str, exploration: float, log: list[Playout], keep: int) -> Sampling:
    """The finished search."""
    found = [(ply, node) for ply, node in root.walk() if isinstance(node, Tally)]
    for _, node in reversed(found):
        node.nodes = 1 + sum(child.nodes for child in node.children)
        node.best, node.untried = favourite(node, root.state.turn), []
    coverage = [_thin([node for _, node in found], keep) or Search.coverage]
    if root.visits > len(log):
        coverage.append(f"The first {len(log):,} playouts can be stepped through.")
    plies = Counter(ply for ply, _ in found)
    return replace(
        _search(root, name, exploration, root.nodes, max(plies)),
        by_depth=tuple(plies[ply] for ply in range(len(plies))),
        playouts=tuple(log),
        coverage=" ".join(coverage),
    )


def so_far(root: Tally, name: str, exploration: float) -> Sampling | None:
    """A copy of the top of a tree that is still growing."""
    if not (best := favourite(root, root.state.turn)):
        return None
    top = replace(root, best=best, cut=True)
    plies = [ply for ply, _ in root.walk()]
    return _search(top, name, exploration, len(plies), max(plies)).shortened(STILL_RUNNING)


def _search(root: Node, name: str, exploration: float, nodes: int, depth: int) -> Sampling:
    score = score_of(root)
    return Sampling(
        root=root,
        move=root.line[0],
        depth=depth,
        nodes=nodes,
        win_chance=float(score > 0) if win_in(score) else (1 + score) / 2,
        name=name,
        kind="mcts",
        exploration=exploration,
    )


def favourite(node: Tally, side: str) -> Tally | None:
    """The move to play: a proven win, else the most visited that is not a proven loss."""
    sign = 1 if node.state.turn == side else -1
    return max(
        node.children,
        key=lambda child: (sign * score_of(child) * child.proven, child.visits, sign * child.mean),
        default=None,
    )


def _thin(nodes: list[Tally], keep: int) -> str:
    """Drop the children of the least visited nodes, and say so."""
    if len(nodes) <= keep:
        return ""
    kept, fewest = 1, 0
    for node in sorted(nodes, key=lambda node: -node.visits):  # a parent before its children
        kept += len(node.children)
        if kept > keep:
            fewest = node.visits
            break
    for node in nodes[1:]:
        if node.children and node.visits <= fewest:
            node.children, node.best, node.cut = [], None, True
    return (
        f"The search passed the cap of {keep:,} nodes. The tree keeps the moves from the root, "
        f"and from every position with more than {fewest:,} visits."
    )
