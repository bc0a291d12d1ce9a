"""A presenter in a notebook: its view, its panels and its still picture, over anywidget."""

import threading
import zlib
from base64 import b64encode
from contextvars import copy_context
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar, Generic, TypeVar
from weakref import WeakSet

import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from ..draw.formats import convert
from ..draw.svg import Svg
from ..play.dispatcher import call_all
from ..play.throttle import Rate, Throttle
from ..presenters.base import Presenter
from .compat import BaseWidget, notifications, reference, show
from .traits import Forwarded

P = TypeVar("P", bound=Presenter)

# Jupyter Server drops a kernel's messages past 1,000 a second, which would leave a stale picture.
KERNEL_RATE = Rate(per_second=300, burst=300)

# Every widget carries its script, and Jupyter compresses no message, so a long one goes deflated.
# Only `render` waits for it: anywidget drops every update of a widget that takes 2 s to load.
_LONGEST_PLAIN_SCRIPT = 32_000
_INFLATE = """const bytes = Uint8Array.from(atob("%s"), (each) => each.charCodeAt(0));
const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
const loading = new Response(stream).text().then((text) => {
  const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
});
export default { async render(props) {
  const { render } = (await loading).default;
  if (!props.signal.aborted) return render(props);
} };"""

_repaints: WeakSet[Throttle] = WeakSet()  # of the widgets that have a still picture


@cache
def asset(name: str) -> str:
    """A file that js/ was bundled into."""
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


@cache
def _script(bundle: str) -> str:
    script = asset(f"{bundle}.js")
    if len(script) <= _LONGEST_PLAIN_SCRIPT:
        return script
    return _INFLATE % b64encode(zlib.compress(script.encode(), 9)).decode()


def _finish_pictures(cell_result: object) -> None:
    """Bring every picture up to date as a cell ends, since nbconvert waits no longer."""
    for repaint in [*_repaints]:
        repaint.flush()


class Widget(BaseWidget, Generic[P]):
    """Shows any presenter. A subclass adds only what a cell can do with its screen."""

    _picture_caption: ClassVar[str] = ""  # HTML

    _view = traitlets.Dict().tag(sync=True)
    # Each panel is a widget with its own bundle, so that a plain board stays small.
    _panels = traitlets.Dict().tag(
        sync=True,
        to_json=lambda panels, _: {name: reference(panel) for name, panel in panels.items()},
    )

    def __init__(self, presenter: P, **traits: Any) -> None:
        self._presenter, bundle = presenter, presenter.bundle
        self._picture: DisplayHandle | None = None
        self._last_picture = ""
        self._panels_lock = threading.RLock()
        self._send_view = Throttle(self._publish, Rate(per_second=40, burst=40), KERNEL_RATE)
        self._send_picture = Throttle(self._repaint, Rate(per_second=2, burst=2), KERNEL_RATE)
        # Panels are made in the context of the cell: marimo refuses a widget that no cell owns.
        self._cell_context = copy_context()
        script, style, view = _script(bundle), asset(f"{bundle}.css"), presenter.published()
        super().__init__(f"boardwidget.{bundle}", script, style, _view=view, **traits)
        forwarded = [name for name, trait in self.traits().items() if isinstance(trait, Forwarded)]
        self._announced = {name: getattr(self, name) for name in forwarded}
        self.on_msg(Widget._receive)
        presenter.subscribe(self._refresh)
        self._refresh()  # it may have changed meanwhile

    def close(self) -> None:
        """Stop whatever runs in the background, and remove the widget from the page."""
        self._presenter.close()

    def set_state(self, sync_data: object) -> None:
        """The page may ask for things, but it may not write traits."""

    def __repr__(self) -> str:
        return repr(self._presenter)

    def _refresh(self) -> None:
        if self._presenter.closed:
            self._detach()
            return
        self._send_view()
        self._show_panels()
        if self._picture:
            # It is drawn on a thread of its own, since a click waits for the table's listeners.
            self._send_picture(defer=True)
        for name, old in self._announced.items():
            if (new := getattr(self, name)) != old:
                self._announced[name] = new
                call_all(notifications(self, name, old, new))

    def _show_panels(self) -> None:
        with self._panels_lock:
            shown = {panel._presenter: panel for panel in self._panels.values()}
            wanted = self._presenter.panels if self.comm else {}
            self._panels = {
                name: shown.pop(each, None) or self._cell_context.copy().run(Widget, each)
                for name, each in wanted.items()
            }
        for panel in shown.values():
            panel._detach()

    def _detach(self) -> None:
        """Leave the page, and leave the presenter as it is."""
        self._presenter.unsubscribe(self._refresh)
        self._send_view.close()
        self._send_picture.close()
        super().close()
        self._show_panels()

    def _publish(self) -> None:
        try:
            self._view = self._presenter.published()
        except KeyboardInterrupt:  # it may have come between the trait and its message
            self.send_state("_view")
            raise

    def _repaint(self) -> None:
        if self._picture and (svg := self._presenter.picture()) and svg != self._last_picture:
            self._last_picture = svg
            self._picture.update(self._as_output(svg), raw=True)

    def _as_output(self, svg: str) -> dict[str, str]:
        output = {"text/html": Svg(svg).img(repr(self), "bw-still") + self._picture_caption}
        # LaTeX cannot show HTML. nbval ignores a PNG, so a tutorial passes with or without one.
        if convert.installed():
            output["image/png"] = b64encode(convert.compact_png(svg)).decode()
        return output

    def _ipython_display_(self) -> None:
        """Show the widget, then its picture, which the style sheet hides while the widget lives."""
        if self.comm is None:
            print(f"{self!r} is closed.")
            return
        show(self)
        if svg := self._presenter.picture(first=True):
            self._picture, self._last_picture = self._picture or DisplayHandle(), svg
            self._picture.display(self._as_output(svg), raw=True)
            if shell := get_ipython():
                _repaints.add(self._send_picture)
                shell.events.register("post_run_cell", _finish_pictures)
            if svg != self._presenter.picture():
                self._send_picture()

    def _receive(self, message: Any, buffers: object) -> None:
        context = self._cell_context.copy()
        if isinstance(message, dict) and message.get("type") == "poll":
            self.send_state("_view")
        if reply := context.run(self._presenter.answer, message):
            self.send(reply)
