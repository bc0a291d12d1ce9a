"""The saved games, as `bw.matches()` gives them."""

from __future__ import annotations

import reprlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from threading import Event
from typing import Any, NamedTuple, get_args, overload
from unicodedata import normalize

from ...display import Displayed
from ...draw.table import text as table_text
from ...online.client.saved import Archive
from ...record import Match
from ...rules import Game, as_game
from ...solver.levels import LEVELS, level_of
from ...storage.errors import StorageError
from ...storage.saved.row import Result, Row

RECENT_GAMES = 10  # that puzzles are made from


class Tally(NamedTuple):
    """The user's record against one level at one game."""

    game: str
    level: str
    won: int
    drawn: int
    lost: int


class Matches(Sequence[Match], Displayed):
    """Saved games, newest first. Each is read when it is asked for.

    `rows` describes them without reading them, in a form that pandas takes. A loop passes over
    any that cannot be read, such as one of a game that is not defined here: see `unreadable`.
    """

    _presenter = "boardwidget.presenters.matches.presenter:MatchesPresenter"

    def __init__(
        self, folder: Path, rows: list[Row], tests: tuple[Callable[[Row], bool], ...] = ()
    ) -> None:
        self.folder, self._tests = folder, tests
        self.rows = [row for row in rows if all(test(row) for test in tests)]

    def reloaded(self) -> Matches:
        """The same selection, as it is saved now."""
        with Archive(self.folder) as store:
            return Matches(self.folder, store.rows(), self._tests)

    def filter(
        self,
        game: Game | str | None = None,
        opponent: str | int | None = None,
        result: str | None = None,
    ) -> Matches:
        """Fewer of these games. It takes the same arguments as `bw.matches`."""
        tests: list[Callable[[Row], bool]] = []
        if game is not None:
            titled = any(_plain(row.game) == _plain(game) for row in self.rows)  # even if undefined
            title = _plain(game if titled else as_game(game).title)
            tests.append(lambda row: _plain(row.game) == title)
        if opponent is not None:
            names = {_plain(opponent), _plain(level_of(opponent) or opponent)}
            tests.append(lambda row: bool(row.opponent) and _plain(row.opponent) in names)
        if result is not None:
            if _plain(result) not in get_args(Result):
                choices = ", ".join(map(repr, get_args(Result)))
                raise ValueError(f"result takes {choices}, not {reprlib.repr(result)}.")
            wanted = _plain(result)
            tests.append(lambda row: row.finished if wanted == "finished" else row.result == wanted)
        return Matches(self.folder, self.rows, (*self._tests, *tests))

    def record(self) -> list[Tally]:
        """Wins, draws and losses against each level, by game and then from the weakest."""
        results: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for row in self.rows:
            if row.level and row.finished:
                results[row.game, row.level][row.result] += 1
        tallies = [Tally(*key, n["won"], n["drawn"], n["lost"]) for key, n in results.items()]
        rank = {level.title(): number for number, level in enumerate(LEVELS)}
        return sorted(tallies, key=lambda each: (each.game, rank.get(each.level, len(rank))))

    def puzzles(self, limit: int = 10) -> Any:
        """A `Lesson` made of the user's own slips in their latest finished games.

        Args:
            limit: The most puzzles to make.
        """
        return resolve_name("boardwidget.widgets.lesson:Lesson")(*self._slips(limit))

    def _slips(self, limit: int = 10, stop: Event | None = None) -> tuple[str, Any]:
        from ...coach.review.puzzles import slip_puzzles

        recent = self.filter(result="finished")[:RECENT_GAMES]._read()
        games = [(match, row.side) for row, match in recent if isinstance(match, Match)]
        if not games:
            raise ValueError("There is no finished game to make puzzles from. Play one first.")
        if not (steps := slip_puzzles(games, limit=limit, stop=stop)):
            raise ValueError("Your recent games have no slip to practise. Try a stronger opponent.")
        return "Your recent slips", steps

    def unreadable(self) -> dict[int, str]:
        """For the index of each match that cannot be read, the reason."""
        read = enumerate(match for _, match in self._read())
        return {index: str(each) for index, each in read if not isinstance(each, Match)}

    def export(self, folder: str | PathLike[str]) -> list[Path]:
        """Save every match as a file in `folder`, made if need be, and return their paths."""
        target = Path(folder).expanduser()
        target.mkdir(parents=True, exist_ok=True)
        unread = []
        for row, match in self._read():
            if isinstance(match, Match):
                match.save(target / row.filename)
            else:
                unread.append(match)
        if unread:
            raise ValueError(f"All but {len(unread)} of the matches were exported. {unread[0]}")
        return [target / row.filename for row in self.rows]

    def _read(self) -> Iterator[tuple[Row, Match | ValueError]]:
        with Archive(self.folder) as store:
            for row in self.rows:
                try:
                    yield row, store.match(row)
                except StorageError:
                    raise
                except ValueError as error:
                    yield row, error

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Match]:
        return (match for _, match in self._read() if isinstance(match, Match))

    def __reversed__(self) -> Iterator[Match]:
        return iter(self[::-1])

    @overload
    def __getitem__(self, index: int) -> Match: ...
    @overload
    def __getitem__(self, index: slice) -> Matches: ...
    def __getitem__(self, index: int | slice) -> Match | Matches:
        if isinstance(index, slice):
            keys = {row.key for row in self.rows[index]}
            return Matches(self.folder, self.rows[index], (lambda row: row.key in keys,))
        row = self.rows[index]
        with Archive(self.folder) as store:
            return store.match(row)

    def __repr__(self) -> str:
        return "<Saved games>"

    def __str__(self) -> str:
        if not self.rows:
            return "No game is saved yet."
        table = [("#", "Played", "Room", "Game", "Players", "Plies", "Result", "Status")]
        for number, row in enumerate(self.rows):
            which = (str(number), f"{row.played:%Y-%m-%d %H:%M}", row.id, row.game, row.players)
            table.append((*which, str(row.plies), row.result, row.status))
        return table_text(table, prose=range(len(table[0])))


def _plain(typed: object) -> str:
    """Text without the differences that typing makes."""
    return "".join(normalize("NFKC", str(typed)).split()).casefold()
