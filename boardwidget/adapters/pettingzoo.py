"""Any game as a PettingZoo environment, and a policy trained there as a player."""

from collections.abc import Callable
from typing import Any

from ..draw.board import picture
from ..draw.diagram import diagram
from ..rules import Game, State, as_state, caption, drawable
from ..rules.options import choice, whole_or_none
from ..search.player import name_of
from . import needs

with needs("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ..rules import encoding

__all__ = ["env", "observation", "player"]

Observation = dict[str, Any]
_RENDER_MODES = ("ansi", "human", "svg")


def env(
    game: Game | State | str, *, move_limit: int | None = 200, render_mode: str | None = None
) -> AECEnv:
    """An AEC environment whose agents are the game's sides.

    Args:
        game: A game, its name, or the position to start from.
        move_limit: The plies after which a game is truncated, or None.
        render_mode: "ansi", "human" or "svg".

    >>> from boardwidget.adapters import pettingzoo
    >>> pettingzoo.env("oustwit").possible_agents
    ['red', 'blue']
    """
    return OrderEnforcingWrapper(_Env(as_state(game), move_limit, render_mode))


def observation(state: State, side: str | None = None) -> Observation:
    """What the environment shows `side` in `state`; by default, the side to move."""
    side = state.turn if side is None else state.game.side(side)
    mask = np.zeros(len(encoding.action_names(state.game)), np.int8)
    if side == state.turn:
        mask[encoding.actions(state)] = 1
    return {"observation": encoding.planes(state, side), "action_mask": mask}


def player(policy: Callable[[Any], Any]) -> Callable[[State], str]:
    """`policy` as a player for a board or a tournament.

    It takes an observation. It returns an action, or a score for every action, in which case the
    best legal one is played.
    """

    def play(state: State) -> str:
        seen = observation(state)
        answer, mask = np.squeeze(policy(seen)), seen["action_mask"]
        if answer.ndim == 0:
            return encoding.move_of(state, answer.item())
        if answer.size != mask.size:
            raise ValueError(
                f"A policy returns an action or {mask.size} scores, not {answer.size} scores."
            )
        best = max(encoding.actions(state), key=answer.ravel().__getitem__)
        return encoding.move_of(state, best)

    play.__name__ = name_of(policy)
    return play


class _Env(AECEnv):  # type: ignore[misc]
    def __init__(self, start: State, move_limit: int | None, render_mode: str | None) -> None:
        super().__init__()
        if start.outcome:
            raise ValueError(f"The game is over in this position. {caption(start)}")
        game, move_limit = start.game, whole_or_none("move_limit", move_limit)
        self._start, self._move_limit, self.position = start, move_limit, start
        self.moves: list[str] = []
        self.metadata = {
            "name": f"boardwidget_{game.name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = render_mode and choice("render_mode", render_mode, _RENDER_MODES)
        self.possible_agents = list(game.sides)
        actions = len(encoding.action_names(game))
        self.action_spaces = {side: spaces.Discrete(actions) for side in game.sides}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=spaces.Box(0, encoding.OLDEST, encoding.shape(game), np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for side in game.sides
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start again. The games have no chance in them, so `seed` has nothing to do."""
        self.position, self.moves = self._start, []
        self.agents = list(self.possible_agents)
        self.infos: dict[str, Any] = {side: {} for side in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._follow_position()

    def observe(self, agent: str) -> Observation:
        seen = observation(self.position, agent)
        if self._truncated():
            seen["action_mask"][:] = 0
        return seen

    def step(self, action: Any) -> None:
        if self.position.outcome or self._truncated():
            self._was_dead_step(action)
            return
        move = encoding.move_of(self.position, action)
        self.position = self.position.play(move)
        self.moves.append(move)
        self._follow_position()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "svg":
            return picture(drawable(self.position, self.moves[-1] if self.moves else None))
        if self.render_mode == "human":
            print(diagram(drawable(self.position)), end="\n\n")
            return None
        return diagram(drawable(self.position))

    def close(self) -> None:
        """There is nothing to release."""

    def _truncated(self) -> bool:
        return len(self.moves) == self._move_limit and not self.position.outcome

    def _follow_position(self) -> None:
        state = self.position
        self.agent_selection = state.turn
        self.rewards = dict(zip(self.agents, encoding.rewards(state), strict=True))
        self.terminations = dict.fromkeys(self.agents, state.outcome is not None)
        self.truncations = dict.fromkeys(self.agents, self._truncated())
