"""Each player's result, and the tables that show them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Cells = list[list[str]]


class Standing(NamedTuple):
    """A line of the table. The true rating lies from `low` to `high`, with 95% confidence."""

    name: str
    elo: int
    low: int
    high: int
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int


class Score(NamedTuple):
    """A player's place by points. Players that nothing separates share a rank."""

    rank: int
    name: str
    points: float
    buchholz: float  # the Swiss tie-break: the sum of its opponents' points
    record: tuple[int, int, int, int, int]  # as the last five fields of a Standing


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
    rows = [["Player", "Rank", "Points", "Tie-break", "W-D-L", "Elo", "95% interval"]]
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
