"""A tournament as a table. Equal results give equal output, to the byte."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...draw import table
from ...draw.svg import Svg, escape
from .standing import Score, Standing

Cells = list[list[str]]


def cells(standings: Sequence[Standing], points: Mapping[str, Mapping[str, float]]) -> Cells:
    """The cross table: a header, then a row for each player, with a column for each of `points`."""
    names = list(points)
    rows = [["Player", "Elo", "95% interval", "Score", "W-D-L", *(f"v {each}" for each in names)]]
    for each in standings:
        name = each.name
        rows.append(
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
    return rows


def swiss_cells(standings: Sequence[Standing], scores: Sequence[Score]) -> Cells:
    rows = [["Player", "Rank", "Points", "Tie-break", "W-D-L", "Elo", "Rough interval"]]
    for each, score in zip(standings, scores, strict=True):
        rows.append(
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
    return rows


def html(headline: str, cells: Cells, picture: Svg, notes: Sequence[str]) -> str:
    return table.output(
        table.html(headline, cells),
        picture.img("Elo ratings, each with its interval"),
        *(f"<p>{escape(note)}</p>" for note in notes),
    )
