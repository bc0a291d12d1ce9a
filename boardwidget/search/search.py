"""A search as users get it: its result, and the ways to look at that."""

from collections.abc import Sequence
from typing import Any

from ..display import Displayed
from ..draw.text import printable
from .node import Node
from .result import Iteration, SearchResult
from .views import export, replay
from .views.compare import Comparison, compare
from .views.picture import picture
from .views.steps import SearchStep

__all__ = ["Iteration", "Node", "Search"]


class Search(SearchResult, Displayed):
    """A finished search, or one so far. It displays as its tree."""

    _presenter = "boardwidget.presenters.inspector.presenter:InspectorPresenter"

    def text(self, depth: int | None = None) -> str:
        """The tree as text: the best line and its rivals, or every move to `depth` plies."""
        return export.text(self, depth)

    def svg(self, depth: int | None = None) -> str:
        """The tree as a picture: the best line and its rivals, or every move to `depth` plies."""
        return picture(self, depth)

    def dot(self, depth: int | None = None) -> str:
        """The tree for Graphviz: the best line and its rivals, or every move to `depth` plies."""
        return export.dot(self, depth)

    def rows(self, depth: int | None = None) -> list[dict[str, Any]]:
        """A row for each node and each pruned move, as pandas takes them, to `depth` plies."""
        return list(export.rows(self, depth))

    def steps(self) -> Sequence[SearchStep]:
        """What the algorithm did, a step at a time. Empty where the order was not recorded."""
        return replay.steps(self)

    def compare(self, other: SearchResult) -> Comparison:
        """This search beside another of the same position."""
        return compare(self, other)

    def __str__(self) -> str:
        return printable(self.text())
