"""Who takes part: levels, functions, and the files of a folder."""

from __future__ import annotations

import hashlib
import reprlib
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from ...rules import Game, State
from ...search.player import Player, Searcher, name_of
from ...solver.levels import AI, as_player, levels_for
from ..sandbox import LoadError, load_function
from ..submissions import distinct_names, submissions

Entrant = Player | str | int | PathLike[str]
Players = Mapping[str, Entrant] | Iterable[Entrant] | str | PathLike[str]
MAX_NAME = 100


@dataclass(frozen=True)
class BotFile:
    """The function that a file defines. The file is run afresh for each game."""

    path: Path | None  # None for a student who handed in no Python
    function: str

    def load(self) -> Player:
        if self.path is None:
            raise LoadError("It has no .py file.")
        folder, modules = self.path.parent, dict[str, ModuleType]()
        with _own_imports(folder, modules):
            function = load_function(self.path, self.function)

        def play(state: State) -> Any:
            with _own_imports(folder, modules):
                return function(state)

        return play

    def digest(self) -> str:
        """Changes when the code does, but not with its line ends."""
        lines = self.path.read_bytes().splitlines() if self.path else []
        return hashlib.sha256(b"\n".join(lines)).hexdigest()[:16]


@contextmanager
def _own_imports(folder: Path, modules: dict[str, ModuleType]) -> Iterator[None]:
    """Keep the modules of `folder` to one bot: two students may each have a helpers.py."""
    search_path, before = sys.path[:], set(sys.modules)
    sys.path.append(str(folder))
    sys.modules.update(modules)
    try:
        yield
    finally:
        sys.path[:] = search_path
        for name in sys.modules.keys() - before:
            top = folder / name.partition(".")[0]
            if top.is_dir() or top.with_suffix(".py").is_file():
                file = getattr(sys.modules[name], "__file__", None)
                if file is None or Path(file).is_relative_to(folder):
                    modules[name] = sys.modules.pop(name)


def read_entrants(players: Players, function: str, game: Game, timeout: float) -> dict[str, Any]:
    """Each entrant by name, as a `BotFile` or as it was given."""
    named: list[tuple[str, Any]] = []
    if isinstance(players, str | PathLike):
        named = _folder(Path(players), function)
    elif isinstance(players, Mapping):
        named = [(" ".join(str(name).split()), each) for name, each in players.items()]
    elif isinstance(players, Iterable):
        for each in players:
            if isinstance(each, PathLike) and Path(each).expanduser().is_dir():
                named += _folder(Path(each), function)
            else:
                named.append((_default_name(each), each))
    else:
        raise TypeError('players takes names and players, such as {"mine": bot, "easy": "easy"}.')

    entrants: dict[str, Any] = {}
    for name, entrant in named:
        if not (name.isprintable() and 0 < len(name) <= MAX_NAME):
            raise ValueError(
                f"A name is 1 to {MAX_NAME} printable characters, not {reprlib.repr(name)}."
            )
        if name in entrants:
            raise ValueError(f"Two players are called {name!r}. Pass a dict to name them apart.")
        if isinstance(entrant, PathLike):
            entrant = BotFile(Path(entrant).expanduser().resolve(), function)
        if not isinstance(entrant, BotFile):
            _check(name, as_player(entrant), game, timeout)
        entrants[name] = entrant
    return entrants


def _default_name(entrant: Any) -> str:
    if isinstance(entrant, PathLike):
        return Path(entrant).stem
    return entrant if isinstance(entrant, str) else name_of(as_player(entrant))


def _check(name: str, player: Player, game: Game, timeout: float) -> None:
    """Refuse now what would be forfeited in every game."""
    if isinstance(player, AI) and player.level not in levels_for(game):
        raise ValueError(f"{game.title} has no {player.level!r} level. Try 'hard'.")
    if isinstance(player, Searcher) and (getattr(player, "seconds", None) or 0) >= timeout:
        raise ValueError(f"{name!r} thinks for longer than timeout={timeout:g} allows.")


def _folder(folder: Path, function: str) -> list[tuple[str, Any]]:
    if not (folder := folder.expanduser()).is_dir():
        raise ValueError(
            f"{folder} is not a folder. A tournament takes a folder of bots, or names and players."
        )
    found = submissions(folder.resolve(), {".py"})
    if not found:
        raise ValueError(f"{folder} has no .py files. Each NAME.py defines {function}(state).")
    return [
        (name, BotFile(each.main_file(function), function))
        for name, each in zip(distinct_names(found, MAX_NAME), found, strict=True)
    ]
