"""The inspector, as a cell sees it."""

from ..presenters.inspector.presenter import InspectorPresenter
from ..search.search import Search
from .base import Widget


class Inspector(Widget[InspectorPresenter]):
    """Shows the search behind a move, as a heat map, a tree, steps and a comparison."""

    @property
    def search(self) -> Search | None:
        """The search on show."""
        return self._presenter.search
