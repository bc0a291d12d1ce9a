"""Two searches of one position, side by side."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from ...display import Displayed
from ...draw.text import printable
from ..evaluate import default_evaluation
from ..node import Node
from ..result import SearchResult
from . import phrases
from .excerpt import Path
from .picture import side_by_side


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Displayed):
    """Two searches of one position. It displays as one tree, with what each skipped marked."""

    _presenter = "boardwidget.presenters.inspector.presenter:InspectorPresenter"

    first: SearchResult
    second: SearchResult

    @property
    def names(self) -> tuple[str, str]:
        first, second = self.first.name, self.second.name
        return (first, second) if first != second else (f"{first} 1", f"{second} 2")

    @property
    def by_depth(self) -> list[tuple[int | None, int | None]]:
        """The positions that each saw at each ply; None for one that did not count them."""
        first, second = self.first.by_depth, self.second.by_depth
        return [
            (one if first else None, other if second else None)
            for one, other in zip_longest(first, second, fillvalue=0)
        ]

    @cached_property
    def skipped(self) -> tuple[dict[Path, int], dict[Path, int]]:
        """For each search, the branches that only the other one searched, and their sizes.

        A branch is its path of moves. Where a tree is cut, nothing is known, so nothing is listed.
        """
        first, second = self.first.root, self.second.root
        return dict(_missing(first, second)), dict(_missing(second, first))

    @property
    def summary(self) -> str:
        """Who did less work, what each plays, and what else differs where the results do."""
        return " ".join(filter(None, [self._work(), self._results(), self._differences()]))

    def _work(self) -> str:
        both = zip(self.names, (self.first, self.second), strict=True)
        (one, less), (other, more) = sorted(both, key=lambda pair: pair[1].nodes)
        for name, search in (one, less), (other, more):
            if phrases.looked_up(search):
                return f"{name} searched nothing: it looked its moves up."
        positions, share = phrases.count(less.nodes, "position"), 100 * less.nodes / more.nodes
        percent = "under 1%" if share < 1 else "over 99%" if share > 99 else f"{share:.0f}%"
        work = f"{one} saw {positions}, {percent} of the {more.nodes:,} that {other} saw."
        sampled = "mcts" in (less.kind, more.kind)
        caveat = " MCTS counts only its tree, not its playouts." * sampled
        return (f"Both saw {positions}." if share == 100 else work) + caveat

    def _results(self) -> str:
        first, second = self.first, self.second
        if first.move and first.move == second.move:
            return f"Both play {first.move}{', with the same value' * self._same_value()}."
        moves = f"They play {first.move or 'no move'} and {second.move or 'no move'}"
        return f"{moves}{', with the same value' * self._same_value()}."

    def _same_value(self) -> bool:
        one, other = self.first.chosen, self.second.chosen
        exact = one.bound == other.bound == "exact"
        return exact and one.score is not None and one.score == other.score

    def _differences(self) -> str:
        first, second = self.first, self.second
        if first.evaluate is None or first.evaluate != second.evaluate:
            one, other = _judge(first), _judge(second)
            if one != other:
                uses = f"{self.names[0]} uses {one}, and {self.names[1]} {other}"
                return f"Their values may not compare: {uses}."
            if first.evaluate != second.evaluate or first.kind == "trace":
                return "Each uses its own evaluation, so their values may not compare."
        if first.depth != second.depth and first.kind != "mcts" and not phrases.looked_up(first):
            return f"They look {first.depth} and {second.depth} plies ahead."
        return ""

    def svg(self) -> str:
        """The two trees as one picture."""
        return side_by_side(list(zip(self.names, (self.first, self.second), strict=True)))

    def __str__(self) -> str:
        both = self.first, self.second
        table = [
            ["", *self.names],
            ["move", *(each.move or "-" for each in both)],
            ["value", *(phrases.value(each.chosen, each) or "-" for each in both)],
            *(
                [f"ply {ply}", *("-" if seen is None else f"{seen:,}" for seen in pair)]
                for ply, pair in enumerate(self.by_depth)
            ),
            ["positions", *(f"{each.nodes:,}" for each in both)],
            ["branches skipped", *(f"{len(each):,}" for each in self.skipped)],
        ]
        label, left, right = (max(map(len, column)) for column in zip(*table, strict=True))
        lines = [f"{a:<{label}}  {b:>{left}}  {c:>{right}}" for a, b, c in table]
        return printable("\n".join([*lines, self.summary]))

    def __repr__(self) -> str:
        return f"<Comparison. {self.summary}>"


def compare(first: SearchResult, second: SearchResult) -> Comparison:
    """Two searches of one position: their nodes by depth, and what each skipped."""
    for each in first, second:
        if not isinstance(each, SearchResult):
            raise TypeError(
                f"compare takes two searches, not {type(each).__name__}. "
                "A player gives one with .search(state), and a function with trace()."
            )
    if first.state != second.state:
        raise ValueError(
            f"These searches are of different positions:\n{first.state}\n\n{second.state}"
        )
    return Comparison(first, second)


def _judge(search: SearchResult) -> str:
    """What gave a search its values."""
    if search.kind == "mcts":
        return "the results of playouts"
    if phrases.looked_up(search):
        return "proven results"
    if search.kind == "engine":
        return "the level's evaluation"
    if search.evaluate is default_evaluation:
        return "the default evaluation"
    return "its own evaluation"


def _missing(own: Node, other: Node) -> Iterator[tuple[Path, int]]:
    stack: list[tuple[Node, Node, Path]] = [(own, other, ())]
    while stack:
        own, other, path = stack.pop()
        known = {child.move: child for child in own.children}
        for child in other.children:
            if child.move not in known and not own.cut:
                yield (*path, child.move or ""), child.nodes
        stack += [
            (known[child.move], child, (*path, child.move or ""))
            for child in reversed(other.children)
            if child.children and child.move in known
        ]
