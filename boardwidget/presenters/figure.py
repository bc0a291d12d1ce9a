"""What there is to export of each kind of object."""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..draw.formats.monochrome import monochrome
from ..draw.gametree import TreeNode
from ..rules import State, drawable
from ..search.search import Search
from ..search.views.compare import Comparison
from ..search.views.description import has_board
from ..search.views.picture import slide, textbook_tree
from ..search.views.steps import SearchStep
from .base import Presenter


@dataclass(frozen=True)
class Figure:
    """A picture, and perhaps titled trees for TikZ. Neither is drawn until it is asked for."""

    picture: Callable[[], str | None]
    state: State | None = None  # any position of the game pictured
    trees: Callable[[], list[tuple[str, TreeNode]]] = list

    def svg(self, color: bool) -> str:
        if not (svg := self.picture()):
            raise ValueError("This widget has no picture to export.")
        if color:
            return str(svg)
        return monochrome(
            svg, drawable(self.state) if self.state and has_board(self.state) else None
        )


def figure(subject: Any, depth: int | None = None) -> Figure:
    """A class that is not named here gives `_repr_svg_()`, and `drawn()` if it is a tree.

    Its `caption`, if it has one, stands above that tree.
    """
    if isinstance(subject, Search):
        return Figure(
            lambda: subject.svg(depth),
            subject.state,
            lambda: [("", textbook_tree(subject, depth=depth))],
        )
    if depth is not None:
        raise TypeError("depth is for a search alone.")
    if isinstance(subject, SearchStep):
        search: Any = subject.search
        return Figure(
            lambda: slide(search, subject),
            search.state,
            lambda: [("", textbook_tree(search, subject))],
        )
    if isinstance(subject, Comparison):
        searches = list(zip(subject.names, (subject.first, subject.second), strict=True))
        return Figure(
            subject.svg,
            subject.first.state,
            lambda: [(name, textbook_tree(each)) for name, each in searches],
        )
    state = subject if isinstance(subject, State) else getattr(subject, "state", None)
    state = state or getattr(getattr(subject, "match", None), "state", None)
    caption = getattr(subject, "caption", "")
    trees = (lambda: [(caption, subject.drawn())]) if hasattr(subject, "drawn") else list
    if hasattr(subject, "_repr_svg_"):
        return Figure(subject._repr_svg_, state, trees)
    if isinstance(presenter := getattr(subject, "_presenter", None), Presenter):
        return Figure(presenter.picture, state, trees)
    raise TypeError(
        "export takes a state, a match, a search, its steps, a comparison, an exercise or a "
        f"widget, not {reprlib.repr(subject)}."
    )
