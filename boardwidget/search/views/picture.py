"""What a still picture of a search shows."""

from collections.abc import Sequence

from ...draw.gametree import panel
from ...draw.text import plural
from ...draw.tree import Box, Panel, arranged, card, note, trees
from ...rules import drawable, looks_of
from ..gametree import GameTree
from ..node import Node, Path
from .description import DescribedSearch, has_board, side_name
from .excerpt import ExcerptNode, along, excerpt, opened
from .gametree import marked as marked_tree


def picture(
    search: DescribedSearch, depth: int | None = None, part: ExcerptNode | None = None
) -> str:
    """One search: its best line, every move to `depth`, or the excerpt `part`."""
    tree = tree_panel(part or excerpt(search.root, depth, rows=4), search)
    value = search.value(search.chosen)
    title = f"{search.headline()} ({value})" if value else search.headline()
    side = side_name(search.side)
    lines = [f"{search.facts()}. Values are for {side}.", search.note, search.coverage]
    return trees([(title, lines, tree)])


def side_by_side(
    titled: Sequence[tuple[str, Node | DescribedSearch]], marked: Sequence[str] = ()
) -> str:
    """Titled trees in a row. Each is open down to the `marked` path of moves, which is ringed.

    Where a tree lacks that node, the ring goes round its pruned moves, or round the last node
    on the way. With nothing marked, each tree is open along its best line.
    """
    panels, path = [], tuple(marked)
    for title, tree in titled:
        search = tree if isinstance(tree, DescribedSearch) else _bare(tree)
        root = search.root
        part = opened(root, along(path) | {path}, path) if path else excerpt(root, None, rows=4)
        panels.append((title, [plural(root.nodes, "position")], tree_panel(part, search, path)))
    return trees(panels)


def _bare(root: Node) -> DescribedSearch:
    return DescribedSearch(root=root, move="", depth=0, nodes=root.nodes, win_chance=None)


def tree_panel(part: ExcerptNode, search: DescribedSearch, marked: Path = ()) -> Panel:
    if isinstance(search.state, GameTree):  # it is always drawn whole
        return panel(marked_tree(search))
    sides = search.state.game.sides

    def grow(part: ExcerptNode, best: bool) -> Box:
        node, path = part.node, part.path
        on_the_way = bool(marked) and marked[: len(path)] == path
        ahead = marked[len(path)] if on_the_way and path != marked else None
        pruned = node.pruned if part.open else ()
        goes_on = ahead in pruned or any(each.node.move == ahead for each in part.children)
        look = search.look(node)
        box = card(
            drawable(node.state, node.move) if has_board(node.state) else None,
            (node.move or "root") + ("" if node.visits is None else f" ×{node.visits}"),
            search.value(node),
            colors=[color["accent"] for color in looks_of(node.state.game)["colors"]],
            turn=None if node.state.outcome else sides.index(node.state.turn),
            bound=look == "bound",
            proven=look in ("win", "loss", "draw"),
            winner=None if look == "draw" else sides.index(search.side) ^ (look == "loss"),
            best=best,
            ringed=on_the_way and not goes_on,
        )
        box.children = [grow(each, best and each.node is node.best) for each in part.children]
        if part.folded:
            box.children.append(note(f"{part.folded} more", "searched"))
        if pruned:
            why = search.why_pruned(node)[0]
            moves = " ".join(pruned) if len(pruned) <= 2 else str(len(pruned))
            if ahead in pruned and len(pruned) > 2:
                moves = f"{ahead} +{len(pruned) - 1}"
            title = f"{moves} {search.skipped_word}"
            box.children.append(note(title, why, pruned=True, ringed=ahead in pruned))
        return box

    return arranged(grow(part, best=True))
