"""Many games of one kind, stepped together."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..rules import IllegalMove, State, encoding
from ..rules.options import whole, whole_or_none
from ..rules.steps import Flags, Observations
from .starts import MOST_GAMES, Source, starts


class VectorEnv:
    """A batch of games that take one action each at every step. A finished game starts again.

    Observations are int8, indexed by game, file, rank and plane, as the side to move sees them.
    A mask is True at each legal action. A side may move twice running: `turns` says who moves.

    Args:
        game: A game, its name, a position to start from, or a list of such positions.
        games: How many to play at once.
        move_limit: The plies after which a game is truncated, or None.

    >>> env = bw.VectorEnv("connect-four", 1024)
    >>> observations, masks = env.reset()
    >>> observations, masks, rewards, terminated, truncated = env.step(masks.argmax(axis=1))
    >>> observations.shape, masks.shape, env.states[0].at("a1")
    ((1024, 7, 6, 6), (1024, 7), 'red')
    """

    def __init__(self, game: Source, games: int, move_limit: int | None = 200) -> None:
        self.games = whole("games", games, most=MOST_GAMES)
        self.move_limit = whole_or_none("move_limit", move_limit)
        self._steps, self._starts = starts(game, self.games)
        self.game = self._steps.game
        self.action_names = encoding.action_names(self.game)
        self.observation_shape = encoding.shape(self.game)
        self._rows = np.arange(self.games) * self._steps.actions  # where each begins in the masks
        self.reset()

    def reset(self) -> tuple[Observations, Flags]:
        """Start every game again, and return (observations, masks)."""
        self._positions = self._reached = self._starts
        self._plies = np.zeros(self.games, np.int64)
        observations, self._masks = self._steps.observe(self._starts)
        return observations, self._masks.copy()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, Flags, NDArray[np.float32], Flags, Flags]:
        """Play one action in each. Return (observations, masks, rewards, terminated, truncated).

        A reward is for the side that moved: 1 if it won, -1 if its move lost, and otherwise 0.
        The rules ended a terminated game, and the move limit a truncated one. The observation of
        either is that of its new start. An illegal action raises IllegalMove, and no game moves.
        """
        reached, rewards, terminated = self._steps.play(self._positions, self._legal(actions))
        plies = self._plies + 1
        truncated = (plies == (self.move_limit or 0)) & ~terminated
        over, positions = (terminated | truncated).nonzero()[0], reached.copy()
        positions[over], plies[over] = self._starts.take(over, 0), 0
        observations, masks = self._steps.observe(positions)
        self._positions, self._reached, self._plies, self._masks = positions, reached, plies, masks
        return observations, masks.copy(), rewards, terminated, truncated

    @property
    def turns(self) -> NDArray[np.int8]:
        """Each game's side to move, as its index in `game.sides`."""
        return self._steps.turns(self._positions)

    @property
    def states(self) -> list[State]:
        """Each game's position."""
        return self._steps.unpack(self._positions)

    @property
    def final_observations(self) -> Observations:
        """What the last step reached before any game started again, to value a truncated one by."""
        return self._steps.observe(self._reached)[0]

    def __repr__(self) -> str:
        return f"VectorEnv({self.game!r}, {self.games}, move_limit={self.move_limit})"

    def _legal(self, actions: Any) -> NDArray[np.int64]:
        given = np.asarray(actions)
        if given.shape not in ((self.games,), (self.games, 1)):
            raise ValueError(
                f"step takes an action for each game, in the shape {(self.games,)}, "
                f"not {given.shape}."
            )
        if given.dtype.kind not in "iu":
            raise IllegalMove(
                f"Actions are integers, not {given.dtype.name}: {reprlib.repr(given.tolist())}."
            )
        chosen = given.astype(np.int64).reshape(self.games)
        known = (chosen >= 0) & (chosen < self._steps.actions)
        legal = known & self._masks.take(self._rows + chosen, mode="clip")
        if not legal.all():
            first = int(legal.argmin())
            state, action = self._steps.unpack(self._positions[[first]])[0], given.item(first)
            try:
                encoding.move_of(state, action)
            except IllegalMove as error:
                raise IllegalMove(f"Game {first} cannot take action {action}. {error}") from None
        return chosen
