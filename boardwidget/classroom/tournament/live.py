"""Standings that follow the games: under a cell, in a terminal, or in a web page."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from os import PathLike
from shutil import get_terminal_size
from time import monotonic

from ...draw.text import printable
from ...files import write_whole
from . import scoreboard
from .result import Tournament

Show = Callable[[Tournament], None]
_INTERVAL = 0.5  # seconds between updates, at least
_MAX_SHARE = 0.05  # the greatest share of the time that is spent on updates


@contextmanager
def live_standings(
    result: Callable[[], Tournament], progress: bool, page: str | PathLike[str] | None
) -> Iterator[Callable[[], None]]:
    """Yields a function to call whenever the standings may have changed."""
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
        with suppress(
            OSError
        ):  # Windows refuses while a browser reads; the next update tries again
            write_whole(path, scoreboard.page(now, running=True))

    write_whole(path, scoreboard.page(result(), running=True))
    try:
        yield show
    finally:
        write_whole(path, scoreboard.page(result(), running=False))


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
    """Draws the table over the last one, and erases it at the end."""
    if sys.platform == "win32":
        import colorama  # tqdm brings it

        colorama.just_fix_windows_console()
    drawn = 0  # lines

    def draw(text: str) -> None:
        nonlocal drawn
        # Go up and erase, then write with wrapping off, so that a long name stays on its line.
        erase = f"\x1b[{drawn}A\r\x1b[J" if drawn else ""
        print(f"{erase}\x1b[?7l{text}\x1b[?7h", end="", file=sys.stderr, flush=True)
        drawn = text.count("\n")

    try:
        yield lambda now: draw(
            printable(scoreboard.text(now, get_terminal_size().lines - 1)) + "\n"
        )
    finally:
        draw("")


@contextmanager
def _in_log() -> Iterator[Show]:
    """A line for each tenth of the games."""
    tenths = set()

    def show(now: Tournament) -> None:
        if (tenth := 10 * len(now.matches) // max(now.planned, 1)) not in tenths:
            tenths.add(tenth)
            print(scoreboard.progress(now), file=sys.stderr)

    yield show
