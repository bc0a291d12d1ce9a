"""Games by name: those of the catalogue in games/, and those that users have defined."""

import re
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from inspect import signature
from types import ModuleType
from typing import Any

from .game import Game, State

_GAMES = "boardwidget.games"  # imported by name, since every game imports this folder


@dataclass(frozen=True)
class Entry:
    """A game's line in the catalogue."""

    folder: str
    class_name: str
    showcase: str = ""  # the moves to a position that shows the game well
    example: bool = False  # it is in `bw.examples`, and a user's class of its name replaces it
    # Other names that can be typed, each for the game with some options.
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, hash=False)

    @property
    def package(self) -> str:
        return f"{_GAMES}.{self.folder}"

    @property
    def constructor(self) -> str:
        """The class, as a user types it."""
        return f"bw.examples.{self.class_name}" if self.example else f"bw.{self.class_name}"

    def rules(self) -> type[Game]:
        kind: type[Game] = getattr(import_module(f"{self.package}.rules"), self.class_name)
        return kind

    def module(self, name: str) -> ModuleType | None:
        """That module of the game's folder, if it has one."""
        path = f"{self.package}.{name}"
        return import_module(path) if find_spec(path) else None


def entries() -> Sequence[Entry]:
    catalog: Sequence[Entry] = import_module(_GAMES).CATALOG
    return catalog


def entry_of(game: Game) -> Entry | None:
    """The game's line in the catalogue. A subclass or a copy of its class has none."""
    return _entry_in(type(game).__module__)


@cache
def _entry_in(module: str) -> Entry | None:
    return next((each for each in entries() if module == f"{each.package}.rules"), None)


def built_in() -> dict[str, type[Game]]:
    """The games that no class of a user's replaces."""
    return {_key(each.folder): each.rules() for each in entries() if not each.example}


def as_game(game: Game | str, /, **options: Any) -> Game:
    """`game` itself, or the game of that name with `options`."""
    if isinstance(game, Game):
        return game
    if not isinstance(game, str):
        advice = " Call the class to make one." if isinstance(game, type) else ""
        advice = " Pass its .state or its .game." if hasattr(game, "state") else advice
        raise TypeError(f"Expected a game or its name, not {reprlib.repr(game)}.{advice}")
    kind = built_in().get(_key(game)) or _known().get(_key(game))
    if kind is None:
        variants = {name: entry for entry in entries() for name in entry.variants}
        for name, entry in variants.items():
            if _key(name) == _key(game):
                return as_game(entry.folder, **{**entry.variants[name], **options})
        known = [each.name for each in _known().values()]
        names = ", ".join(sorted(map(repr, [*known, *variants])))
        raise ValueError(
            f"There is no game called {reprlib.repr(game)}. The games are {names}. "
            "One of your own is known only where its class has been defined."
        )
    accepted = signature(kind).parameters
    if unknown := sorted(options.keys() - accepted):
        takes = ", ".join(accepted) or "none"
        raise ValueError(f"{kind.name} has no option {reprlib.repr(unknown[0])}. It takes {takes}.")
    return kind(**options)


def as_state(source: State | Game | str) -> State:
    """`source` itself, or the start of that game."""
    state = source if isinstance(source, State) else as_game(source).start()
    if not hasattr(state, "game"):
        raise TypeError(f"{type(state).__name__} needs a `game`: the Game that it belongs to.")
    return state


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def _known() -> dict[str, type[Game]]:
    """Every game defined so far. A later class replaces an earlier one, or an example."""
    for entry in entries():
        entry.rules()  # importing a class makes it one of Game's subclasses
    kinds = sorted(_subclasses(Game), key=lambda kind: not kind.__module__.startswith(_GAMES))
    named = [kind for kind in kinds if isinstance(vars(kind).get("name"), str)]
    return {_key(kind.name): kind for kind in named} | built_in()


def _subclasses(base: type[Any]) -> list[type[Game]]:
    return [each for kind in base.__subclasses__() for each in (kind, *_subclasses(kind))]
