"""What came of a tournament."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from ...draw.ratings import Rating, plot
from ...draw.svg import Svg
from ...record import Match
from ...rules import Game
from . import elo, tables
from .bout import Bout
from .standing import Standing


@dataclass(frozen=True, repr=False)
class Tournament:
    """The finished games, and what they say. It displays as a cross table and a plot."""

    game: Game
    names: tuple[str, ...]
    _bouts: tuple[Bout, ...]
    planned: int

    @property
    def matches(self) -> tuple[Match, ...]:
        """Every finished game, in the order of `rows`. A board replays one."""
        return tuple(bout.match for bout in self._bouts)

    @property
    def interrupted(self) -> bool:
        return len(self._bouts) < self.planned

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """The players, best first."""
        found = []
        for name, rating in zip(self.names, self._ratings(), strict=True):
            bouts = [bout for bout in self._bouts if name in bout.names]
            points = Counter(bout.points(name) for bout in bouts)
            forfeits = sum(1 for bout in bouts if bout.fault and not bout.points(name))
            record = len(bouts), points[1], points[0.5], points[0], forfeits
            found.append(Standing(name, *rating, *record))
        return tuple(sorted(found, key=lambda standing: -standing.elo))

    @cached_property
    def cross_table(self) -> dict[str, dict[str, float]]:
        """The points that each player took from each other one: `cross_table[taker][giver]`."""
        order = [standing.name for standing in self.standings]
        table = {one: {other: 0.0 for other in order if other != one} for one in order}
        for bout in self._bouts:
            for one, other in (bout.names, bout.names[::-1]):
                table[one][other] += bout.points(one)
        return table

    def score(self, name: str, against: str | None = None) -> float:
        """The share of the points that `name` took, from 0 to 1: in all, or from one opponent."""
        for each in (name, against):
            if each is not None and each not in self.names:
                known = ", ".join(map(repr, self.names))
                raise ValueError(f"{each!r} did not play. The players are {known}.")
        table = self.cross_table
        others = [other for other in table[name] if against in (None, other)]
        won = sum(table[name][other] for other in others)
        played = won + sum(table[other][name] for other in others)
        if not played:
            raise ValueError(f"{name!r} has finished no such game.")
        return won / played

    def rows(self) -> list[dict[str, Any]]:
        """One row a game, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        rows = []
        for bout in self._bouts:
            (first, second), match = bout.names, bout.match
            points = bout.points(first)
            rows.append(
                {
                    "opening": bout.opening,
                    "first": first,
                    "second": second,
                    "winner": {1: first, 0.5: None, 0: second}[points],
                    "score": points,
                    "reason": match.outcome and match.outcome.reason,
                    "plies": len(match.moves),
                    "moves": match.text,
                    "fault": bout.fault,
                }
            )
        return rows

    def plot(self) -> Svg:
        """The ratings and their intervals, as SVG text that displays as a picture."""
        return plot([Rating(*each[:4]) for each in self.standings])

    def _ratings(self) -> list[elo.Rating]:
        index = {name: at for at, name in enumerate(self.names)}
        openings: dict[tuple[int, int, int], list[float]] = defaultdict(list)
        for bout in self._bouts:
            one, other = sorted(index[name] for name in bout.names)
            openings[one, other, bout.opening].append(bout.points(self.names[one]))
        tallies: dict[tuple[int, int], list[tuple[float, float]]]
        tallies = {pair: [] for pair in combinations(index.values(), 2)}
        for (one, other, _), points in openings.items():
            tallies[one, other].append((sum(points), len(points) - sum(points)))
        return elo.ratings(len(self.names), tallies)

    def _headline(self) -> str:
        count = f"{len(self._bouts):,} game{'s' * (len(self._bouts) != 1)}"
        if self.interrupted:
            count = f"interrupted after {count} of {self.planned:,}"
        return f"{self.game.title}, {count}"

    def _forfeits(self) -> list[str]:
        """A line for each player that forfeited, with its first fault."""
        lines = []
        for name, *_, count in self.standings:
            for at, bout in enumerate(self._bouts if count else ()):
                if bout.fault and name in bout.names and not bout.points(name):
                    games = f"{count} game{'s' * (count > 1)}"
                    lines.append(f"{name} forfeited {games}. In matches[{at}] it {bout.fault}")
                    break
        return lines

    def __str__(self) -> str:
        table = tables.text(tables.cells(self.standings, self.cross_table))
        return "\n".join([self._headline(), table, *self._forfeits()])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        cells = tables.cells(self.standings, self.cross_table)
        return tables.html(self._headline(), cells, self.plot(), self._forfeits())
