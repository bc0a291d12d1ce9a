"""Any game as a PettingZoo environment, and a policy trained there as a player."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..ai.player import Player, name_of
from ..record import Match
from ..rules import Game, State
from ..rules.game import choice
from .extras import needs

with needs("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import encoding

__all__ = ["env", "observation", "player"]

Observation = dict[str, Any]
_RENDER_MODES = ("ansi", "human", "svg")


def env(
    game: Game | State | str, *, move_limit: int | None = 200, render_mode: str | None = None
) -> AECEnv:
    """An AEC environment whose agents are the game's sides. It truncates at `move_limit` plies."""
    return OrderEnforcingWrapper(_Env(Match.from_moves(game, move_limit=move_limit), render_mode))


def observation(state: State, side: str | None = None) -> Observation:
    """What the environment shows `side` in `state`; by default, the side to move."""
    side = state.turn if side is None else state.game.side(side)
    mask = np.zeros(len(state.game.squares), np.int8)
    if side == state.turn:
        mask[encoding.actions(state)] = 1
    return {"observation": encoding.planes(state, side), "action_mask": mask}


def player(policy: Callable[[Observation], Any]) -> Player:
    """`policy` as a player for a board or a tournament.

    It takes an observation. It returns an action, or a score for every action, in which case the
    best legal one is played.
    """

    def play(state: State) -> str:
        seen = observation(state)
        answer, mask = np.squeeze(policy(seen)), seen["action_mask"]
        if answer.ndim == 0:
            return encoding.square_of(state.game, answer.item())
        if answer.size != mask.size:
            raise ValueError(
                f"A policy returns an action or {mask.size} scores, not {answer.size} scores."
            )
        return state.game.squares[max(encoding.actions(state), key=answer.ravel().__getitem__)]

    play.__name__ = name_of(policy)  # type: ignore[arg-type]
    return play


class _Env(AECEnv):  # type: ignore[misc]
    def __init__(self, start: Match, render_mode: str | None) -> None:
        super().__init__()
        if start.outcome:
            raise ValueError(f"The game is over in this position. {start.status}")
        game = start.game
        self._start = self.match = start
        self.metadata = {
            "name": f"boardwidget_{game.name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = render_mode and choice("render_mode", render_mode, _RENDER_MODES)
        self.possible_agents = list(game.sides)
        self.action_spaces = {side: spaces.Discrete(len(game.squares)) for side in game.sides}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=spaces.Box(0, encoding.OLDEST, encoding.shape(game), np.int8),
                action_mask=spaces.Box(0, 1, (len(game.squares),), np.int8),
            )
            for side in game.sides
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start again. The games have no chance in them, so `seed` has nothing to do."""
        self.match = self._start
        self.agents = list(self.possible_agents)
        self.infos: dict[str, Any] = {side: {} for side in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._follow_match()

    def observe(self, agent: str) -> Observation:
        seen = observation(self.match.state, agent)
        if self.match.outcome:
            seen["action_mask"][:] = 0  # at the move limit, the rules alone would allow more
        return seen

    def step(self, action: Any) -> None:
        if self.match.outcome:
            self._was_dead_step(action)
            return
        self.match = self.match.play(encoding.square_of(self.match.game, action))
        self._follow_match()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.match, end="\n\n")
            return None
        return self.match._repr_svg_() if self.render_mode == "svg" else str(self.match)

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_match(self) -> None:
        state = self.match.state
        self.agent_selection = state.turn
        self.rewards = dict(zip(self.agents, encoding.rewards(state), strict=True))
        self.terminations = dict.fromkeys(self.agents, state.outcome is not None)
        self.truncations = dict.fromkeys(self.agents, self.match.outcome != state.outcome)
