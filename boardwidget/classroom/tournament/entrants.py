"""Who takes part: levels, functions, and the submissions in a class's folder."""

import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from ...rules import Game
from ...search.player import Player, Searcher, name_of
from ...solver.levels import AI, as_player, levels_for
from ..submissions import CODE, Submission, distinct_names, read_class
from ..submissions.loading import function_name
from ..submissions.students import lone_submission

Entrant = Player | str | int | PathLike[str]
Players = Mapping[str, Entrant] | Iterable[Entrant] | str | PathLike[str]
MAX_NAME = 100


@dataclass
class Entries:
    """Everyone who was entered, each by name: a `Submission`, or a player as it was given."""

    function: str  # what a submission defines
    players: dict[str, Any] = field(default_factory=dict)
    folders: list[Path] = field(default_factory=list)  # that the submissions came from
    problems: list[str] = field(default_factory=list)  # a sentence for each file that is left out

    @property
    def submissions(self) -> dict[str, Submission]:
        return {name: each for name, each in self.players.items() if isinstance(each, Submission)}

    @property
    def others(self) -> dict[str, Player]:
        """The levels and functions."""
        return {n: as_player(p) for n, p in self.players.items() if not isinstance(p, Submission)}

    def add(self, name: str, entrant: Any) -> None:
        if not (name.isprintable() and 0 < len(name) <= MAX_NAME):
            raise ValueError(
                f"A name is 1 to {MAX_NAME} printable characters, not {reprlib.repr(name)}."
            )
        if name in self.players:
            raise ValueError(f"Two players are called {name!r}. Pass a dict to name them apart.")
        if isinstance(entrant, PathLike):
            entrant = lone_submission(name, Path(entrant).expanduser())
        self.players[name] = entrant

    def add_class(self, folder: Path, layout: str | None) -> None:
        found = read_class(folder, CODE, self.function, layout)
        names = distinct_names(found.submissions, MAX_NAME)
        for name, submission in zip(names, found.submissions, strict=True):
            self.add(name, submission)
        self.folders.append(folder)
        self.problems += found.problems


def read_entries(players: Players, function: str, layout: str | None) -> Entries:
    entries = Entries(function_name(function))
    if isinstance(players, str | PathLike):
        entries.add_class(Path(players).expanduser(), layout)
    elif isinstance(players, Mapping):
        for name, each in players.items():
            entries.add(" ".join(str(name).split()), each)
    elif isinstance(players, Iterable):
        for each in players:
            if not isinstance(each, PathLike):
                entries.add(each if isinstance(each, str) else name_of(as_player(each)), each)
            elif (path := Path(each).expanduser()).suffix.lower() in CODE:
                entries.add(path.stem, path)
            else:
                entries.add_class(path, layout)
    else:
        raise TypeError('players takes names and players, such as {"mine": bot, "easy": "easy"}.')
    return entries


def refuse_hopeless(entries: Entries, game: Game, timeout: float) -> None:
    """Raise ValueError for a built-in player that would forfeit every game."""
    for name, player in entries.others.items():
        if isinstance(player, AI) and player.level not in levels_for(game):
            raise ValueError(f"{game.title} has no {player.level!r} level. Try 'hard'.")
        if isinstance(player, Searcher) and (getattr(player, "seconds", None) or 0) >= timeout:
            raise ValueError(f"{name!r} thinks for longer than timeout={timeout:g} allows.")
