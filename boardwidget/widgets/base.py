"""What every widget shares: one snapshot out, checked requests in, and a still picture."""

from collections.abc import Callable
from contextvars import ContextVar, copy_context
from functools import cache
from importlib.resources import files
from inspect import signature
from typing import Any, ClassVar, TypeVar, get_type_hints

import anywidget
import traitlets
from IPython.display import DisplayHandle, publish_display_data
from ipywidgets import Layout

from ..draw.svg import Svg
from .throttle import Throttle

Json = dict[str, Any]
_Handler = TypeVar("_Handler", bound=Callable[..., object])
_answering = ContextVar("answering", default=False)


def request(handler: _Handler) -> _Handler:
    """Let the page call `_on_name(...)` as `link.ask("name", {...})`.

    Arguments are checked against the annotations, which must be plain types or unions of them.
    What the handler returns is the reply, and what it raises is shown in the widget.
    """
    handler.is_request = True  # type: ignore[attr-defined]
    return handler


@cache
def asset(name: str) -> str:
    """A file that js/ was bundled into."""
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


def reference(widget: anywidget.AnyWidget) -> str:
    """What a page passes to `host.getWidget`, to show this widget inside another."""
    return f"anywidget:{widget.model_id}"


class Widget(anywidget.AnyWidget):
    """A subclass names its `_bundle`, gives `_render` and `_still`, and calls `_refresh`.

    Call `super().__init__()` once `_render` can run. Any thread may call `_refresh`.
    """

    _bundle: ClassVar[str]

    # Strings, since a Path would keep the widget alive after close().
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)
    _anywidget_id = traitlets.Unicode().tag(sync=True)

    _picture: DisplayHandle | None = None

    def __init__(self, **traits: Any) -> None:
        code = {"_esm": asset(f"{self._bundle}.js"), "_css": asset(f"{self._bundle}.css")}
        name = f"boardwidget.{self._bundle}"
        super().__init__(**code, _anywidget_id=name, _view=self._render(), **traits)
        self._own_layout = None if isinstance(traits.get("layout"), Layout) else self.layout
        # Requests run in the context of the cell: marimo refuses a widget that no cell owns.
        self._origin = copy_context()
        self._origin.run(_answering.set, True)
        self._last_still = ""
        self._send_view = Throttle(self._publish, per_second=40, burst=40)
        self._send_still = Throttle(self._repaint, per_second=2, burst=2)
        self.on_msg(Widget._receive)

    def add_traits(self, **traits: Any) -> None:
        """anywidget adds its id this way, which would make a new class for every widget."""
        if new := {name: trait for name, trait in traits.items() if not self.has_trait(name)}:
            super().add_traits(**new)

    def _render(self) -> Json:
        """All that the page needs to draw the widget."""
        raise NotImplementedError

    def _still(self) -> str | None:
        """An SVG picture to stand in for the widget where there is no kernel."""
        return None

    def _refresh(self) -> None:
        if hasattr(self, "_send_still"):
            self._send_view()
            if self._picture:
                # After a click the picture can wait, so that the board's reply does not.
                self._send_still(defer=_answering.get())

    def _publish(self) -> None:
        self._view = self._render()

    def _repaint(self) -> None:
        if self._picture and (svg := self._still()) and svg != self._last_still:
            self._last_still = svg
            self._picture.update(self._as_output(svg), raw=True)

    def _as_output(self, svg: str) -> Json:
        return {"text/html": Svg(svg).img(repr(self), "bw-still")}

    def _ipython_display_(self) -> None:
        """Show the widget, then its picture, which the style sheet hides while the widget lives."""
        if self.comm is None:
            print(f"{self!r} is closed.")
            return
        publish_display_data(*self._repr_mimebundle_() or ())
        if svg := self._still():
            self._picture, self._last_still = self._picture or DisplayHandle(), svg
            self._picture.display(self._as_output(svg), raw=True)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def close(self) -> None:
        if hasattr(self, "_send_still"):
            self._send_view.close()
            self._send_still.close()
            if self._own_layout:  # a widget too, which ipywidgets would keep for ever
                self._own_layout.close()
        super().close()

    def __del__(self) -> None:
        """Do nothing: the collector can interrupt a thread that holds a lock which `close` takes.

        ipywidgets keeps every open widget alive, so there is nothing left to close.
        """

    def set_state(self, sync_data: Json) -> None:
        """The page may ask for things, but it may not write traits."""

    def _receive(self, message: object, buffers: object) -> None:
        if not (isinstance(message, dict) and isinstance(message.get("id"), str)):
            return
        handler = getattr(self, f"_on_{message.get('type')}", None)
        arguments = message.get("args", {})
        if not (handler and hasattr(handler, "is_request") and _fits(handler, arguments)):
            return
        try:
            reply = {"result": self._origin.copy().run(handler, **arguments)}
        except Exception as error:  # no cell would show it
            expected = isinstance(error, ValueError | OSError)
            reply = {"error": str(error) if expected else f"{type(error).__name__}: {error}"}
        self.send({"id": message["id"], **reply})

    @request
    def _on_poll(self) -> None:
        """Some hosts deliver what a thread sent only when the page says something."""
        self.send_state("_view")


_hints = cache(get_type_hints)


def _fits(handler: Any, arguments: Any) -> bool:
    try:
        signature(handler).bind(**arguments)
    except TypeError:
        return False
    hints = _hints(handler.__func__)
    return all(isinstance(value, hints[name]) for name, value in arguments.items())
