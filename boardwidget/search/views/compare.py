"""Two searches of one position, side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from ...display import Displayed
from ...draw import table
from ...draw.text import plural, printable
from ..node import Node, Path
from .description import OWN_EVALUATION, DescribedSearch
from .picture import side_by_side


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Displayed):
    """Two searches of one position. It displays as one tree, with what each skipped marked."""

    _presenter = "boardwidget.presenters.inspector.presenter:InspectorPresenter"

    first: DescribedSearch
    second: DescribedSearch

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
            if search.why_incomparable:
                return f"{name} {search.why_incomparable}."
        positions, share = plural(less.nodes, "position"), 100 * less.nodes / more.nodes
        percent = "under 1%" if share < 1 else "over 99%" if share > 99 else f"{share:.0f}%"
        work = f"{one} saw {positions}, {percent} of the {more.nodes:,} that {other} saw."
        notes = dict.fromkeys([less.counting_note, more.counting_note])
        return " ".join(filter(None, [f"Both saw {positions}." if share == 100 else work, *notes]))

    def _results(self) -> str:
        first, second = self.first.move or "no move", self.second.move or "no move"
        moves = f"Both play {first}" if first == second else f"They play {first} and {second}"
        one, other = self.first.chosen, self.second.chosen
        exact = one.bound == other.bound == "exact"
        same = exact and one.score is not None and one.score == other.score
        return f"{moves}, with the same value." if same else f"{moves}."

    def _differences(self) -> str:
        first, second = self.first, self.second
        one, other = first.value_source, second.value_source
        if one != other:
            uses = f"{self.names[0]} uses {one}, and {self.names[1]} {other}"
            return f"Their values may not compare: {uses}."
        if one == OWN_EVALUATION and (first.evaluate is None or first.evaluate != second.evaluate):
            return "Each uses its own evaluation, so their values may not compare."
        if first.horizon and second.horizon and first.horizon != second.horizon:
            return f"They look {first.horizon} and {second.horizon} plies ahead."
        return ""

    def svg(self) -> str:
        """The two trees as one picture."""
        return side_by_side(list(zip(self.names, (self.first, self.second), strict=True)))

    def __str__(self) -> str:
        both = self.first, self.second
        cells = [
            ["", *self.names],
            ["move", *(each.move or "-" for each in both)],
            ["value", *(each.value(each.chosen) or "-" for each in both)],
            *(
                [f"ply {ply}", *("-" if seen is None else f"{seen:,}" for seen in pair)]
                for ply, pair in enumerate(self.by_depth)
            ),
            ["positions", *(f"{each.nodes:,}" for each in both)],
            ["branches skipped", *(f"{len(each):,}" for each in self.skipped)],
        ]
        return f"{table.text(cells)}\n{printable(self.summary)}"

    def __repr__(self) -> str:
        return f"<Comparison. {self.summary}>"


def compare(first: DescribedSearch, second: DescribedSearch) -> Comparison:
    """Two searches of one position: their nodes by depth, and what each skipped.

    Args:
        first: A search, from a player's `search` or from `trace`.
        second: Another, of the same position.

    >>> full, pruned = bw.Minimax(2).search("tictactoe"), bw.AlphaBeta(2).search("tictactoe")
    >>> bw.compare(full, pruned).by_depth
    [(1, 1), (9, 9), (72, 26)]
    """
    for each in first, second:
        if not isinstance(each, DescribedSearch):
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
        known = {child.move: child for child in own.searched}
        for child in other.searched:
            if child.move not in known and not own.cut:
                yield (*path, child.move or ""), child.nodes
        stack += [
            (known[child.move], child, (*path, child.move or ""))
            for child in reversed(other.children)
            if child.children and child.move in known
        ]
