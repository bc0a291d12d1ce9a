"""The file from which a tournament resumes: a line of JSON for its terms, then one a game."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ...files import refuse_newer
from ...record import Match, file
from ..sandbox import PROCESSES
from .entrants import BotFile
from .games import TournamentGame
from .schedule import Rules

FORMAT, VERSION = "boardwidget-tournament", 1
_HEADER = {"version": int, "terms": dict, "players": dict, "excluded": dict}
_GAME = {"game": int, "players": list, "moves": list, "output": list}
_GAME |= {"forfeit": str, "fault": str, "timed_out": bool}


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """The journal, which no other run may have open."""
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(f"The journal must be a file in a folder that exists, not {path}.")
    if not PROCESSES:
        yield Journal(path)
        return
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(path.with_name(f".{path.name}.lock")).acquire(blocking=False)
    except Timeout:
        raise ValueError(f"Another tournament is writing to {path}. Stop it first.") from None
    with lock:
        yield Journal(path)


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._header: dict[str, Any] = {}
        self._games: dict[int, dict[str, Any]] = {}
        self._data = path.read_bytes() if path.exists() else b""
        lines = self._data.splitlines(keepends=True)
        for number, line in enumerate(lines, 1):
            if not line.decode("utf-8-sig", "replace").strip():
                continue
            entry = _parsed(line)
            if not self._header:
                self._header = self._checked_header(entry)
            elif _fits(entry, _GAME) and len(entry["output"]) == 2:
                self._games[entry["game"]] = entry
            elif number == len(lines) and not line.endswith(b"\n"):  # killed in mid-line
                self._data = self._data.removesuffix(line)
            else:
                raise ValueError(
                    f"Line {number} of {path} is damaged. Delete it, and its game is played again."
                )

    @property
    def seed(self) -> Any:
        return self._header["terms"].get("seed") if self._header else None

    def resume(
        self, start: Match, entrants: Mapping[str, Any], rules: Rules
    ) -> dict[str, str] | None:
        """The excluded entrants, or None if the journal is new. Refuses another tournament's."""
        if not self._header:
            return None
        then, now = self._header, _describe(start, entrants, rules)
        changes = [
            f"its {key} was {reprlib.repr(then['terms'].get(key))}, not {reprlib.repr(value)}"
            for key, value in now["terms"].items()
            if then["terms"].get(key) != value
        ]
        old, new = then["players"], now["players"]
        changes += [f"{name} is missing" for name in old if name not in new]
        changes += [f"{name} is new" for name in new if name not in old]
        changes += [f"{name} has changed" for name in new if old.get(name, new[name]) != new[name]]
        if not changes and list(old) != list(new):
            changes = ["the players were in another order"]
        if changes:
            raise ValueError(
                f"{self._path} is the journal of another tournament: {'; '.join(changes[:5])}. "
                "Put things back to resume it, or name a new journal to start again."
            )
        with self._path.open("r+b") as stream:
            stream.truncate(len(self._data))
            stream.seek(len(self._data))
            stream.write(b"" if self._data.endswith(b"\n") else b"\n")
        return dict(then["excluded"])

    def begin(
        self, start: Match, entrants: Mapping[str, Any], rules: Rules, excluded: dict[str, str]
    ) -> None:
        header = {"format": FORMAT, "version": VERSION, **_describe(start, entrants, rules)}
        file.write(self._path, json.dumps(header | {"excluded": excluded}) + "\n")

    def add(self, index: int, game: TournamentGame) -> None:
        entry = {
            "game": index,
            "players": game.names,
            "moves": game.match.moves,
            "forfeit": game.forfeiter or "",
            "fault": game.fault,
            "timed_out": game.timed_out,
            "output": game.output,
        }
        with self._path.open("ab") as stream:
            stream.write(json.dumps(entry).encode() + b"\n")

    def replay(self, index: int, game: TournamentGame) -> TournamentGame | None:
        """The scheduled `game` as it was played, if it was."""
        if (entry := self._games.pop(index, None)) is None:
            return None
        match, moves = game.match, entry["moves"]
        try:
            if (*entry["players"], *moves[: len(match.moves)]) != (*game.names, *match.moves):
                raise ValueError("It has other players or another opening than the schedule.")
            for move in moves[len(match.moves) :]:
                match = match.play(move)
            output = tuple(map(str, entry["output"]))
            game = replace(game, match=match, timed_out=entry["timed_out"], output=output)  # type: ignore[arg-type]
            if entry["forfeit"] in game.names and entry["fault"]:
                side = match.game.sides[game.names.index(entry["forfeit"])]
                return game.forfeited(side, entry["fault"])
            if not match.outcome:
                raise ValueError("It has no ending.")
        except ValueError as error:
            problem = f"Game {index} of {self._path} does not fit this tournament. {error}"
            raise ValueError(problem + file.edited(match.game)) from None
        return game

    def _checked_header(self, entry: Any) -> dict[str, Any]:
        if not isinstance(entry, dict) or entry.get("format") != FORMAT:
            raise ValueError(f"{self._path} is not a tournament's journal. Name another file.")
        refuse_newer(self._path, entry.get("version"), VERSION)
        if _fits(entry, _HEADER) and isinstance(entry["terms"].get("seed"), int | float | str):
            return entry
        raise ValueError(f"The first line of {self._path} is damaged.")


def _describe(start: Match, entrants: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    """What must be the same for a run to go on, as JSON gives it back."""
    game = start.game
    terms = {"game": game.name, "options": game.options, "start": file.position(start.state)}
    players = {name: _identity(entrant) for name, entrant in entrants.items()}
    described = {"terms": terms | asdict(rules), "players": players}
    return dict(json.loads(json.dumps(described, default=repr)))


def _identity(entrant: object) -> str:
    """A file's digest or a level's name. Nothing tells whether a function is the same one."""
    if isinstance(entrant, BotFile):
        return entrant.digest()
    return str(entrant).strip().lower() if isinstance(entrant, str | int) else ""


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _fits(entry: Any, kinds: Mapping[str, type]) -> bool:
    return isinstance(entry, dict) and all(type(entry.get(key)) is kinds[key] for key in kinds)
