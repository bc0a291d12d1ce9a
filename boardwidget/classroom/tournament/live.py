"""Standings that follow the games: under a cell, in a terminal, or in a web page."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from os import PathLike
from time import monotonic

from ...draw.text import printable
from ...record import file
from . import scoreboard
from .result import Tournament

Show = Callable[[Tournament], None]
_INTERVAL = 0.5  # seconds between updates, at least
_MAX_SHARE = 0.05  # of the time may go on updates


@contextmanager
def live_standings(
    result: Callable[[], Tournament], progress: bool, page: str | PathLike[str] | None
) -> Iterator[Callable[[], None]]:
    """Yields a function to call whenever there may be news."""
    with ExitStack() as stack:
        views = [] if page is None else [stack.enter_context(_in_page(page, result))]
        if progress:
            kernel = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
            view = _in_terminal if sys.stderr and sys.stderr.isatty() else _in_log
            views.append(stack.enter_context(_in_cell() if hasattr(kernel, "kernel") else view()))
        due, shown = 0.0, None

        def update() -> None:
            nonlocal due, shown
            if views and (started := monotonic()) >= due:
                now = result()
                if shown != (news := (len(now.matches), now.names, now.byes)):
                    for show in views:
                        show(now)
                due, shown = started + max(_INTERVAL, (monotonic() - started) / _MAX_SHARE), news

        update()
        yield update


@contextmanager
def _in_page(path: str | PathLike[str], result: Callable[[], Tournament]) -> Iterator[Show]:
    def show(now: Tournament) -> None:
        with suppress(OSError):  # Windows refuses while a browser reads; the next update mends it
            file.write(path, scoreboard.page(now, running=True))

    file.write(path, scoreboard.page(result(), running=True))
    try:
        yield show
    finally:
        file.write(path, scoreboard.page(result(), running=False))


@contextmanager
def _in_cell() -> Iterator[Show]:
    from IPython.display import display

    def show(now: Tournament) -> None:
        handle.update({"text/html": scoreboard.html(now, scoreboard.progress(now))}, raw=True)

    handle = display({"text/plain": ""}, raw=True, display_id=True)
    try:
        yield show
    finally:
        handle.update({"text/plain": ""}, raw=True)  # the result takes its place


@contextmanager
def _in_terminal() -> Iterator[Show]:
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    def show(now: Tournament) -> None:
        text = printable(scoreboard.text(now, console.height - 1))
        live.update(Text(text, no_wrap=True, overflow="crop"), refresh=True)

    console = Console(stderr=True)
    with Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
        yield show


@contextmanager
def _in_log() -> Iterator[Show]:
    """A line for each tenth of the games."""
    tenths = set()

    def show(now: Tournament) -> None:
        if (tenth := 10 * len(now.matches) // max(now.planned, 1)) not in tenths:
            tenths.add(tenth)
            print(scoreboard.progress(now), file=sys.stderr)

    yield show
