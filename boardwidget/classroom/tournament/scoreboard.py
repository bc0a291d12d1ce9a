"""The live standings: as text, and for a projector in large type and several columns."""

from __future__ import annotations

import math

from ...draw.page import page as whole_page
from ...draw.svg import escape
from ...draw.table import text as table_text
from ...draw.theme import COLORS
from .result import Score, Tournament


def progress(result: Tournament) -> str:
    done, rounds = len(result._games), result._rules.rounds
    games = f"{done:,} of {result.planned:,} games"
    return f"Round {result._games[-1].round} of {rounds}, {games}" if rounds and done else games


def text(result: Tournament, lines: int) -> str:
    """The leaders, in at most `lines` lines."""
    table = [["Player", "Rank", "Points", "W-D-L"]]
    for each in result._scores[: max(1, lines - 2)]:
        table.append([each.name, str(each.rank), f"{each.points:g}", each.wdl])
    return f"{result.game.title}. {progress(result)}\n{table_text(table)}"


def html(result: Tournament, status: str, font_size: str = "20px") -> str:
    best = max(result._scores[0].points, 1)
    rows = "".join(_row(each, best, each.name in result.withdrawn) for each in result._scores)
    done = len(result._games) / max(result.planned, 1)
    absent = f"Could not be loaded: {', '.join(result.excluded)}." if result.excluded else ""
    notes = " ".join([*result._bye_notes(), absent])
    # The last two classes keep MathJax from reading a name with dollar signs as a formula.
    return (
        '<div class="bw-scoreboard tex2jax_ignore mathjax_ignore" '
        f'style="font:{font_size}/1.5 system-ui,sans-serif;font-variant-numeric:tabular-nums">'
        '<div style="display:flex;flex-wrap:wrap;gap:0 1em;align-items:baseline">'
        f'<b style="font-size:1.4em;flex:auto">{escape(result.game.title)}</b>'
        f"{escape(status)}</div>"
        f'<div style="height:.25em;margin:.2em 0 .6em;{_bar(done, COLORS["green"])}"></div>'
        f'<div role="list" style="columns:{_columns(result)} 15em;column-gap:1em">{rows}</div>'
        f'<div style="font-size:.7em;margin-top:.5em;opacity:.8">{escape(notes)}</div></div>'
    )


def page(result: Tournament, *, running: bool) -> str:
    """A whole page, which reloads itself while the tournament runs."""
    status = progress(result)
    if not running:
        status = f"{'Interrupted' if result.interrupted else 'Final standings'}. {status}"
    rows = math.ceil(len(result.names) / _columns(result))
    # The type is sized to fit everyone on one screen, unless that would be too small to read.
    size = f"clamp(13px,{min(5, 80 / (1.65 * rows + 4)):.1f}vh,4vw)"
    style = ":root { color-scheme: light dark } body { margin: 3vh 3vw }"
    return whole_page(status, html(result, status, size), style, reload_after=int(running))


def _columns(result: Tournament) -> int:
    return min(4, math.ceil(len(result.names) / 12))


def _row(score: Score, best: float, withdrawn: bool) -> str:
    detail = "withdrawn" if withdrawn else score.wdl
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
