"""Talking to a widget as its page does."""

import json
import time


def ask(widget, kind, **arguments):
    """Send a request, and return the reply, if any."""
    replies = []
    widget.send = replies.append
    widget._handle_custom_msg({"id": "1", "type": kind, "args": arguments}, [])
    return json.loads(json.dumps(replies[0], allow_nan=False)) if replies else None


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result
