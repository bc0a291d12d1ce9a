"""What every widget shares: one view out, checked requests in, and a still picture."""

from collections.abc import Mapping
from contextvars import ContextVar, copy_context
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar

import traitlets
from IPython.display import DisplayHandle

from ..draw.svg import Svg
from .compat import BaseWidget, show
from .messages import PREFIX, accepts, request
from .throttle import Rate, Throttle

_answering = ContextVar("answering", default=False)


@cache
def asset(name: str) -> str:
    """A file that js/ was bundled into."""
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


class Widget(BaseWidget):
    """A subclass names its `_bundle`, gives `_render` and `_still`, and calls `_refresh`.

    Call `super().__init__()` once `_render` can run. Any thread may call `_refresh`.
    """

    _bundle: ClassVar[str]
    _still_caption: ClassVar[str] = ""  # HTML, under the picture

    _view = traitlets.Dict().tag(sync=True)

    _picture: DisplayHandle | None = None
    _ready = False

    def __init__(self, **traits: Any) -> None:
        script, style = asset(f"{self._bundle}.js"), asset(f"{self._bundle}.css")
        name = f"boardwidget.{self._bundle}"
        super().__init__(name, script, style, _view=self._render(), **traits)
        # Requests run in the context of the cell: marimo refuses a widget that no cell owns.
        self._origin = copy_context()
        self._origin.run(_answering.set, True)
        self._last_still = ""
        self._send_view = Throttle(self._publish, Rate(per_second=40, burst=40))
        self._send_still = Throttle(self._repaint, Rate(per_second=2, burst=2))
        self.on_msg(Widget._receive)
        self._ready = True

    def _render(self) -> Mapping[str, object]:
        """All that the page needs, as a TypedDict: the page's types are generated from it."""
        raise NotImplementedError

    def _still(self) -> str | None:
        """An SVG picture to stand in for the widget where there is no kernel."""
        return None

    def _refresh(self) -> None:
        if self._ready:
            self._send_view()
            if self._picture:
                # After a click the picture can wait, so that the board's reply does not.
                self._send_still(defer=_answering.get())

    def _publish(self) -> None:
        try:
            self._view = dict(self._render())
        except KeyboardInterrupt:  # it may have come between the trait and its message
            self.send_state("_view")
            raise

    def _repaint(self) -> None:
        if self._picture and (svg := self._still()) and svg != self._last_still:
            self._last_still = svg
            self._picture.update(self._as_output(svg), raw=True)

    def _as_output(self, svg: str) -> dict[str, str]:
        return {"text/html": Svg(svg).img(repr(self), "bw-still") + self._still_caption}

    def _ipython_display_(self) -> None:
        """Show the widget, then its picture, which the style sheet hides while the widget lives."""
        if self.comm is None:
            print(f"{self!r} is closed.")
            return
        show(self)
        if svg := self._still():
            self._picture, self._last_still = self._picture or DisplayHandle(), svg
            self._picture.display(self._as_output(svg), raw=True)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def close(self) -> None:
        self._send_view.close()
        self._send_still.close()
        super().close()

    def set_state(self, sync_data: object) -> None:
        """The page may ask for things, but it may not write traits."""

    def _receive(self, message: object, buffers: object) -> None:
        if not (isinstance(message, dict) and isinstance(message.get("id"), str)):
            return
        handler: Any = getattr(self, f"{PREFIX}{message.get('type')}", None)
        if not accepts(handler, arguments := message.get("args", {})):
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
