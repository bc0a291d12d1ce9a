"""Two searches of one position, side by side."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from ...display import Displayed
from ...draw.text import printable
from ..node import Node
from ..result import SearchResult
from . import phrases
from .excerpt import Path
from .picture import side_by_side


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Displayed):
    """Two searches of one position. It displays as one tree, with what each skipped marked."""

    _widget = "boardwidget.widgets.inspector.widget:Inspector"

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
        (one, other), (first, second) = self.names, (self.first, self.second)
        if first.nodes > second.nodes:
            one, other, first, second = other, one, second, first
        if first.nodes == second.nodes:
            work = f"Both saw {phrases.count(first.nodes, 'position')}."
        else:
            share = 100 * first.nodes / second.nodes
            work = (
                f"{one} saw {phrases.count(first.nodes, 'position')}, "
                f"{share:.{2 if share < 1 or share > 99 else 0}f}% of the {second.nodes:,} that "
                f"{other} saw."
            )
        if first.move and first.move == second.move:
            agreed = first.score is not None and first.score == second.score
            return f"{work} Both play {first.move}{', with the same value' * agreed}."
        if first.move and second.move and first.score is not None and first.score == second.score:
            return f"{work} They play {first.move} and {second.move}, which have the same value."
        return f"{work} They play {first.move or 'no move'} and {second.move or 'no move'}."

    def svg(self) -> str:
        """The two trees as one picture."""
        return side_by_side(list(zip(self.names, (self.first, self.second), strict=True)))

    def __str__(self) -> str:
        both = self.first, self.second
        table = [
            ["", *self.names],
            ["move", *(each.move or "-" for each in both)],
            ["value", *(phrases.value(each.root, each.solved) or "-" for each in both)],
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
