"""Threads for compiled code, which sees no clock and no interrupt, so another must watch it."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

POLL = 0.005  # seconds between looks at whether a search has been cancelled
INLINE_NODES = 30_000  # so short a search needs no thread: it ends before anyone could stop it

Result = TypeVar("Result")


def in_background(name: str, function: Callable[[], Result]) -> Future[Result]:
    """Call `function` on a thread that, unlike an executor's, never delays the program's exit."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, name=f"boardwidget-{name}", daemon=True).start()
    return future
