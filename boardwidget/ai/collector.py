"""Keeps Python's cycle collector out of a search's way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 1_000_000  # new objects between collections, so that a user's garbage is still bounded


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """A growing tree provokes full collections, which find nothing and overrun the clock."""
    usual = gc.get_threshold()
    if ours := 0 < usual[0] < PATIENCE:  # else another search, or the user, is in charge of it
        gc.set_threshold(PATIENCE)
    try:
        yield
    finally:
        if ours:
            gc.set_threshold(*usual)
