"""The file from which a tournament resumes: a line of JSON for its terms, then one a game."""

import json
import random
import reprlib
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path
from typing import Any

from ...files import BOOLEAN, INTEGER, TEXT, Format, dict_of, list_of, object_with, write_whole
from ...record import Match, file
from ..sandbox import PROCESSES
from .entrants import Entries
from .games import Played, TournamentGame
from .identity import fits_version_1, identity
from .schedule import Rules

_HEADER_1 = {
    "terms": object_with(seed={"type": ["number", "string"]}),
    "players": dict_of(TEXT),  # the identity of each
    "excluded": dict_of(TEXT),
}
_HEADER_2 = _HEADER_1 | {"bots": dict_of(TEXT)}  # the file that each student plays with
FORMAT = Format(
    "boardwidget-tournament",
    "tournament's journal",
    {1: object_with(**_HEADER_1), 2: object_with(**_HEADER_2)},
)
_TWO_TEXTS = list_of(TEXT) | {"minItems": 2, "maxItems": 2}
_GAME = object_with(
    game=INTEGER,
    players=_TWO_TEXTS,
    moves=list_of(TEXT),
    forfeit=TEXT,
    fault=TEXT,
    timed_out=BOOLEAN,
    output=_TWO_TEXTS,
)


def lock_journal(path: Path) -> AbstractContextManager[object]:
    """Keeps any other run from opening the journal."""
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(f"The journal must be a file in a folder that exists, not {path}.")
    if not PROCESSES:
        return nullcontext()
    from filelock import FileLock, Timeout

    try:
        return FileLock(path.with_name(f".{path.name}.lock")).acquire(blocking=False)
    except Timeout:
        raise ValueError(f"Another tournament is writing to {path}. Stop it first.") from None


class Journal:
    """Raises ValueError if the file is that of a tournament with other terms or players."""

    def __init__(self, path: Path, start: Match, entries: Entries, rules: Rules) -> None:
        self._path, self._entries = path, entries
        self._identities = {name: identity(each) for name, each in entries.players.items()}
        self.header: dict[str, Any] = {}  # empty in a new journal
        self._games: dict[int, dict[str, Any]] = {}
        self._appending = False
        if path.exists():
            self._read(path)
        if rules.seed is None:  # without one, the rest of the run would not be the same
            drawn = {"seed": random.SystemRandom().getrandbits(31)}
            rules = replace(rules, seed=self.header.get("terms", drawn)["seed"])
        self.rules, game = rules, start.game
        terms = {"game": game.name, "options": game.options, "start": file.position(start.state)}
        terms |= asdict(rules) | {"function": entries.function}
        self._terms = json.loads(json.dumps(terms, default=repr))  # as they will be read back
        if self.header:
            self._refuse_changes()

    def _read(self, path: Path) -> None:
        import fastjsonschema

        check_game = fastjsonschema.compile(_GAME)
        for number, line in enumerate(path.read_bytes().splitlines(keepends=True), 1):
            if not line.decode("utf-8-sig", "replace").strip():
                continue
            if not self.header:
                self.header = FORMAT.loads(line, str(path))
                continue
            try:
                entry = check_game(json.loads(line))
                self._games[entry["game"]] = entry
            except (ValueError, RecursionError):
                if line.endswith(b"\n"):  # or else it is the last, and was cut off by a kill
                    advice = "Delete it, and its game is played again."
                    raise ValueError(f"Line {number} of {path} is damaged. {advice}") from None

    def _refuse_changes(self) -> None:
        terms, old, new = self.header["terms"], self.header["players"], self._identities
        changes = [
            f"its {key} was {reprlib.repr(terms.get(key))}, not {reprlib.repr(value)}"
            for key, value in self._terms.items()
            if terms.get(key) != value and (key in terms or self.header["version"] > 1)
        ]
        changes += [f"{name} is missing" for name in old if name not in new]
        changes += [f"{name} is new" for name in new if name not in old]
        changes += [f"{name} has changed" for name in new if name in old and not self._same(name)]
        if not changes and list(old) != list(new):
            changes = ["the players were in another order"]
        if changes:
            raise ValueError(
                f"{self._path} is the journal of another tournament: {'; '.join(changes[:5])}. "
                "Put things back to resume it, or name a new journal to start again."
            )

    def begin(self, bots: dict[str, str], excluded: dict[str, str]) -> None:
        """Set the header. An earlier run's file is left as it is until there is a game to add."""
        is_new = not self.header
        header = {"terms": self._terms, "players": self._identities}
        self.header = FORMAT.header | header | {"bots": bots, "excluded": excluded}
        if is_new:
            write_whole(self._path, _line(self.header))

    def add(self, index: int, game: TournamentGame, played: Played) -> None:
        if not self._appending:  # this also drops a last line that was cut off
            write_whole(self._path, "".join(map(_line, [self.header, *self._games.values()])))
            self._appending = True
        with self._path.open("ab") as stream:
            stream.write(_line({"game": index, "players": game.names} | played._asdict()).encode())

    def pairs(self, first: int, playing: Collection[str]) -> dict[int, tuple[str, str]]:
        """Who has met in the Swiss round that starts at game `first`, by the pair's place in it."""
        count, pairs = len(playing) // 2, {}
        for turn, at in product(range(self.rules.games), range(count)):
            if entry := self._games.get(first + turn * count + at):
                one, other = entry["players"]
                pairs[at] = (other, one) if turn % 2 else (one, other)
        # Pairs that make no round are left for `replay` to refuse.
        met = {name for pair in pairs.values() for name in pair if name in playing}
        return pairs if len(met) == 2 * len(pairs) else {}

    def replay(self, index: int, game: TournamentGame) -> TournamentGame | None:
        """The scheduled `game` as it was played, if it was."""
        if (entry := self._games.get(index)) is None:
            return None
        opening = game.match.moves
        try:
            if (*entry["players"], *entry["moves"][: len(opening)]) != (*game.names, *opening):
                raise ValueError("It has other players or another opening than the schedule.")
            return game.after(Played(*(entry[name] for name in Played._fields)))
        except ValueError as error:
            problem = f"Game {index} of {self._path} does not fit this tournament. {error}"
            raise ValueError(problem + file.edited(game.match.game)) from None

    def _same(self, name: str) -> bool:
        if self.header["version"] == 1:
            return fits_version_1(self.header["players"][name], self._entries.players[name])
        return bool(self.header["players"][name] == self._identities[name])


def _line(entry: dict[str, Any]) -> str:
    return json.dumps(entry) + "\n"
