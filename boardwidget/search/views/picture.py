"""What a still picture of a search shows."""

from collections.abc import Sequence

from ...draw.tree import Box, card, note, trees
from ...rules import drawable
from ..node import Node
from ..result import SearchResult
from . import phrases
from .excerpt import Path, Twig, along, excerpt, opened


def picture(search: SearchResult, depth: int | None = None, twig: Twig | None = None) -> str:
    """One search: its best line, every move to `depth`, or the excerpt `twig`."""
    tree = _box(twig or excerpt(search.root, depth, rows=4), search)
    value = phrases.value(search.chosen, search)
    title = phrases.headline(search) + f" ({value})" * bool(value)
    side = search.state.turn.title()
    lines = [f"{phrases.facts(search)}. Values are for {side}.", search.note, search.coverage]
    return trees([(title, lines, tree)])


def side_by_side(
    titled: Sequence[tuple[str, Node | SearchResult]], marked: Sequence[str] = ()
) -> str:
    """Titled trees in a row. Each is open down to the `marked` path of moves, which is ringed.

    Where a tree lacks that node, the ring goes round its pruned moves, or round the last node
    on the way. With nothing marked, each tree is open along its best line.
    """
    panels, path = [], tuple(marked)
    for title, tree in titled:
        search, root = (tree, tree.root) if isinstance(tree, SearchResult) else (None, tree)
        twig = opened(root, along(path) | {path}, path) if path else excerpt(root, None, rows=4)
        panels.append((title, [phrases.count(root.nodes, "position")], _box(twig, search, path)))
    return trees(panels)


def _box(twig: Twig, search: SearchResult | None, marked: Path = ()) -> Box:
    root = twig.node.state
    sides = root.game.sides

    def grow(twig: Twig, best: bool) -> Box:
        node, path = twig.node, twig.path
        on_the_way = bool(marked) and marked[: len(path)] == path
        ahead = marked[len(path)] if on_the_way and path != marked else None
        pruned = node.pruned if twig.open else ()
        goes_on = ahead in pruned or any(each.node.move == ahead for each in twig.children)
        look = phrases.look(node, search)
        box = card(
            drawable(node.state, node.move),
            (node.move or "root") + f" ×{node.visits}" * (node.visits is not None),
            phrases.value(node, search),
            turn=None if node.state.outcome else sides.index(node.state.turn),
            bound=look == "bound",
            proven=look in ("win", "loss", "draw"),
            winner=None if look == "draw" else sides.index(root.turn) ^ (look == "loss"),
            best=best,
            ringed=on_the_way and not goes_on,
        )
        box.children = [grow(each, best and each.node is node.best) for each in twig.children]
        if twig.folded:
            box.children.append(note(f"{twig.folded} more", "searched"))
        if pruned:
            why = phrases.why_pruned(node, search)[0] if search else "not searched"
            moves = " ".join(pruned) if len(pruned) <= 2 else str(len(pruned))
            if ahead in pruned and len(pruned) > 2:
                moves = f"{ahead} +{len(pruned) - 1}"
            title = f"{moves} {phrases.skipped_word(search)}"
            box.children.append(note(title, why, pruned=True, ringed=ahead in pruned))
        return box

    return grow(twig, best=True)
