"""What came of a tournament."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import Any

from ...draw.ratings import Rating, plot
from ...draw.svg import Svg
from ...draw.table import text as table_text
from ...draw.text import printable
from ...record import Match
from ...rules import Game
from ..spreadsheet import write_csv
from . import elo, tables
from .games import TournamentGame
from .schedule import Rules
from .standing import Score, Standing

MAX_CROSS_TABLE = 12  # players; a wider table fits no page
MAX_PLOTTED = 20


@dataclass(frozen=True, repr=False)
class Tournament:
    """The finished games, and what they say. It displays as a table and a plot."""

    game: Game
    names: tuple[str, ...]
    _games: tuple[TournamentGame, ...]
    planned: int
    _rules: Rules
    excluded: dict[str, str]  # the files that could not take part, and why
    withdrawn: tuple[str, ...]  # the players that kept running out of time
    byes: tuple[str, ...]

    def __hash__(self) -> int:
        return hash((self.names, self._games))

    @property
    def matches(self) -> tuple[Match, ...]:
        """Every finished game, in the order of `rows`. A board replays one."""
        return tuple(game.match for game in self._games)

    @property
    def outputs(self) -> tuple[dict[str, str], ...]:
        """For each of `matches`, what each player printed in it."""
        return tuple(dict(zip(game.names, game.output, strict=True)) for game in self._games)

    @property
    def interrupted(self) -> bool:
        return len(self._games) < self.planned

    @property
    def points(self) -> dict[str, float]:
        """1 for a win and a half for a draw. A bye counts as winning the round's games."""
        return {each.name: each.points for each in self._scores}

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """The players, best first: by rating in a round robin, and by points in a Swiss."""
        ratings = dict(zip(self.names, self._ratings(), strict=True))
        found = [Standing(each.name, *ratings[each.name], *each.record) for each in self._scores]
        if not self._rules.rounds:
            found.sort(key=lambda each: (-each.elo, self.names.index(each.name)))
        return tuple(found)

    @cached_property
    def cross_table(self) -> dict[str, dict[str, float]]:
        """The points that each player took from each other one: `cross_table[taker][giver]`."""
        order = [standing.name for standing in self.standings]
        table = {one: {other: 0.0 for other in order if other != one} for one in order}
        for game in self._games:
            for one, other in (game.names, game.names[::-1]):
                table[one][other] += game.points[one]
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
        for game in self._games:
            (first, second), match = game.names, game.match
            points = game.points[first]
            rows.append(
                {
                    **({"round": game.round} if self._rules.rounds else {}),
                    "opening": game.opening,
                    "first": first,
                    "second": second,
                    "winner": {1: first, 0.5: None, 0: second}[points],
                    "score": points,
                    "reason": match.outcome and match.outcome.reason,
                    "plies": len(match.moves),
                    "moves": match.text,
                    "fault": game.fault,
                }
            )
        return rows

    def plot(self) -> Svg:
        """The ratings and their intervals, as SVG text that displays as a picture."""
        return self._plot(len(self.names))

    def _plot(self, players: int) -> Svg:
        title = f"Elo, with {'rough' if self._rules.rounds else '95%'} intervals"
        return plot([Rating(*each[:4]) for each in self.standings[:players]], title)

    def save(self, folder: str | PathLike[str]) -> None:
        """Write standings.csv, games.csv, and in games/ each match and what its players printed."""
        (games := Path(folder).expanduser() / "games").mkdir(parents=True, exist_ok=True)
        columns = ["rank", "name", "points", *Standing._fields[1:], "note"]
        scores, notes = {each.name: each for each in self._scores}, self._notes("game {}")
        table: list[list[object]] = [
            [scores[name].rank, name, scores[name].points, *rest, notes.get(name, "")]
            for name, *rest in self.standings
        ]
        table += [["", name, *[""] * (len(columns) - 3), notes[name]] for name in self.excluded]
        write_csv(games.with_name("standings.csv"), [columns, *table])
        rows = [{"game": at} | row for at, row in enumerate(self.rows())]
        write_csv(games.with_name("games.csv"), [*map(list, rows[:1]), *map(_values, rows)])
        for old in games.iterdir():  # of an earlier, longer run
            if old.stem.isdecimal() and old.suffix in (".json", ".txt"):
                old.unlink()
        for at, (match, output) in enumerate(zip(self.matches, self.outputs, strict=True)):
            match.save(games / f"{at}.json")
            if text := "".join(f"--- {name}\n{each}\n" for name, each in output.items() if each):
                (games / f"{at}.txt").write_text(text, "utf-8", "replace")

    @cached_property
    def _scores(self) -> list[Score]:
        """The players by points. It needs no ratings, so it is quick enough to show live."""
        results = {name: Counter[float]() for name in self.names}
        opponents: dict[str, set[str]] = {name: set() for name in self.names}
        for game in self._games:
            for one, other in (game.names, game.names[::-1]):
                results[one][game.points[one]] += 1
                if self._rules.rounds:
                    opponents[one].add(other)
        forfeits, byes = Counter(game.forfeiter for game in self._games), Counter(self.byes)
        points = {
            name: count[1] + count[0.5] / 2 + byes[name] * self._rules.games
            for name, count in results.items()
        }
        keys = {
            name: (points[name], sum(map(points.__getitem__, met)))
            for name, met in opponents.items()
        }
        ranks: dict[tuple[float, float], int] = {}
        scores = []
        for place, name in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
            count = results[name]
            record = count.total(), count[1], count[0.5], count[0], forfeits[name]
            scores.append(Score(ranks.setdefault(keys[name], place), name, *keys[name], record))
        return scores

    def _ratings(self) -> list[elo.Rating]:
        index = {name: at for at, name in enumerate(self.names)}
        if self._rules.rounds:
            pairs = ((*game.names, game.points) for game in self._games)
            games = [(index[one], index[other], points[one]) for one, other, points in pairs]
            return elo.swiss_ratings(len(self.names), games)
        openings: dict[tuple[int, int, int], list[float]] = defaultdict(list)
        for game in self._games:
            one, other = sorted(index[name] for name in game.names)
            openings[one, other, game.opening].append(game.points[self.names[one]])
        tallies: dict[tuple[int, int], list[tuple[float, float]]]
        tallies = {pair: [] for pair in combinations(index.values(), 2)}
        for (one, other, _), points in openings.items():
            tallies[one, other].append((sum(points), len(points) - sum(points)))
        return elo.ratings(len(self.names), tallies)

    def _headline(self) -> str:
        count = _counted(len(self._games), "game")
        if self.interrupted:
            count = f"interrupted after {count} of {self.planned:,}"
        elif self._rules.rounds:
            count = f"{_counted(self._rules.rounds, 'Swiss round')}, {count}"
        return f"{self.game.title}, {count}"

    def _notes(self, game_name: str) -> dict[str, str]:
        """What went wrong for each player: its first forfeit, or why it took no part."""
        first = {game.forfeiter: at for at, game in reversed(list(enumerate(self._games)))}
        notes = {}
        for name, *_, forfeits in self.standings:
            if forfeits:
                withdrawn = " and was withdrawn" * (name in self.withdrawn)
                notes[name] = (
                    f"forfeited {_counted(forfeits, 'game')}{withdrawn}. "
                    f"In {game_name.format(first[name])} it {self._games[first[name]].fault}"
                )
        return notes | {name: f"took no part. It {why}" for name, why in self.excluded.items()}

    def _footnotes(self, game_name: str = "matches[{}]") -> list[str]:
        faults = (f"{name} {note}" for name, note in self._notes(game_name).items())
        return [*self._bye_notes(), *faults]

    def _bye_notes(self) -> list[str]:
        """Without this, their points would not match their wins."""
        worth = _counted(self._rules.games, "point")
        return [f"A bye, worth {worth}: {', '.join(self.byes)}."] if self.byes else []

    def _cells(self) -> tables.Cells:
        if self._rules.rounds:
            return tables.swiss_cells(self.standings, self._scores)
        wide = len(self.names) > MAX_CROSS_TABLE
        return tables.cells(self.standings, {} if wide else self.cross_table)

    def _text(self, game_name: str = "matches[{}]") -> str:
        lines = [self._headline(), table_text(self._cells()), *self._footnotes(game_name)]
        return printable("\n".join(lines))

    def __repr__(self) -> str:
        return self._text()

    def _repr_html_(self) -> str:
        picture = self._plot(MAX_PLOTTED)
        return tables.html(self._headline(), self._cells(), picture, self._footnotes())


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _values(row: dict[str, Any]) -> list[Any]:
    return list(row.values())
