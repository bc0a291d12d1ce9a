"""A search of a `GameTree`, marked on the whole of that tree."""

from ...draw.gametree import TreeNode
from ..gametree import GameTree
from ..node import Node
from .description import DescribedSearch
from .steps import OpenNode, SearchStep


def marked(search: DescribedSearch, step: SearchStep | None = None) -> TreeNode:
    """The tree with the search's values, windows and cuts: at its end, or at one `step`."""

    def mark(drawn: TreeNode, node: Node, path: tuple[str, ...], best: bool) -> None:
        drawn.status = "open" if isinstance(node, OpenNode) else "searched"
        drawn.best, drawn.current = best, step is not None and step.path == path
        if not drawn.children:
            return
        drawn.value = search.value(node).replace(" ", "")
        if window := search.window(node):
            drawn.window = search.words(window[0]), search.words(window[1])
        searched, pruned = {child.move: child for child in node.children}, node.pruned
        for move, below in zip(node.state.legal_moves(), drawn.children, strict=True):
            if child := searched.get(move):
                # The best play goes on through every outcome of a chance node.
                chosen = child is node.best or drawn.shape == "chance"
                mark(below, child, (*path, move), best and chosen)
            else:
                below.crossed = move in pruned
                for _, each in below.walk():
                    each.status = "pruned" if below.crossed else "waiting"

    tree, root = search.state, step.root if step else search.root
    assert isinstance(tree, GameTree)
    top = tree.drawn()
    for (_, state), (_, drawn) in zip(tree.walk(), top.walk(), strict=True):
        if search.role(state) == "chance":
            drawn.shape = "chance"
    mark(top, root, (), best=not isinstance(root, OpenNode))
    return top


def about(search: DescribedSearch, path: tuple[str, ...], step: SearchStep | None = None) -> str:
    """What the search made of the node at `path`, even if it never got there."""
    node = step.root if step else search.root
    for move in path:
        if move in node.pruned:
            return f"This was {search.skipped_word}. {search.why_pruned(node)[1]}"
        if not any(child.move == move for child in node.children):
            return "The search has not come here yet." if step else "The record stops above here."
        node = node.child(move)
    return f"{search.about(node)} {search.why_pruned(node)[1] if node.pruned else ''}".rstrip()
