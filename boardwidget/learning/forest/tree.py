"""The two halves of a PUCT playout, in every tree of a forest. kernels.py compiles them.

All the trees share one array of nodes. The roots come first, one for each game, and a node's
children stand together in the order of their actions. The arithmetic is puct.py's to the last bit.
"""

from math import sqrt
from typing import Any

import numpy as np

NODE = np.dtype(
    [
        ("prior", np.float64),
        ("total", np.float64),  # of the values backed up, for the side that moved into this node
        ("visits", np.int32),
        ("action", np.int32),
        ("parent", np.uint32),
        ("children", np.uint32),  # how many. A finished game has none, so it is always a leaf
        # The rest are set once it has children.
        ("first", np.uint32),
        ("position", np.int32),  # its index among the forest's positions
        ("turn", np.int8),
    ],
    align=True,
)


def select(nodes: Any, exploration: float, leaves: Any, positions: Any, actions: Any) -> None:
    """Descend each tree to a leaf. Note it, its parent's position, and the action between them."""
    trees = descending = len(leaves)
    for root in range(trees):
        leaves[root] = actions[root] = root  # until the end, `actions` lists the descending trees
    # Every tree goes down one ply before any goes down two, so their waits for memory overlap.
    while descending:
        listed, descending = descending, 0
        for each in range(listed):
            root = actions[each]
            parent, best = nodes[leaves[root]], -np.inf
            root_of_visits, at = sqrt(parent["visits"]), parent["first"]
            for index in range(parent["first"], parent["first"] + parent["children"]):
                child = nodes[index]
                mean = child["total"] / max(child["visits"], 1)
                score = mean + exploration * child["prior"] * root_of_visits / (1 + child["visits"])
                at = index if score > best else at
                best = max(best, score)
            leaves[root], positions[root], actions[descending] = at, parent["position"], root
            descending += int(nodes[at]["children"] > 0)
    for root in range(trees):
        actions[root] = nodes[leaves[root]]["action"]


def expand(
    nodes: Any,
    used: int,
    leaves: Any,
    position: int,
    turns: Any,
    rewards: Any,
    ended: Any,
    masks: Any,
    weights: Any,
    values: Any,
) -> int:
    """Give each unfinished leaf its children, back up every leaf, and return the nodes now used.

    The leaves' positions are numbered from `position`. `masks`, `weights` and `values` have a row
    only for each unfinished leaf.
    """
    row = 0
    for root in range(len(leaves)):
        at = leaves[root]
        leaf = nodes[at]
        if ended[root]:
            side, value = nodes[leaf["parent"]]["turn"], float(rewards[root])
        else:
            side, value = turns[root], values[row]
            first, weight = used, 0.0
            for action in range(masks.shape[1]):
                if masks[row, action]:
                    child = nodes[used]
                    child["prior"], child["action"] = weights[row, action], action
                    child["total"], child["visits"], child["children"] = 0.0, 0, 0
                    child["parent"] = at
                    weight += weights[row, action]
                    used += 1
            for index in range(first, used):
                child = nodes[index]
                child["prior"] = child["prior"] / weight if weight else 1 / (used - first)
            leaf["first"], leaf["children"] = first, used - first
            leaf["position"], leaf["turn"] = position + root, side
            row += 1
        while at != root:
            node = nodes[at]
            at = node["parent"]
            node["visits"] += 1
            node["total"] += value if nodes[at]["turn"] == side else -value
        nodes[root]["visits"] += 1
    return used
