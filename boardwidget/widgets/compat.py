"""All that leans on the private parts, or the quirks, of ipywidgets, anywidget and traitlets.

tests/widgets/test_compat.py holds them to it.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import anywidget
import traitlets
from IPython.display import publish_display_data
from ipywidgets import Layout

T = TypeVar("T")

if TYPE_CHECKING:
    Trait = traitlets.TraitType[T, T]
else:

    class Trait(traitlets.TraitType, Generic[T]):
        """Colab has traitlets 5.7, whose TraitType takes no type arguments."""


class BaseWidget(anywidget.AnyWidget):
    """An anywidget that leaves nothing behind when it is closed."""

    # Strings, since a Path would keep the widget alive after close().
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    _anywidget_id = traitlets.Unicode().tag(sync=True)

    _own_layout: Layout | None = None

    def __init__(self, name: str, script: str, style: str, **traits: Any) -> None:
        super().__init__(_esm=script, _css=style, _anywidget_id=name, **traits)
        if not isinstance(traits.get("layout"), Layout):
            self._own_layout = self.layout

    def add_traits(self, **traits: Any) -> None:
        """anywidget adds its id this way, which would make a new class for every widget."""
        if new := {name: trait for name, trait in traits.items() if not self.has_trait(name)}:
            super().add_traits(**new)

    def send_state(self, key: Any = None) -> None:
        """Without ipywidgets' search for binary buffers, which costs as much as making a view."""
        if self._property_lock or self.comm is None:
            super().send_state(key)
        elif state := self.get_state(key):
            self._send({"method": "update", "state": state, "buffer_paths": []})

    def close(self) -> None:
        if self._own_layout:  # a widget too, which ipywidgets would keep for ever
            self._own_layout.close()
        super().close()

    def __del__(self) -> None:
        """Do nothing: the collector can interrupt a thread that holds a lock which `close` takes.

        ipywidgets keeps every open widget alive, so there is nothing left to close.
        """


def refuse_widgets_from_the_page() -> None:
    """ipywidgets lets a page make any registered widget in the kernel, with any state."""
    from comm import get_comm_manager  # which Colab lacks

    get_comm_manager().targets.pop("jupyter.widget", None)


def show(widget: BaseWidget) -> None:
    """Display the widget itself, even if it has an `_ipython_display_`."""
    publish_display_data(*widget._repr_mimebundle_() or ())


def reference(widget: BaseWidget) -> str:
    """What a page passes to `host.getWidget`, to show this widget inside another."""
    return f"anywidget:{widget.model_id}"


def notifications(widget: BaseWidget, name: str, old: Any, new: Any) -> list[Callable[[], None]]:
    """A call for each observer of a change. traitlets itself stops at the first that raises."""
    change = traitlets.Bunch(name=name, old=old, new=new, owner=widget, type="change")
    notifiers: Any = widget._trait_notifiers
    return [
        partial(getattr(widget, each.name) if _is_decorated(each) else each, change)
        for trait in (name, traitlets.All)
        for kind in ("change", traitlets.All)
        for each in notifiers.get(trait, {}).get(kind, ())
    ]


def _is_decorated(observer: object) -> bool:
    return isinstance(observer, traitlets.ObserveHandler)
