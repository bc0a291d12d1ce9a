"""The contract with ipywidgets, anywidget and traitlets, whose private parts one module uses."""

import re
from contextlib import closing
from pathlib import Path

import ipywidgets
import traitlets

from boardwidget.widgets import compat


class Counter(compat.BaseWidget):
    count = traitlets.Int()

    def __init__(self):
        self.heard = []
        super().__init__("counter", "export default {}", "p {}")

    @traitlets.observe("count")
    def _decorated(self, change):
        self.heard.append(("decorated", change.new))


def test_the_page_is_sent_the_script_and_the_style():
    with closing(Counter()) as widget:
        state = widget.get_state()
        assert (state["_esm"], state["_css"]) == ("export default {}", "p {}")
        assert type(widget) is Counter
        assert compat.reference(widget) == f"anywidget:{widget.comm.comm_id}"


def test_notifications_are_those_that_traitlets_would_make():
    with closing(Counter()) as widget:
        widget.observe(lambda change: widget.heard.append(("own", change.new)), "count")
        widget.observe(lambda change: widget.heard.append(("any", change.new)))
        widget.count = 1
        usual, widget.heard = widget.heard, []
        for call in compat.notifications(widget, "count", 0, 1):
            call()
        assert widget.heard == usual and len(usual) == 3


def test_an_update_is_the_one_that_ipywidgets_would_send():
    with closing(Counter()) as widget:
        sent = []
        widget._send = lambda message, buffers=None: sent.append(message)
        widget.send_state("_css")
        ipywidgets.Widget.send_state(widget, "_css")
        assert sent[0] == sent[1]


def test_closing_leaves_no_widget_behind():
    registry = ipywidgets.widgets.widget._instances
    before = set(registry)
    Counter().close()
    assert set(registry) == before


def test_showing_publishes_the_widgets_view(monkeypatch):
    shown = []
    monkeypatch.setattr(compat, "publish_display_data", lambda data, *_: shown.append(data))
    with closing(Counter()) as widget:
        compat.show(widget)
        assert shown[0]["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id


def test_no_other_module_uses_their_private_parts():
    private = re.compile(
        r"\b(_trait_\w+|_notify_\w+|_esm|_anywidget_id|_instances|_property_lock)\b"
    )
    sources = Path(compat.__file__).parents[1].rglob("*.py")
    users = [path.name for path in sources if private.search(path.read_text(encoding="utf-8"))]
    assert users == ["compat.py"]
