"""Games by name."""

import re
import reprlib
from importlib import import_module
from inspect import signature
from typing import Any

from .game import Game, State

_GAMES = "boardwidget.games"


def built_in() -> dict[str, type[Game]]:
    """The games that no class of a user's replaces."""
    return {
        "tictactoe": import_module(f"{_GAMES}.tictactoe.rules").TicTacToe,
        "oustwit": import_module(f"{_GAMES}.oustwit.rules").Oustwit,
    }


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
        names = ", ".join(sorted(repr(each.name) for each in _known().values()))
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
    for example in ("connect_four", "othello", "breakthrough"):
        import_module(f"{_GAMES}.{example}.rules")
    kinds = sorted(_subclasses(Game), key=lambda kind: not kind.__module__.startswith(_GAMES))
    named = [kind for kind in kinds if isinstance(vars(kind).get("name"), str)]
    return {_key(kind.name): kind for kind in named} | built_in()


def _subclasses(base: type[Any]) -> list[type[Game]]:
    return [each for kind in base.__subclasses__() for each in (kind, *_subclasses(kind))]
