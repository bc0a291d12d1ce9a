"""How the plain objects of the lower layers display, so that none of them imports a widget."""

from collections.abc import Callable
from typing import Any

from ..ai.search import Search
from ..ai.views.compare import Comparison
from .base import Widget


def display_as(kind: Any, widget: Callable[[Any], Widget]) -> None:
    """Have instances of `kind` display as that widget, in IPython and in marimo."""
    kind._ipython_display_ = lambda self: widget(self)._ipython_display_()
    kind._display_ = lambda self: widget(self)


def _inspector(source: Search | Comparison) -> Widget:
    from .inspector import Inspector

    return Inspector(source)


display_as(Search, _inspector)
display_as(Comparison, _inspector)
