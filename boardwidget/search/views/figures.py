"""A search for slides and papers: one step as a picture, and any tree in the textbook's shapes."""

import textwrap

from ...draw.gametree import TreeNode, panel
from ...draw.svg import escape, sheet
from ...draw.theme import MUTED
from ..gametree import GameTree
from .description import DescribedSearch, side_name
from .excerpt import DEEPEST, ExcerptNode, along, excerpt, opened
from .gametree import marked
from .picture import tree_panel
from .steps import SearchStep

_NARROWEST, _MARGIN, _LINE, _SENTENCE_LINES = 640, 14, 19, 3


def slide(search: DescribedSearch, step: SearchStep) -> str:
    """The tree as it stood at `step`, under the step's sentence."""
    title = f"{search.name}: {step.phase}"
    if isinstance(search.state, GameTree):
        tree, note = panel(marked(search, step)), ""
    else:
        tree = tree_panel(_excerpt(step), search, step.path)
        note = f"Values are for {side_name(search.side)}."
        if step.alpha is not None:
            note += f" Here α = {search.words(step.alpha)} and β = {search.words(step.beta)}."
    width = max(tree.width, _NARROWEST) + 2 * _MARGIN
    lines = textwrap.wrap(step.text, width // 8)
    # Room for a long sentence keeps the tree in one place from slide to slide.
    top = 50 + _LINE * max(len(lines), _SENTENCE_LINES) + (_LINE if note else 0)
    sentence = "".join(
        f'<text y="{54 + _LINE * row}" font-size="15">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )
    content = (
        f'<g transform="translate({width // 2} 0)" text-anchor="middle">'
        f'<text y="28" font-size="17" font-weight="bold">{escape(title)}</text>{sentence}'
        f'<text y="{top - 12}" font-size="12" fill="{MUTED}">{escape(note)}</text></g>'
        f'<g transform="translate({(width - tree.width) // 2} {top})">{tree.svg}</g>'
    )
    return sheet(width, top + tree.height + _MARGIN + 4, step.text, content)


def textbook_tree(
    search: DescribedSearch, step: SearchStep | None = None, depth: int | None = None
) -> TreeNode:
    """The nodes that the search's picture shows, as triangles and values, with no boards."""
    if isinstance(search.state, GameTree):
        return marked(search, step)

    def grow(part: ExcerptNode, best: bool) -> TreeNode:
        node = part.node
        drawn = TreeNode("leaf", edge=node.move or "", value=search.value(node), best=best)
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

    return grow(_excerpt(step) if step else excerpt(search.root, depth, rows=4), best=not step)


def _excerpt(step: SearchStep) -> ExcerptNode:
    path = step.path[:DEEPEST]
    return opened(step.root, along(path) | {path}, path)
