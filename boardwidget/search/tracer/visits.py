"""Visits, for a traced function that samples games, as MCTS does."""

from collections.abc import Iterable
from itertools import pairwise

from ..node import Node

COUNTED = "A visit is a playout through a position. A round that plays no move is not counted."


def count_visits(root: Node, plays: Iterable[Node]) -> str:
    """Give each node its `visits` if the tree is one of playouts, and then say what they count.

    `plays` has the node that each call of `play` reached, in order.
    """
    nodes = [node for _, node in root.walk()]
    if not _sampled(nodes):
        return ""
    parents = {child: node for node in nodes for child in node.children}
    ended = dict.fromkeys(nodes, 0)
    length = 0
    for node, following in pairwise([*plays, root]):
        length += 1
        if node in ended and parents.get(following) is not node:
            # A lone move that ends no game only adds a node to the function's tree.
            ended[node] += length > 1 or node.state.outcome is not None
            length = 0
    for node in reversed(nodes):
        node.visits = ended[node] + sum(child.visits or 0 for child in node.children)
    return COUNTED


def _sampled(nodes: list[Node]) -> bool:
    """Whether the tree is largely runs of positions in which one move of several was tried.

    Alpha-beta makes none across a change of turn: it stops at a move only when every reply to
    that has failed.
    """
    inner = [node for node in nodes if node.children]
    lone = {node for node in inner if len(node.children) == 1 and node.pruned}
    turns = [node for node in inner if node.children[0].state.turn != node.state.turn]
    runs = sum(node in lone and node.children[0] in lone for node in turns)
    return len(nodes) - len(inner) > 1 and 8 * runs > len(turns)
