"""Widgets inside a widget. The other end is js/ui/panels.ts."""

import threading
from typing import Any

import traitlets

from .base import Widget
from .compat import reference


class PanelHost(Widget):
    """Shows other widgets by name. Each brings its own bundle, so the host stays small."""

    _panels = traitlets.Dict().tag(
        sync=True,
        to_json=lambda panels, _: {name: reference(panel) for name, panel in panels.items()},
    )

    def __init__(self, **traits: Any) -> None:
        self._panels_lock = threading.RLock()
        super().__init__(**traits)

    def close(self) -> None:
        for name in self._panels:
            self._set_panel(name, None)
        super().close()

    def _set_panel(self, name: str, panel: Widget | None) -> None:
        """Show `panel`, or nothing, under that name. The one that was there is closed."""
        with self._panels_lock:
            panels = dict(self._panels)
            earlier = panels.pop(name, None)
            self._panels = panels | ({name: panel} if panel else {})
        if earlier:
            earlier.close()
