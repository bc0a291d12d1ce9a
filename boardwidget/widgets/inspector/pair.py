"""Two searches as the inspector draws them."""

from collections.abc import Collection
from dataclasses import replace

from ...ai.search import Node
from ...ai.views import phrases
from ...ai.views.compare import Comparison
from ...ai.views.excerpt import DEEPEST, Path
from ..base import Json
from .cards import Cards, way


class PairCards(Cards):
    """Two searches as one tree. A node that only one of them reached says which."""

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison.first)
        self._comparison, self._both = comparison, (comparison.first, comparison.second)

    def opening(self) -> Json:
        """The tree is open at the largest branch that either search skipped."""
        skipped = self._comparison.skipped[0] | self._comparison.skipped[1]
        if not skipped:
            return super().opening()
        path = max(skipped, key=skipped.__getitem__)[:DEEPEST]
        return self._sight(way(path), selected=path)

    def find(self, path: Path) -> Node:
        found = [node for node, _ in self._pair(path) if node]
        if not found:
            raise ValueError("Neither search reached that position.")
        children: dict[str | None, Node] = {}
        for node in found:
            for child in node.children:
                children.setdefault(child.move, child)
        cut = any(node.cut for node in found)
        return replace(found[0], children=list(children.values()), cut=cut)

    def _pair(self, path: Path) -> list[tuple[Node | None, bool]]:
        """For each search, its node at `path`, and whether it is known to have skipped it."""
        pair: list[tuple[Node | None, bool]] = []
        for search in self._both:
            node: Node | None = search.root
            skipped = False
            for move in path:
                if node:
                    parent, node = node, next((c for c in node.children if c.move == move), None)
                    skipped = not node and not parent.cut
            pair.append((node, skipped))
        return pair

    def _unfolded(self, node: Node, path: Path) -> Collection[Node]:
        def skipped(child: Node) -> bool:
            return any(skip for _, skip in self._pair((*path, child.move or "")))

        bests = {own.best.move for own, _ in self._pair(path) if own and own.best}
        chosen = [child for child in node.children if child.move in bests]
        return {*chosen, *list(filter(skipped, node.children))[:2]}

    def _card(self, node: Node, parent: Node | None, path: Path) -> Json:
        pair = self._pair(path)
        return super()._card(node, parent, path) | {
            "pruned": 0,
            "opens": any(own and own.children for own, _ in pair),
            "counts": [own.nodes if own else 0 if skipped else None for own, skipped in pair],
        }

    def _branch(self, node: Node, path: Path) -> Json:
        branch, stories = super()._branch(node, path), []
        for index, (own, skipped) in enumerate(self._pair(path)):
            search, story = self._both[index], "This part of its tree is not kept."
            if own:
                story = phrases.about(own, search)
            elif skipped:
                length = max(n for n in range(len(path)) if self._pair(path[:n])[index][0])
                last = self._pair(path[:length])[index][0]
                why = last and last.pruned and phrases.why_pruned(last, search)[0]
                story = f"Skipped at {path[length]}: {why or 'it looks no deeper'}."
            stories.append(f"{'AB'[index]}: {story}")
        if branch["pruned"]:
            branch |= {"brief": "by both", "why": "Neither search tried these moves."}
        return branch | {"about": "\n".join(stories)}
