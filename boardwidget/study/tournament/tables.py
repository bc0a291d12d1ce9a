"""A tournament as a table. Equal results give equal output, to the byte."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...draw.svg import Svg, escape
from .standing import Score, Standing

Cells = list[list[str]]


def cells(standings: Sequence[Standing], points: Mapping[str, Mapping[str, float]]) -> Cells:
    """The cross table: a header, then a row for each player, with a column for each of `points`."""
    names = list(points)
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


def swiss_cells(standings: Sequence[Standing], scores: Sequence[Score]) -> Cells:
    table = [["Player", "Rank", "Points", "Tie-break", "W-D-L", "Elo", "95% interval"]]
    for each, score in zip(standings, scores, strict=True):
        table.append(
            [
                each.name,
                str(score.rank),
                f"{score.points:g}",
                f"{score.buchholz:g}",
                f"{each.wins}-{each.draws}-{each.losses}",
                f"{each.elo:+}",
                f"{each.low:+} to {each.high:+}",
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
        + picture.img("Elo ratings, each with its 95% interval")
        + "".join(f"<p>{escape(note)}</p>" for note in notes)
        + "</div>"
    )
