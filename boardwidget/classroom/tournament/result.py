"""What came of a tournament."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ...draw import table
from ...draw.ratings import plot
from ...draw.svg import Svg, escape
from ...draw.text import plural, printable
from ...record import Match, file
from ...rules import Game
from ..output_folder import write_folder
from ..spreadsheet import csv_bytes
from . import elo
from .games import TournamentGame
from .schedule import Rules

MAX_CROSS_TABLE = 12  # players; a wider table fits no page
MAX_PLOTTED = 20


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

    @property
    def wdl(self) -> str:
        """Wins, draws and losses, such as "3-0-1"."""
        return "-".join(map(str, self.record[1:4]))


@dataclass(frozen=True, repr=False)
class Tournament:
    """A tournament's finished games, and its ratings. It shows as a table and a plot."""

    game: Game
    names: tuple[str, ...]
    _games: tuple[TournamentGame, ...]
    planned: int
    _rules: Rules
    excluded: dict[str, str]  # the students who could not take part, and why
    withdrawn: tuple[str, ...]  # the players that kept running out of time
    byes: tuple[str, ...]
    files: dict[str, str]  # the file that each student played with
    problems: tuple[str, ...]  # a sentence for each file that was passed over or left out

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
        """Whether fewer games were played than `planned`."""
        return len(self._games) < self.planned

    @property
    def points(self) -> dict[str, float]:
        """1 for a win and a half for a draw. A bye counts as winning the round's games."""
        return {name: score.points for name, score in self._scores.items()}

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """The players, best first: by rating in a round robin, and by points in a Swiss."""
        ratings = dict(zip(self.names, self._ratings(), strict=True))
        found = [Standing(name, *ratings[name], *self._scores[name].record) for name in self.points]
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
        """The share of the points that `name` took, from 0 to 1.

        Args:
            name: A player.
            against: One opponent, to count only the games between the two.
        """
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
        return plot([each[:4] for each in self.standings[:players]], "Elo, with 95% intervals")

    def save(self, folder: str | PathLike[str]) -> None:
        """Write standings.csv, games.csv, and in games/ each match and what its players printed.

        Args:
            folder: It is made if need be. The games of an earlier save there are replaced.
        """
        columns = ["rank", "name", "points", *Standing._fields[1:], "file", "note"]
        notes, lines = self._notes("game {}"), list[list[object]]()
        for name, *rest in self.standings:
            rank, _, points, *_ = self._scores[name]
            lines.append([rank, name, points, *rest, self.files.get(name), notes.get(name)])
        lines += [["", name, *[""] * (len(columns) - 3), notes[name]] for name in self.excluded]
        rows = [{"game": at} | row for at, row in enumerate(self.rows())]
        files: dict[str, str | bytes] = {
            "standings.csv": csv_bytes([columns, *lines]),
            "games.csv": csv_bytes([*map(list, rows[:1]), *(list(row.values()) for row in rows)]),
        }
        for at, (match, output) in enumerate(zip(self.matches, self.outputs, strict=True)):
            files[f"games/{at}.json"] = file.dumps(match.to_dict())
            if text := "".join(f"--- {name}\n{each}\n" for name, each in output.items() if each):
                files[f"games/{at}.txt"] = text
        write_folder(Path(folder).expanduser(), files)

    @cached_property
    def _scores(self) -> dict[str, Score]:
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
        keys = {name: (points[name], sum(points[n] for n in opponents[name])) for name in points}
        ranks: dict[tuple[float, float], int] = {}
        scores = {}
        for place, name in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
            count = results[name]
            record = count.total(), count[1], count[0.5], count[0], forfeits[name]
            scores[name] = Score(ranks.setdefault(keys[name], place), name, *keys[name], record)
        return scores

    def _ratings(self) -> list[elo.Rating]:
        index = {name: at for at, name in enumerate(self.names)}
        openings: dict[tuple[int, int, int], list[float]] = defaultdict(list)
        for game in self._games:
            one, other = sorted(index[name] for name in game.names)
            openings[one, other, game.opening].append(game.points[self.names[one]])
        results: dict[tuple[int, int], list[tuple[float, float]]] = defaultdict(list)
        for (one, other, _), points in openings.items():
            results[one, other].append((sum(points), len(points) - sum(points)))
        return elo.ratings(len(self.names), results)

    def _headline(self) -> str:
        count = plural(len(self._games), "game")
        if self.interrupted:
            count = f"interrupted after {count} of {self.planned:,}"
        elif self._rules.rounds:
            count = f"{plural(self._rules.rounds, 'Swiss round')}, {count}"
        return f"{self.game.title}, {count}"

    def _notes(self, game_name: str) -> dict[str, str]:
        """What went wrong for each player: its first forfeit, or why it took no part.

        `game_name` is the format for referring to a game by its number.
        """
        first = {game.forfeiter: at for at, game in reversed(list(enumerate(self._games)))}
        notes = {}
        for name, *_, forfeits in self.standings:
            if forfeits:
                withdrawn = " and was withdrawn" if name in self.withdrawn else ""
                notes[name] = (
                    f"forfeited {plural(forfeits, 'game')}{withdrawn}. "
                    f"In {game_name.format(first[name])} it {self._games[first[name]].fault}"
                )
        return notes | {name: f"took no part. It {why}" for name, why in self.excluded.items()}

    def _footnotes(self, game_name: str = "matches[{}]") -> list[str]:
        faults = (f"{name} {note}" for name, note in self._notes(game_name).items())
        return [*self._bye_notes(), *faults, *self.problems]

    def _bye_notes(self) -> list[str]:
        """Says who had a bye, since those players have more points than their games explain."""
        worth = plural(self._rules.games, "point")
        return [f"A bye, worth {worth}: {', '.join(self.byes)}."] if self.byes else []

    def _cells(self) -> list[list[str]]:
        """The table, with its header. A small round robin's has a column for each opponent."""
        points, rows = self.cross_table, []
        for each in self.standings:
            name, score = each.name, self._scores[each.name]
            rating = {"Elo": f"{each.elo:+}", "95% interval": f"{each.low:+} to {each.high:+}"}
            if self._rules.rounds:
                row = {"Rank": str(score.rank), "Points": f"{score.points:g}"}
                row |= {"Tie-break": f"{score.buchholz:g}", "W-D-L": score.wdl, **rating}
            else:
                share = f"{score.points / each.games:.0%}" if each.games else ""
                row = rating | {"Score": share, "W-D-L": score.wdl}
                for other in points if len(points) <= MAX_CROSS_TABLE else ():
                    both = name != other and f"{points[name][other]:g} : {points[other][name]:g}"
                    row[f"v {other}"] = both or ""
            rows.append([name, *row.values()])
        return [["Player", *row], *rows]

    def _text(self, game_name: str = "matches[{}]") -> str:
        lines = [self._headline(), table.text(self._cells()), *self._footnotes(game_name)]
        return printable("\n".join(lines))

    def __repr__(self) -> str:
        return self._text()

    def _repr_html_(self) -> str:
        return table.output(
            table.html(self._headline(), self._cells()),
            self._plot(MAX_PLOTTED).img("Elo ratings, each with its interval"),
            *(f"<p>{escape(note)}</p>" for note in self._footnotes()),
        )
