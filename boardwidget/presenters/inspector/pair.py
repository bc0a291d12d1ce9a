"""Two searches as the inspector draws them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ...search.node import Node, Path
from ...search.views.compare import Comparison
from ...search.views.description import DescribedSearch
from ...search.views.excerpt import DEEPEST
from .cards import Cards, way
from .view import Card, Excerpt


class PairCards(Cards):
    """Two searches as one tree. A node that only one of them reached says which."""

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison.first)
        self._comparison, self._both = comparison, (comparison.first, comparison.second)

    def opening(self) -> Excerpt:
        """The tree is open at the largest branch that either search skipped."""
        skipped = self._comparison.skipped[0] | self._comparison.skipped[1]
        if not skipped:
            return super().opening()
        path = max(skipped, key=skipped.__getitem__)[:DEEPEST]
        return self._excerpt(way(path), selected=path)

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

    def _search_at(self, path: Path) -> DescribedSearch:
        return self._both[self._pair(path)[0][0] is None]

    def _rated(self, node: Node, path: Path) -> Sequence[Node]:
        return next(own for own, _ in self._pair(path) if own).children

    def _card(self, node: Node, parent: Node | None, path: Path) -> Card:
        card, pair = super()._card(node, parent, path), self._pair(path)
        card.pop("pruned", None)
        card["opens"] = any(own and own.children for own, _ in pair)
        card["counts"] = [own.nodes if own else 0 if skipped else None for own, skipped in pair]
        return card

    def _why_pruned(self, node: Node) -> tuple[str, str]:
        return "by both", "Neither search tried these moves."

    def _about(self, node: Node, path: Path) -> str:
        stories = []
        for index, (own, skipped) in enumerate(self._pair(path)):
            search, story = self._both[index], "This part of its tree is not kept."
            if own:
                story = search.about(own)
            elif skipped:
                reached = [each for above in way(path) if (each := self._pair(above)[index][0])]
                why = (
                    search.why_pruned(reached[-1])[0]
                    if reached[-1].pruned
                    else search.why_stopped()
                )
                story = f"Skipped at {path[len(reached) - 1]}: {why}."
            stories.append(f"{'AB'[index]}: {story}")
        return "\n".join(stories)
