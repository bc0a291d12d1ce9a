"""OpenSpiel's bots, policies and learning agents as players."""

import random
import reprlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from inspect import signature
from typing import Any

import pyspiel
from open_spiel.python import rl_agent, rl_environment

from ...rules import State, encoding
from ...search.player import name_of, unfinished
from .game import SpielState, spiel_state


def player(agent: Any) -> Callable[[State], str]:
    """An OpenSpiel bot, policy or learning agent as a player. A policy plays its likeliest action.

    For agents that are built for one player, pass a list of the two. Most bots cannot be sent to
    another process: for a tournament, pass a function that makes one from the OpenSpiel game, or
    from the game and the player's number.
    """
    agents = list(agent) if isinstance(agent, list | tuple) else [agent, agent]
    if len(agents) != 2 or not all(_is_agent(each) or callable(each) for each in agents):
        raise TypeError(
            "player takes an OpenSpiel bot, policy or agent, a list of one for each side, or a "
            f"function that makes one, not {reprlib.repr(agent)}."
        )

    def play(state: State) -> str:
        return _move(agents[state.game.sides.index(state.turn)], state)

    play.__name__ = name_of(agents[0])
    return play


def _move(agent: Any, state: State) -> str:
    position = spiel_state(unfinished(state))
    game, mover = position.get_game(), position.current_player()
    if not _is_agent(agent):
        required = [each.default is each.empty for each in signature(agent).parameters.values()]
        agent = agent(game, mover) if sum(required) > 1 else agent(game)
    if (built_for := _player_id(agent, game)) not in (None, mover):
        raise ValueError(
            f"This {name_of(agent)} was built for player {built_for}, but "
            f"{state.turn.title()} is player {mover}. Pass a list of one for each side, in their "
            "order, or a function that makes one from (game, player_id)."
        )
    return encoding.move_of(state, _action(agent, position))


def _is_agent(agent: object) -> bool:
    acts = hasattr(agent, "step") or hasattr(agent, "action_probabilities")
    return acts and not isinstance(agent, type)


def _action(agent: Any, position: pyspiel.State) -> Any:
    if isinstance(agent, pyspiel.MCTSBot):  # its step() drops the GIL, which our states need
        best = agent.mcts_search(position).best_child()  # None if it had no time at all
        return best.action if best else position.legal_actions()[0]
    if isinstance(agent, rl_agent.AbstractAgent):
        environment = rl_environment.Environment(position.get_game())
        environment.set_state(position)
        return agent.step(environment.get_time_step(), is_evaluation=True).action
    if type(agent) is pyspiel.Bot:  # compiled, so its step() drops the GIL too. This keeps it.
        try:
            pyspiel.evaluate_bots(_OneMove(position.get_game(), position.state), [agent] * 2, 0)
        except _Chosen as chosen:
            return chosen.args[0]
    if hasattr(agent, "step"):
        return agent.step(position)
    chances = agent.action_probabilities(position)
    return max(chances, key=chances.get)


def _player_id(agent: Any, game: pyspiel.Game) -> int | None:
    """The one player that `agent` can be, or None if it plays either side."""
    if type(agent) is pyspiel.Bot:  # compiled: it won't say, and on the wrong side it crashes
        probe = _Probe(game)
        with suppress(LookupError, RuntimeError):
            agent.step(probe)
        return probe.asked_for
    found = getattr(agent, "player_id", getattr(agent, "_player_id", None))
    return None if found is None else int(found() if callable(found) else found)


class _Chosen(Exception):
    """Carries a bot's action out of `evaluate_bots`."""


class _OneMove(SpielState):
    def _apply_action(self, action: int) -> None:
        raise _Chosen(action)


class _Probe(pyspiel.State):  # type: ignore[misc]
    """A state in which both players may move. It notes whose actions a bot asks for."""

    asked_for: int | None = None

    def current_player(self) -> Any:
        return pyspiel.PlayerId.SIMULTANEOUS

    def is_terminal(self) -> bool:
        return False

    def _legal_actions(self, player: int) -> list[int]:
        self.asked_for = player if player >= 0 else None
        raise LookupError  # before the bot can act on an answer


@dataclass(frozen=True)
class MCTSBot:
    """OpenSpiel's own MCTS, with its solver and random rollouts, as a player.

    It runs `simulations` a move or, if that is given, for `seconds`.
    """

    simulations: int = 1000
    seconds: float | None = None
    seed: int | None = None
    uct_c: float = 2.0

    __name__ = "OpenSpiel MCTS"

    def __post_init__(self) -> None:
        if self.simulations < 2 or (self.seconds is not None and not self.seconds > 0):
            raise ValueError("MCTSBot takes at least 2 simulations, or seconds above 0.")

    def __call__(self, state: State) -> str:
        return _move(self._build, state)

    def _build(self, game: pyspiel.Game) -> pyspiel.MCTSBot:
        # `random` itself is asked, so that a seeded tournament repeats.
        seed = random.getrandbits(31) if self.seed is None else self.seed % 2**31
        return pyspiel.MCTSBot(
            game,
            pyspiel.RandomRolloutEvaluator(1, seed),
            self.uct_c,
            max_simulations=self.simulations,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
            max_wall_clock_time=self.seconds or -1,
        )
