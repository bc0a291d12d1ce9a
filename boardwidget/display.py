"""How a plain object displays as a widget, without importing one."""

from pkgutil import resolve_name
from typing import Any, ClassVar


class Displayed:
    """Shows itself as `_widget(self)`. The class is named as "module:Class", and loads on use."""

    __slots__ = ()
    _widget: ClassVar[str]

    def _display_(self) -> Any:  # marimo's name
        return resolve_name(self._widget)(self)

    def _ipython_display_(self) -> None:
        self._display_()._ipython_display_()
