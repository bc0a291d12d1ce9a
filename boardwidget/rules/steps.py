"""The rules for a batch of positions at once, with arrays in and out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import encoding
from .game import Game, State

Positions = NDArray[Any]  # one along the first axis for each game, in a form that only Steps reads
Observations = NDArray[np.int8]
Flags = NDArray[np.bool_]


class Steps:
    """The default, which asks the Python rules about each position in turn.

    No method changes its arguments.
    """

    def __init__(self, game: Game) -> None:
        self.game, self.actions = game, len(encoding.action_names(game))

    def pack(self, states: Sequence[State]) -> Positions:
        return np.fromiter(states, object, len(states))

    def unpack(self, positions: Positions) -> list[State]:
        return list(positions)

    def turns(self, positions: Positions) -> NDArray[np.int8]:
        """Each side to move, as its index in `game.sides`."""
        return np.array([self.game.sides.index(state.turn) for state in positions], np.int8)

    def observe(self, positions: Positions) -> tuple[Observations, Flags]:
        """The planes of each side to move, and its legal actions if the game is not over."""
        states = self.unpack(positions)
        observations, masks = encoding.observe(states)
        for index in np.flatnonzero(~masks.any(axis=1)):
            if not states[index].outcome:
                raise ValueError(
                    f"This position has no legal move and no outcome:\n{states[index]}"
                )
        return observations, masks

    def play(
        self, positions: Positions, actions: NDArray[np.int64]
    ) -> tuple[Positions, NDArray[np.float32], Flags]:
        """The positions after a legal action in each, the movers' rewards, and which are over."""
        moves = zip(positions, actions.tolist(), strict=True)
        after = [state.play(encoding.move_of(state, action)) for state, action in moves]
        movers = zip(after, self.turns(positions), strict=True)
        rewards = np.array([encoding.rewards(state)[mover] for state, mover in movers], np.float32)
        return self.pack(after), rewards, np.array([each.outcome is not None for each in after])
