"""What a still picture of a search shows: the whole, one step, or the textbook's shapes."""

import textwrap
from collections.abc import Sequence

from ...draw.gametree import TreeNode, panel
from ...draw.svg import escape, paragraph, sheet
from ...draw.text import plural
from ...draw.theme import MUTED
from ...draw.tree import Box, Panel, arranged, card, note, trees
from ...rules import drawable, looks_of
from ..gametree import GameTree
from ..node import Node, Path
from .description import DescribedSearch, has_board, side_name
from .excerpt import ExcerptNode, excerpt, folded_word, opened, way
from .gametree import marked as marked_tree
from .steps import SearchStep

_NARROWEST, _MARGIN, _LINE, _SENTENCE_LINES = 640, 14, 19, 3  # of a slide


def picture(
    search: DescribedSearch, depth: int | None = None, part: ExcerptNode | None = None
) -> str:
    """One search: its best line, every move to `depth`, or the excerpt `part`."""
    tree = tree_panel(part or excerpt(search.root, depth, rows=4), search)
    value = search.value(search.chosen)
    title = f"{search.headline()} ({value})" if value else search.headline()
    side = side_name(search.side)
    lines = [f"{search.facts()}. Values are for {side}.", search.note, search.coverage]
    lines.append(_small_print(search))
    return trees([(title, lines, tree)])


def _small_print(search: DescribedSearch) -> str:
    """What the cards' small print holds, if they have any."""
    names = dict.fromkeys(name for c in search.root.children for name in search.own_figures(c))
    return f"Small print: {', '.join(names)}." if names else ""


def side_by_side(
    titled: Sequence[tuple[str, Node | DescribedSearch]], marked: Sequence[str] = ()
) -> str:
    """Titled trees in a row. Each is open down to the `marked` path of moves, which is ringed.

    Where a tree lacks that node, the ring goes round its pruned moves, or round the last node
    on the way. With nothing marked, each tree is open along its best line.
    """
    panels, path = [], tuple(marked)
    for title, search in titled:
        if isinstance(search, Node):
            search = DescribedSearch(root=search, move="", depth=0, nodes=0, win_chance=None)
        root = search.root
        part = opened(root, way(path), path) if path else excerpt(root, None, rows=4)
        panels.append((title, [plural(root.nodes, "position")], tree_panel(part, search, path)))
    return trees(panels)


def tree_panel(part: ExcerptNode, search: DescribedSearch, marked: Path = ()) -> Panel:
    if isinstance(search.state, GameTree):  # it is always drawn whole
        return panel(marked_tree(search))
    game = search.state.game
    accents = [color["accent"] for color in looks_of(game)["colors"]]
    colors = dict(zip(game.sides, accents, strict=True))
    pills = {"win": colors[search.side], "loss": colors[game.opponent(search.side)], "draw": MUTED}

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
            dot="" if node.state.outcome else colors[node.state.turn],
            pill=pills.get(look, ""),
            bound=look == "bound",
            best=best,
            ringed=on_the_way and not goes_on,
            figures=" ".join(search.figure_texts(node).values()),
        )
        box.children = [grow(each, best and each.node is node.best) for each in part.children]
        if part.folded:
            box.children.append(note(f"{part.folded} more", folded_word(part)))
        if pruned:
            why = search.why_pruned(node)[0]
            moves = " ".join(pruned) if len(pruned) <= 2 else str(len(pruned))
            if ahead in pruned and len(pruned) > 2:
                moves = f"{ahead} +{len(pruned) - 1}"
            title = f"{moves} {search.skipped_word}"
            box.children.append(note(title, why, pruned=True, ringed=ahead in pruned))
        return box

    return arranged(grow(part, best=True))


def slide(search: DescribedSearch, step: SearchStep) -> str:
    """The tree as it stood at `step`, under the step's sentence."""
    title = f"{search.name}: {step.phase}"
    if isinstance(search.state, GameTree):
        tree, caption = panel(marked_tree(search, step)), ""
    else:
        tree = tree_panel(opened(step.root, way(step.path), step.path), search, step.path)
        caption = f"Values are for {side_name(search.side)}. {_small_print(search)}".strip()
        if step.alpha is not None:
            caption += f" Here α = {search.words(step.alpha)} and β = {search.words(step.beta)}."
    width = max(tree.width, _NARROWEST) + 2 * _MARGIN
    lines = textwrap.wrap(step.text, width // 8)
    # Room for a long sentence keeps the tree in one place from slide to slide.
    top = 50 + _LINE * max(len(lines), _SENTENCE_LINES) + (_LINE if caption else 0)
    sentence = paragraph(lines, 54, _LINE, ' font-size="15"')
    content = (
        f'<g transform="translate({width // 2} 0)" text-anchor="middle">'
        f'<text y="28" font-size="17" font-weight="bold">{escape(title)}</text>{sentence}'
        f'<text y="{top - 12}" font-size="12" fill="{MUTED}">{escape(caption)}</text></g>'
        f'<g transform="translate({(width - tree.width) // 2} {top})">{tree.svg}</g>'
    )
    return sheet(width, top + tree.height + _MARGIN + 4, step.text, content)


def textbook_tree(
    search: DescribedSearch, step: SearchStep | None = None, depth: int | None = None
) -> TreeNode:
    """The nodes that the search's picture shows, as triangles and values, with no boards."""
    if isinstance(search.state, GameTree):
        return marked_tree(search, step)

    def grow(part: ExcerptNode, best: bool) -> TreeNode:
        node = part.node
        edge = " ".join(filter(None, [node.move, search.figure_texts(node).get("prior")]))
        drawn = TreeNode("leaf", edge=edge, value=search.value(node), best=best)
        drawn.current = step is not None and step.path == part.path
        drawn.children = [grow(each, best and each.node is node.best) for each in part.children]
        if part.folded:
            drawn.children.append(TreeNode("leaf", value=f"{part.folded} more"))
        if part.open and node.pruned:
            skipped = f"{len(node.pruned)} {search.skipped_word}"
            drawn.children.append(TreeNode("leaf", value=skipped, status="pruned", crossed=True))
        if drawn.children:
            drawn.shape = search.role(node.state) or "max"
            if window := search.window(node):
                drawn.window = search.words(window[0]), search.words(window[1])
        return drawn

    if step:
        return grow(opened(step.root, way(step.path), step.path), best=False)
    return grow(excerpt(search.root, depth, rows=4), best=True)
