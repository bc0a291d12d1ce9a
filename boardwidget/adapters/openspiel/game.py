"""Any game as an OpenSpiel game."""

from __future__ import annotations

import re
from dataclasses import fields, is_dataclass
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
import pyspiel

from ...rules import Game, State, as_game, encoding
from ...rules.catalog import built_in
from ...rules.options import whole

_MOVE_LIMIT = 200  # OpenSpiel's games must end


def load(game: Game | str, *, move_limit: int = _MOVE_LIMIT) -> pyspiel.Game:
    """`game`, registered as "boardwidget_NAME". It is drawn at `move_limit` plies."""
    game = as_game(game)
    name = _short_name(game) if type(game) in built_in().values() else _register(game)
    return pyspiel.load_game(
        name, _parameters(game) | {"move_limit": whole("move_limit", move_limit)}
    )


def spiel_state(state: State) -> pyspiel.State:
    """`state` as an OpenSpiel state, with no history."""
    return SpielState(load(state.game), state)


def _short_name(game: Game) -> str:
    return "boardwidget_" + re.sub(r"\W", "_", game.name)


def _parameters(game: Game) -> dict[str, Any]:
    """A built-in game's options. OpenSpiel has no None, so 0 stands for it."""
    options = game.options if type(game) in built_in().values() else {}
    return {name: 0 if value is None else value for name, value in options.items()}


def _register(game: Game) -> str:
    kind = pyspiel.GameType
    game_type = kind(
        short_name=_short_name(game),
        long_name=game.title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(game) | {"move_limit": _MOVE_LIMIT},
    )
    # A class, since OpenSpiel lets go of its factories after Python has shut down.
    factory = type("Game", (_SpielGame,), {"rules": game, "game_type": game_type})
    pyspiel.register_game(game_type, factory)
    return _short_name(game)


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    rules: Game
    game_type: pyspiel.GameType

    def __init__(self, parameters: dict[str, Any]) -> None:
        options = {name: value or None for name, value in parameters.items()}
        limit = whole("move_limit", options.pop("move_limit"))
        rules = type(self.rules)(**options) if options else self.rules
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.action_names(rules)),
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=limit,
        )
        super().__init__(self.game_type, info, parameters)
        self.rules = rules

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self.rules.start())

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> _Observer:
        return _Observer(self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(load, move_limit=self.max_game_length()), (self.rules,)


class _Position(NamedTuple):
    state: State
    plies_left: int

    def __deepcopy__(self, memo: object) -> Self:
        return self  # immutable, and OpenSpiel copies it for every simulation


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _SpielGame, state: State) -> None:
        super().__init__(game)
        self._position = _Position(state, game.max_game_length())

    @property
    def state(self) -> State:
        """The position as boardwidget has it."""
        return self._position.state

    def current_player(self) -> Any:
        state = self._position.state
        return (
            pyspiel.PlayerId.TERMINAL if self.is_terminal() else state.game.sides.index(state.turn)
        )

    def is_terminal(self) -> bool:
        state, plies_left = self._position
        return state.outcome is not None or plies_left == 0

    def returns(self) -> list[float]:
        return encoding.rewards(self.state)

    def _legal_actions(self, player: int) -> list[int]:
        return encoding.actions(self.state)

    def _apply_action(self, action: int) -> None:
        state, plies_left = self._position
        self._position = _Position(state.play(encoding.move_of(state, action)), plies_left - 1)

    def _action_to_string(self, player: int, action: int) -> str:
        return encoding.name_of(self.state.game, action)

    def __str__(self) -> str:
        """Tabular methods take this for the state's identity, so it leaves nothing out."""
        state, plies_left = self._position
        limit = "" if state.outcome else f", with {plies_left} plies to the move limit"
        return f"{state}\n{_describe(state)}{limit}"


class _Observer:
    """The position says all there is to know, so it is the information state too."""

    def __init__(self, game: Game) -> None:
        planes = np.zeros(encoding.shape(game), np.float32)
        self.tensor, self.dict = planes.reshape(-1), {"observation": planes}

    def set_from(self, position: SpielState, player: int) -> None:
        state = position.state
        self.tensor[:] = encoding.planes(state, state.game.sides[player]).ravel()

    def string_from(self, position: SpielState, player: int) -> str:
        return _describe(position.state)


def _describe(state: State) -> str:
    """Each side's pieces, oldest first, and whose turn it is."""
    parts = [*(" ".join(state.pieces(side)) for side in state.game.sides), state.turn]
    if is_dataclass(state) and not type(state).__module__.startswith("boardwidget."):
        # A game of the user's own may keep more than its board shows, such as the right to pass.
        names = [each.name for each in fields(state) if each.compare]
        parts += [_text(getattr(state, name)) for name in names if name not in ("game", "turn")]
    return " / ".join(parts)


def _text(value: object) -> str:
    """`repr`, but the same for equal sets, whose order is arbitrary."""
    if isinstance(value, frozenset | set):
        return f"{{{', '.join(sorted(map(_text, value)))}}}"
    return f"({', '.join(map(_text, value))})" if isinstance(value, tuple) else repr(value)


for _kind in built_in().values():
    _register(_kind())
