"""The tree of MCTS as a `Search`."""

from collections import Counter
from dataclasses import replace

from ..node import Node, score_of
from ..playouts import Playout, Tally, favourite
from ..score import win_in
from ..search import Search
from .recorder import STILL_RUNNING


def sampled(root: Tally, name: str, exploration: float, log: list[Playout], keep: int) -> Search:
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


def so_far(root: Tally, name: str, exploration: float) -> Search | None:
    """A copy of the top of a tree that is still growing."""
    if not (best := favourite(root, root.state.turn)):
        return None
    top = replace(root, best=best, cut=True)
    plies = [ply for ply, _ in root.walk()]
    return _search(top, name, exploration, len(plies), max(plies)).shortened(STILL_RUNNING)


def _search(root: Node, name: str, exploration: float, nodes: int, depth: int) -> Search:
    score = score_of(root)
    return Search(
        root=root,
        move=root.line[0],
        depth=depth,
        nodes=nodes,
        win_chance=float(score > 0) if win_in(score) else (1 + score) / 2,
        name=name,
        kind="mcts",
        exploration=exploration,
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
