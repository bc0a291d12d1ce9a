"""The part of a tree that fits a page."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ...rules.options import whole
from ..gametree import GameTree
from ..node import Node, Path

ROW = 7  # a longer row of siblings is folded
DEEPEST = 40
LARGEST = 20_000


@dataclass(slots=True)
class ExcerptNode:
    """A node in an excerpt. An `open` one shows its children, less the `folded` ones."""

    node: Node
    path: Path
    open: bool = False
    children: list[ExcerptNode] = field(default_factory=list)
    folded: int = 0


def folded_word(part: ExcerptNode) -> str:
    """Completes "3 more ...", of the children that a row leaves out."""
    return "searched" if all(child.nodes for child in part.node.children) else "moves"


def merit(child: Node, parent: Node, side: str) -> float:
    """How highly the search rates a move for the side that makes it: by visits, or by score."""
    if child.visits is not None:
        return child.visits
    return (child.score or 0) * (1 if parent.state.turn == side else -1)


def prominent(node: Node, side: str, first: Collection[Node] = ()) -> Sequence[Node]:
    """The children that a folded row shows, in the order of the search."""
    if len(node.children) <= ROW:
        return node.children
    ranked = sorted(
        node.children,
        key=lambda c: (c in first, c is node.best, merit(c, node, side), c.prior or 0),
        reverse=True,
    )
    shown = set(ranked[: max(ROW - 2, len(first))])
    return [child for child in node.children if child in shown]


def leading(root: Node) -> Path:
    """The line to show first: the best moves, or where none is known, the first that go on."""
    moves: list[str] = []
    node = root
    while node.searched and len(moves) < DEEPEST:
        node = node.best or max(node.searched, key=lambda child: bool(child.children))
        moves.append(node.move or "")
    return tuple(moves)


def way(path: Path) -> list[Path]:
    """The root, and each node from there to `path`."""
    return [path[:length] for length in range(len(path) + 1)]


def opened(root: Node, paths: Collection[Path], wanted: Path = ()) -> ExcerptNode:
    """The tree with `paths` open, and their long rows folded. `wanted` is never folded away."""

    def grow(node: Node, path: Path) -> ExcerptNode:
        if (path and path not in paths) or len(path) == DEEPEST:
            return ExcerptNode(node, path)
        below = {child: (*path, child.move or "") for child in node.children}
        first = [child for child, at in below.items() if at in paths or at == wanted]
        children = [grow(child, below[child]) for child in prominent(node, root.state.turn, first)]
        return ExcerptNode(node, path, True, children, len(below) - len(children))

    return grow(root, ())


def excerpt(root: Node, depth: int | None, rows: int = DEEPEST) -> ExcerptNode:
    """Every move to `depth` plies. With no depth, up to `rows` of the best line and its rivals."""
    if depth is None and isinstance(root.state, GameTree):
        depth = root.state.height
    if depth is None:
        return opened(root, way(leading(root)[:rows])[:-1])
    whole("depth", depth, most=DEEPEST)
    if next(islice((ply for ply, _ in root.walk() if ply <= depth), LARGEST, None), None):
        raise ValueError(
            f"The tree has over {LARGEST:,} nodes to depth {depth}, too many to draw. "
            "Ask for less depth, or use rows()."
        )

    def grow(node: Node, path: Path) -> ExcerptNode:
        if len(path) == depth:
            return ExcerptNode(node, path)
        children = [grow(child, (*path, child.move or "")) for child in node.children]
        return ExcerptNode(node, path, True, children)

    return grow(root, ())
