"""How a plain object displays as a widget, without importing one."""

from pkgutil import resolve_name
from typing import Any, ClassVar


class Displayed:
    """Shows itself through `_presenter(self)`, named as "module:Class" and loaded on use."""

    __slots__ = ()
    _presenter: ClassVar[str]

    def _display_(self) -> Any:  # marimo's name
        return resolve_name("boardwidget.widgets.base:Widget")(resolve_name(self._presenter)(self))

    def _ipython_display_(self) -> None:
        self._display_()._ipython_display_()
