"""The nodes of a search, of one step of it, or of two searches, as the inspector draws them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import reduce

from ...rules import State
from ...search.node import Node, Path
from ...search.score import amount, win_in
from ...search.views.compare import Comparison
from ...search.views.description import DescribedSearch
from ...search.views.excerpt import DEEPEST, leading, merit, prominent, way
from ...search.views.steps import OpenNode, SearchStep
from ..scene import SIDES, Side
from .view import Branch, Card, Excerpt

CARDS = 120  # about as many go to the page unasked, however large the search


def cells(state: State) -> str:
    """A character for each square: "." or the side's index, and "a" or "b" where it blinks."""
    marks = {}
    for index, side in enumerate(state.game.sides):
        for square in state.pieces(side):
            marks[square] = "ab"[index] if square == state.blinking else str(index)
    return "".join([marks.get(square, ".") for square in state.game.squares])


def turn_of(state: State) -> Side:
    return SIDES[state.game.sides.index(state.turn)]


class Cards:
    """One search's tree."""

    def __init__(self, search: DescribedSearch) -> None:
        self.search, self.root, self.side = search, search.root, search.side

    def opening(self) -> Excerpt:
        """What shows first: the tree open along its best line."""
        paths = way(leading(self.root))
        for rival in prominent(self.root, self.side):
            if rival is not self.root.best and rival.cut and rival.children:  # just a line
                paths += self._chain((rival.move or "",))
        return self._excerpt(sorted(paths, key=len), selected=())

    def fetch(self, path: Path) -> dict[str, Branch]:
        """The branch at `path`, and those below it for as long as there is only one way on."""
        return self._branches(self._chain(path), path)

    def _chain(self, path: Path) -> list[Path]:
        paths, node = [path], self.find(path)
        while len(node.children) == 1 and not node.pruned and len(paths) < DEEPEST:
            node = node.children[0]
            paths.append((*paths[-1], node.move or ""))
        return paths

    def find(self, path: Path) -> Node:
        return reduce(Node.child, path, self.root)

    def _excerpt(self, paths: list[Path], selected: Path) -> Excerpt:
        return {
            "root": self._card(self.root, None, ()),
            "branches": self._branches(paths, selected),
            "selected": " ".join(selected),
        }

    def _branches(self, paths: Iterable[Path], selected: Path) -> dict[str, Branch]:
        """Only the selected node's branch is whole. The others withhold what a fold would hide."""
        branches = {}
        room = CARDS
        for path in paths:
            if room < 0 and len(path) > len(selected):
                break
            node = self.find(path)
            shown = prominent(node, self.side, self._unfolded(node, path))
            onward = selected[len(path) : len(path) + 1]
            sent = [c for c in node.children if path == selected or c in shown or c.move in onward]
            cards = self._row(node, path, sent)
            for child, card in zip(sent, cards, strict=True):
                card["minor"] = child not in shown
            branches[" ".join(path)] = self._branch(node, path, cards)
            room -= len(cards) + 2  # the details weigh as much as two cards
        return branches

    def _row(self, node: Node, path: Path, children: list[Node]) -> list[Card]:
        """Cards for some children of `node`, with their heat among all its children."""
        rated, search = self._rated(node, path), self._search_at(path)
        # Proofs are left out, since their scores would flatten the scale.
        plain = [c for c in rated if (c.score is not None or c.visits) and not win_in(c.score)]
        heat = _scaled({c: merit(c, node, self.side) for c in plain}, node.best)
        figures = {child: search.figures(child, node) for child in rated}
        heats = {
            name: _scaled({c: own[name] for c, own in figures.items() if name in own}, node.best)
            for name in search.figure_names
        }
        cards = [self._card(child, node, (*path, child.move or "")) for child in children]
        for child, card in zip(children, cards, strict=True):
            card["heat"] = heat.get(child, 0)
            if own := figures.get(child):
                card["figures"] = {
                    name: (search.figure_text(name, each), heats[name][child])
                    for name, each in own.items()
                }
        return cards

    def _branch(self, node: Node, path: Path, cards: list[Card]) -> Branch:
        state, pruned, search = node.state, node.pruned, self._search_at(path)
        brief, why = self._why_pruned(node) if pruned else ("", "")
        line: list[tuple[str, Side]] = []
        along = node
        while along.best and len(line) < DEEPEST:
            line.append((along.best.move or "", turn_of(along.state)))
            along = along.best
        return {
            "about": self._about(node, path),
            "bar": search.bar(node),
            "winning": list(state.outcome.squares) if state.outcome else [],
            "line": line,
            "children": cards,
            "withheld": len(node.children) - len(cards),
            "pruned": list(pruned),
            "brief": brief,
            "why": why,
            "waiting": node.waiting if isinstance(node, OpenNode) else 0,
        }

    def _card(self, node: Node, parent: Node | None, path: Path) -> Card:
        state, search = node.state, self._search_at(path)
        card: Card = {
            "move": node.move or "",
            "turn": None if state.outcome else turn_of(state),
            "role": search.role(state),
            "cells": cells(state),
            "value": search.value(node),
            "look": "open" if isinstance(node, OpenNode) else search.look(node),
            "opens": bool(node.children),
        }
        if parent is None or node is parent.best:
            card["best"] = True
        if node.cut and not node.children and not isinstance(node, OpenNode) and node.nodes > 1:
            card["cut"] = True
        if "pruned" in search.legend and (pruned := node.pruned):
            card["pruned"] = len(pruned)
        if node.visits is not None:
            card["visits"] = node.visits
        if parent is None and (texts := search.figure_texts(node)):
            card["figures"] = {name: (text, 0) for name, text in texts.items()}
        return card

    def _search_at(self, path: Path) -> DescribedSearch:
        """The search whose value the node at `path` shows."""
        return self.search

    def _about(self, node: Node, path: Path) -> str:
        return self.search.about(node)

    def _why_pruned(self, node: Node) -> tuple[str, str]:
        return self.search.why_pruned(node)

    def _rated(self, node: Node, path: Path) -> Sequence[Node]:
        """The children whose values share a scale."""
        return node.children

    def _unfolded(self, node: Node, path: Path) -> Collection[Node]:
        """The children that a long row must show."""
        return ()


class StepCards(Cards):
    """The tree as it stood at one step."""

    def __init__(self, search: DescribedSearch, step: SearchStep) -> None:
        super().__init__(search)
        self.root, self.step = step.root, step

    def opening(self) -> Excerpt:
        path = self.step.path[:DEEPEST]
        return self._excerpt(way(path), path)

    def _unfolded(self, node: Node, path: Path) -> Collection[Node]:
        return node.children[-3:] if isinstance(node, OpenNode) else ()

    def _card(self, node: Node, parent: Node | None, path: Path) -> Card:
        card = super()._card(node, parent, path)
        if isinstance(node, OpenNode) and self.step.alpha is not None:
            card["window"] = edge_text(node.alpha), edge_text(node.beta)
        return card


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
            for child in node.searched:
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
                    parent, node = node, next((c for c in node.searched if c.move == move), None)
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
        card["opens"] = any(own and own.searched for own, _ in pair)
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
                last = reached[-1]
                why = search.why_pruned(last)[0] if last.pruned else search.why_stopped
                story = f"Skipped at {path[len(reached) - 1]}: {why}."
            stories.append(f"{'AB'[index]}: {story}")
        return "\n".join(stories)


def _scaled(merits: dict[Node, float], best: Node | None) -> dict[Node, float]:
    """From 0 for the lowest to 1 for the highest."""
    merits = {child: max(-1e300, min(1e300, each)) for child, each in merits.items()}
    low, high = min(merits.values(), default=0), max(merits.values(), default=0)
    span, even = high - low, 1 if best in merits else 0.3
    return {c: round((each - low) / span, 2) if span else even for c, each in merits.items()}


def edge_text(score: float | None) -> str:
    """α or β in a few characters."""
    return amount(score or 0).removeprefix("a ")
