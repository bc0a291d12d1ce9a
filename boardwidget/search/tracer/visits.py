"""Visits, for a traced function that samples games, as MCTS does."""

from collections import Counter
from collections.abc import Iterable

from ..node import Node

COUNTED = "A visit is a playout through a position."
UNKNOWABLE = (
    "Its visits can't be known, so none are shown. It keeps states in its nodes, and a round that "
    "ends at a finished game among them plays no move, which a trace cannot see. To see visits, "
    "play the moves down from the root in every round."
)


def count_visits(root: Node, plays: Iterable[Node]) -> str:
    """Give each node its `visits`, if the tree is one of playouts and they can all be seen.

    `plays` has the node that each call of `play` reached, in order. Returns COUNTED, UNKNOWABLE,
    or "" for a tree that is not one of playouts.
    """
    nodes = [node for _, node in root.walk()]
    if not _sampled(nodes):
        return ""
    parents = {child: node for node in nodes for child in node.children}
    runs: list[list[Node]] = []  # of moves that were played one after another, down one line
    for node in plays:
        if not runs or parents[node] is not runs[-1][-1]:
            runs.append([])
        runs[-1].append(node)
    keeps_states = any(parents[run[0]] is not root for run in runs)
    if keeps_states and any(run[0].state.outcome for run in runs):
        return UNKNOWABLE
    # A lone move that ends no game only adds a node to the function's tree.
    ended = Counter(run[-1] for run in runs if len(run) > 1 or run[0].state.outcome)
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
