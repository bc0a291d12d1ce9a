"""Standings that follow the games: under a cell, in a terminal, or in a page for a projector."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from os import PathLike
from shutil import get_terminal_size
from time import monotonic

from ...draw import table
from ...draw.page import page
from ...draw.svg import escape
from ...draw.text import printable
from ...draw.theme import COLORS
from ...files import write_whole
from .result import Score, Tournament

Show = Callable[[Tournament, bool], None]  # takes the standings, and whether play goes on
_INTERVAL = 0.5  # seconds between updates, at least
_MAX_SHARE = 0.05  # the greatest share of the time that is spent on updates


@contextmanager
def live_standings(
    result: Callable[[], Tournament], progress: bool, path: str | PathLike[str] | None
) -> Iterator[Callable[[], None]]:
    """Yields a function to call whenever the standings may have changed."""
    views: list[Show] = []
    if progress:
        kernel = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
        view = _in_terminal if sys.stderr and sys.stderr.isatty() else _in_log
        views.append(_in_cell() if hasattr(kernel, "kernel") else view())
    if path is not None:
        write_whole(path, _page(result(), running=True))  # a bad path is refused before play
        views.append(partial(_in_page, path))
    due, shown = 0.0, None

    def update() -> None:
        nonlocal due, shown
        if views and (started := monotonic()) >= due:
            now = result()
            if shown != (news := (len(now.matches), now.names, now.byes)):
                for show in views:
                    show(now, True)
            due, shown = started + max(_INTERVAL, (monotonic() - started) / _MAX_SHARE), news

    update()
    try:
        yield update
    finally:
        for show in views:
            show(result(), False)


def _in_page(path: str | PathLike[str], now: Tournament, running: bool) -> None:
    # Windows refuses while a browser reads. During play, the next update tries again.
    with suppress(OSError) if running else nullcontext():
        write_whole(path, _page(now, running))


def _in_cell() -> Show:
    from IPython.display import display

    blank = {"text/plain": ""}  # at the end, the result takes its place
    handle = display(blank, raw=True, display_id=True)
    return lambda now, running: handle.update(
        {"text/html": _html(now, _progress(now))} if running else blank, raw=True
    )


def _in_terminal() -> Show:
    """Draws the table over the last one, and erases it at the end."""
    if sys.platform == "win32":
        import colorama  # tqdm brings it

        colorama.just_fix_windows_console()
    drawn = 0  # lines

    def show(now: Tournament, running: bool) -> None:
        nonlocal drawn
        text = printable(_text(now, get_terminal_size().lines - 1)) + "\n" if running else ""
        # Go up and erase, then write with wrapping off, so that a long name stays on its line.
        erase = f"\x1b[{drawn}A\r\x1b[J" if drawn else ""
        print(f"{erase}\x1b[?7l{text}\x1b[?7h", end="", file=sys.stderr, flush=True)
        drawn = text.count("\n")

    return show


def _in_log() -> Show:
    """A line for each tenth of the games."""
    tenths = set()

    def show(now: Tournament, running: bool) -> None:
        if running and (tenth := 10 * len(now.matches) // max(now.planned, 1)) not in tenths:
            tenths.add(tenth)
            print(_progress(now), file=sys.stderr)

    return show


def _progress(result: Tournament) -> str:
    done, rounds = len(result._games), result._rules.rounds
    games = f"{done:,} of {result.planned:,} games"
    return f"Round {result._games[-1].round} of {rounds}, {games}" if rounds and done else games


def _text(result: Tournament, lines: int) -> str:
    """The leaders, in at most `lines` lines."""
    cells = [["Player", "Rank", "Points", "W-D-L"]]
    for each in list(result._scores.values())[: max(1, lines - 2)]:
        cells.append([each.name, str(each.rank), f"{each.points:g}", each.wdl])
    return f"{result.game.title}. {_progress(result)}\n{table.text(cells)}"


def _html(result: Tournament, status: str, font_size: str = "20px") -> str:
    best = max([1, *result.points.values()])
    rows = "".join(_row(each, best, result.withdrawn) for each in result._scores.values())
    done = len(result._games) / max(result.planned, 1)
    absent = f"Could not be loaded: {', '.join(result.excluded)}." if result.excluded else ""
    notes = " ".join([*result._bye_notes(), absent])
    return table.output(
        '<div class="bw-scoreboard" '
        f'style="font:{font_size}/1.5 system-ui,sans-serif;font-variant-numeric:tabular-nums">'
        '<div style="display:flex;flex-wrap:wrap;gap:0 1em;align-items:baseline">'
        f'<b style="font-size:1.4em;flex:auto">{escape(result.game.title)}</b>'
        f"{escape(status)}</div>"
        f'<div style="height:.25em;margin:.2em 0 .6em;{_bar(done, COLORS["green"])}"></div>'
        f'<div role="list" style="columns:{_columns(result)} 15em;column-gap:1em">{rows}</div>'
        f'<div style="font-size:.7em;margin-top:.5em;opacity:.8">{escape(notes)}</div></div>'
    )


def _page(result: Tournament, running: bool) -> str:
    """A whole page, which reloads itself while the tournament runs."""
    status = _progress(result)
    if not running:
        status = f"{'Interrupted' if result.interrupted else 'Final standings'}. {status}"
    rows = math.ceil(len(result.names) / _columns(result))
    # The type is sized to fit everyone on one screen, unless that would be too small to read.
    size = f"clamp(13px,{min(5, 80 / (1.65 * rows + 4)):.1f}vh,4vw)"
    style = ":root { color-scheme: light dark } body { margin: 3vh 3vw }"
    return page(status, _html(result, status, size), style, reload_after=int(running))


def _columns(result: Tournament) -> int:
    return min(4, math.ceil(len(result.names) / 12)) or 1


def _row(score: Score, best: float, withdrawn: tuple[str, ...]) -> str:
    detail = "withdrawn" if score.name in withdrawn else score.wdl
    return (
        '<div role="listitem" style="display:flex;gap:.5em;align-items:baseline;padding:0 .4em;'
        f"margin-bottom:.15em;break-inside:avoid;white-space:nowrap;"
        f'{_bar(score.points / best, COLORS["blue"] + "55")}">'
        f'<span style="min-width:1.7em;text-align:end;opacity:.8">{score.rank}</span> '
        '<bdi style="flex:1;width:0;overflow:hidden;text-overflow:ellipsis;text-align:left">'
        f"{escape(score.name)}</bdi> "
        f'<span style="font-size:.7em;opacity:.8" title="wins, draws, losses">{detail}</span> '
        f'<b style="min-width:2.1em;text-align:end">{score.points:.1f}</b></div>'
    )


def _bar(share: float, color: str) -> str:
    return f"border-radius:.2em;background:linear-gradient(90deg,{color} {share:.1%},#8882 0)"
