"""Games by name."""

import re
import reprlib
from inspect import signature
from typing import Any

from .game import Game, State
from .oustwit import Oustwit
from .tictactoe import TicTacToe

BUILT_IN: dict[str, type[Game]] = {"tictactoe": TicTacToe, "oustwit": Oustwit}


def as_game(game: Game | str, /, **options: Any) -> Game:
    """`game` itself, or the game of that name with `options`."""
    if isinstance(game, Game):
        return game
    if not isinstance(game, str):
        advice = " Call the class to make one." if isinstance(game, type) else ""
        advice = " Pass its .state or its .game." if hasattr(game, "state") else advice
        raise TypeError(f"Expected a game or its name, not {reprlib.repr(game)}.{advice}")
    known = _defined(Game) | BUILT_IN
    kind = known.get(_key(game))
    if kind is None:
        names = ", ".join(sorted(repr(each.name) for each in known.values()))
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


def _defined(base: type[Any]) -> dict[str, type[Game]]:
    """Every game defined so far. A cell that is run again replaces its earlier class."""
    found = {}
    for kind in base.__subclasses__():
        if isinstance(vars(kind).get("name"), str):
            found[_key(kind.name)] = kind
        found |= _defined(kind)
    return found
