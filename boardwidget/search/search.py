"""A search as users get it: its result, and the ways to look at that."""

from typing import Any

from ..display import Displayed
from ..draw.text import printable
from .views import export
from .views.compare import Comparison, compare
from .views.description import DescribedSearch
from .views.picture import picture


class Search(DescribedSearch, Displayed):
    """What a search did. In a notebook it displays as the inspector.

    `move` and `line` are its choice and the play that it expects, `score` is the position's value,
    `nodes` counts the positions that it saw, and `root` is the top `Node` of its tree.

    >>> search = bw.AlphaBeta(depth=2).search("tictactoe")
    >>> search.move, search.score, search.nodes
    ('b2', 1, 36)
    """

    _presenter = "boardwidget.presenters.inspector.presenter:InspectorPresenter"

    def text(self, depth: int | None = None) -> str:
        """The tree as text: the best line and its rivals, or every move to `depth` plies."""
        return export.text(self, depth)

    def svg(self, depth: int | None = None) -> str:
        """The tree as a picture: the best line and its rivals, or every move to `depth` plies.

        A `GameTree` is always drawn whole.
        """
        return picture(self, depth)

    def dot(self, depth: int | None = None) -> str:
        """The tree for Graphviz: the best line and its rivals, or every move to `depth` plies."""
        return export.dot(self, depth)

    def rows(self, depth: int | None = None) -> list[dict[str, Any]]:
        """A row for each node and each pruned move, as pandas takes them, to `depth` plies."""
        return list(export.rows(self, depth))

    def compare(self, other: DescribedSearch) -> Comparison:
        """This search beside `other`, which is of the same position."""
        return compare(self, other)

    def __str__(self) -> str:
        return printable(self.text())
