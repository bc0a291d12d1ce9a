"""What self-play gives: positions with their training targets, and the games they came from."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..draw.text import plural
from ..record import Match
from ..rules import Game, encoding, moves
from ..rules.steps import Flags, Observations, Positions
from ..solver.knowledge import knowledge_of


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """Positions from self-play. Each array has a row for each, game by game and ply by ply.

    With symmetries, those rows are followed by all of them again for each turn or reflection.

    Attributes:
        observations: The planes, as the side to move sees them.
        masks: True at each legal action.
        policies: Each action's share of the search's visits.
        values: How the game ended for the side to move: 1, 0 or -1. A truncated game has no
            result, so its rows have their `search_values`.
        search_values: The mean of the search's playouts, for the side to move.
        truncated: Whether the move limit stopped the row's game.
        actions: The action that was played.
        match_numbers: The index of the row's game in `matches`.
    """

    game: Game
    observations: Observations
    masks: Flags
    policies: NDArray[np.float32]
    values: NDArray[np.float32]
    search_values: NDArray[np.float32]
    truncated: Flags
    actions: NDArray[np.int64]
    match_numbers: NDArray[np.int64]
    _starts: Positions
    _symmetries: int = 1

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        """The games, to replay or review. A truncated one is unfinished."""
        played, names = slice(len(self) // self._symmetries), encoding.action_names(self.game)
        games = np.split(self.actions[played], np.diff(self.match_numbers[played]).nonzero()[0] + 1)
        return tuple(
            Match.from_moves(start, [names[action] for action in actions])
            for start, actions in zip(
                knowledge_of(self.game).steps.unpack(self._starts), games, strict=True
            )
        )

    def __repr__(self) -> str:
        games, cut = len(self._starts), len(np.unique(self.match_numbers[self.truncated]))
        images = f" in {self._symmetries} symmetries" if self._symmetries > 1 else ""
        return (
            f"<{self.game.title} self-play: {plural(games, 'game')}, {cut:,} truncated; "
            f"{plural(len(self) // self._symmetries, 'position')}{images}>"
        )

    def with_symmetries(self) -> Self:
        """These rows under each turn and reflection that the rules respect."""
        if self._symmetries > 1:
            return self
        images = symmetries(self.game)
        by_square = self.observations.reshape(len(self), -1, len(encoding.PLANES))
        planes = np.concatenate([by_square.take(squares, 1) for squares, _ in images])
        return replace(
            self,
            observations=planes.reshape(-1, *self.observations.shape[1:]),
            masks=np.concatenate([self.masks.take(actions, 1) for _, actions in images]),
            policies=np.concatenate([self.policies.take(actions, 1) for _, actions in images]),
            actions=np.concatenate([actions.argsort()[self.actions] for _, actions in images]),
            values=np.tile(self.values, len(images)),
            search_values=np.tile(self.search_values, len(images)),
            truncated=np.tile(self.truncated, len(images)),
            match_numbers=np.tile(self.match_numbers, len(images)),
            _symmetries=len(images),
        )


@lru_cache(maxsize=32)
def symmetries(game: Game) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """For each symmetry, the identity first: where each square, and each action, comes from."""
    action_of, found = encoding.action_of(game), []
    for image in knowledge_of(game).symmetries:
        squares = np.argsort([game.squares.index(image[square]) for square in game.squares])
        actions = np.empty(len(encoding.action_names(game)), np.intp)
        for move, action in action_of.items():
            actions[action_of["".join(image[each] for each in moves.squares(move)) or move]] = (
                action
            )
        found.append((squares, actions))
    return found
