"""State that a forked child must not inherit."""

import os
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def per_process(make: Callable[[], T]) -> Callable[[], T]:
    """A getter of this process's own value. A child has neither its parent's threads nor locks."""
    values: dict[int, T] = {}
    return lambda: values.get(os.getpid()) or values.setdefault(os.getpid(), make())
