"""A tournament as a table and a plot. Equal results give equal output, to the byte."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING

from ...rules.picture import INK, PAPER, SIDE_COLORS
from ...rules.svg import Svg

if TYPE_CHECKING:
    from .result import Standing

__all__ = ["Svg", "cells", "html", "plot", "text"]

Cells = list[list[str]]
_WIDTH, _ROW, _LONGEST_LABEL = 520, 28, 18


def cells(standings: Sequence[Standing], points: Mapping[str, Mapping[str, float]]) -> Cells:
    """The cross table: a header, then a row for each player."""
    names = [standing.name for standing in standings]
    table = [["Player", "Elo", "95% interval", "Score", "W-D-L", *(f"v {each}" for each in names)]]
    for each in standings:
        name = each.name
        table.append(
            [
                name,
                f"{each.elo:+}",
                f"{each.low:+} to {each.high:+}",
                f"{(each.wins + each.draws / 2) / each.games:.0%}" if each.games else "",
                f"{each.wins}-{each.draws}-{each.losses}",
                *(
                    "" if other == name else f"{points[name][other]:g} : {points[other][name]:g}"
                    for other in names
                ),
            ]
        )
    return table


def text(table: Cells) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
        for name, *rest in table
    )


def html(headline: str, table: Cells, picture: Svg, notes: Sequence[str]) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in table[0])
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        + "".join(f"<td>{cell}</td>" for cell in rest)
        + "</tr>"
        for name, *rest in table[1:]
    )
    # The two classes keep MathJax from reading a name with dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        '<div style="overflow-x:auto" tabindex="0">'
        '<table style="margin:0 0 8px;white-space:nowrap;table-layout:auto">'
        f'<caption style="text-align:start;font-weight:bold;padding:4px 0">{escape(headline)}'
        f"</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        + picture.img("Each player's Elo rating, with its 95% interval")
        + "".join(f"<p>{escape(note)}</p>" for note in notes)
        + "</div>"
    )


def plot(standings: Sequence[Standing]) -> Svg:
    """A dot for each rating, on a bar for its interval."""
    least, most = min(each.low for each in standings), max(each.high for each in standings)
    step = next((each for each in (10, 25, 50, 100, 200, 500) if most - least <= 6 * each), 1000)
    ticks = range(least // step * step, most + step + 1 - most % step, step)
    labels = [_shortened(each.name) for each in standings]
    left, bottom = 24 + 8 * max(map(len, labels)), 16 + _ROW * len(standings)

    def x(elo: int) -> int:
        return round(left + (elo - ticks[0]) / (ticks[-1] - ticks[0]) * (_WIDTH - left - 28))

    parts = [
        f'<path d="M{x(tick)} 10V{bottom}" stroke="{"#e2d9c3" if tick else "#a99a78"}"/>'
        f'<text x="{x(tick)}" y="{bottom + 14}" font-size="11">{tick}</text>'
        for tick in ticks
    ]
    for row, (each, label) in enumerate(zip(standings, labels, strict=True)):
        y, color = 30 + _ROW * row, SIDE_COLORS[1]
        parts.append(
            f'<text x="{left - 12}" y="{y + 4}" text-anchor="end">{escape(label)}</text>'
            f'<path d="M{x(each.low)} {y}H{x(each.high)}" stroke="{color}" stroke-width="6" '
            f'stroke-linecap="round" opacity=".35"/>'
            f'<circle cx="{x(each.elo)}" cy="{y}" r="5" fill="{color}"/>'
            f'<text x="{x(each.elo)}" y="{y - 8}" font-size="10">{each.elo:+}</text>'
        )
    height = bottom + 40
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
        f'viewBox="0 0 {_WIDTH} {height}" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle" fill="{INK}"><rect width="{_WIDTH}" height="{height}" rx="8" '
        f'fill="{PAPER}"/>{"".join(parts)}<text x="{(left + _WIDTH - 28) // 2}" y="{height - 9}">'
        "Elo, with 95% intervals</text></svg>"
    )


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"
