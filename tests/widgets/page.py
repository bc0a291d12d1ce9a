"""Talking to a screen as its page does."""

import json
import time


def ask(screen, kind, **arguments):
    """Send a request to a presenter, or to a widget's, and return the reply, if any."""
    presenter = getattr(screen, "_presenter", screen)
    reply = presenter.answer({"id": "1", "type": kind, "args": arguments})
    return json.loads(json.dumps(reply, allow_nan=False))


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result
