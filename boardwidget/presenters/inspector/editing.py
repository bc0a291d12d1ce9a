"""The changes that a person can make to a `GameTree` in the inspector.

The page names a node by its index in `GameTree.walk`.
"""

import reprlib

from ...search.gametree import GameTree


def node_at(tree: GameTree, index: int) -> tuple[tuple[str, ...], GameTree]:
    """A node, and the moves that lead to it."""
    nodes = list(tree.walk())
    if not 0 <= index < len(nodes):
        raise ValueError("The tree has no such node.")
    return nodes[index]


def with_typed_leaf(tree: GameTree, index: int, text: str) -> GameTree:
    if not (leaf := node_at(tree, index)[1]).outcome:
        raise ValueError("Only a leaf has a value of its own.")
    try:
        value = float("".join(text.replace("−", "-").split()))
    except ValueError:
        raise ValueError(
            f"A leaf takes a number, such as 3 or -0.5, not {reprlib.repr(text)}."
        ) from None
    return tree.with_leaf(tree.leaves.index(leaf) + 1, value)


def shifted(tree: GameTree, index: int, by: int) -> tuple[GameTree, int]:
    """The tree with a node one place left (-1) or right (1) of where it was, and its new index."""
    path, node = node_at(tree, index)
    siblings = [each for at, each in tree.walk() if at and at[:-1] == path[:-1]] if path else [node]
    place = siblings.index(node) + by
    if not 0 <= place < len(siblings):
        return tree, index
    other = siblings[place]
    return tree.swapped(node, other), index + by * len(list(other.walk()))
