"""PUCT from many positions at once, with one call of the network for each batch of leaves."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules import State
from ...rules.steps import Flags, Observations, Positions, Steps
from ...search.budget import Budget
from ...solver import compiled
from ..network import EXPLORATION, Floats, Network, ask
from ..starts import starts
from . import tree

MOST_BYTES = 8 * 2**30


class Roots(NamedTuple):
    """What each search found. All but the observations are indexed by position and action."""

    observations: Observations
    masks: Flags
    priors: Floats
    visits: NDArray[np.int32]
    totals: Floats  # for the side to move

    def best_actions(self) -> NDArray[np.int64]:
        """The most visited. Ties go to the higher mean, the higher prior, and the lower action."""
        return np.lexsort((-self.priors, -self.totals, -self.visits))[:, 0].astype(np.int64)


class Forest:
    """Room for a tree from each of `starts`. Later searches use it again, from as many or fewer."""

    def __init__(
        self, steps: Steps, starts: Positions, network: Network, playouts: int, exploration: float
    ) -> None:
        self._steps, self._network = steps, network
        self._playouts, self._exploration = playouts, float(exploration)
        positions = len(starts) * (playouts + 1)
        nodes = len(starts) + positions * steps.actions
        if (size := nodes * tree.NODE.itemsize) > MOST_BYTES:
            raise ValueError(
                f"{len(starts):,} games of {playouts:,} playouts could need {size / 2**30:,.1f} "
                f"GB, and the limit is {MOST_BYTES // 2**30} GB. Play fewer games at a time."
            )
        self._nodes = np.empty(nodes, tree.NODE)
        self._positions = np.empty((positions, *starts.shape[1:]), starts.dtype)
        self._kernels = compiled.load(f"{__package__}.kernels", Budget()) or tree

    def search(self, roots: Positions, disturb: Callable[[Floats, Flags], Floats] | None) -> Roots:
        """Search unfinished positions. `disturb` adds noise, given the roots' priors and masks."""
        games, nodes = len(roots), self._nodes
        leaves, (parents, actions) = (
            np.arange(games, dtype=np.int64),
            np.empty((2, games), np.int64),
        )
        nodes[:games], self._used, self._stored = 0, games, 0
        self._expand(leaves, roots, np.zeros(games, np.float32), np.zeros(games, np.bool_))
        moves = nodes[games : self._used]
        observations, masks = self._steps.observe(roots)
        if disturb:
            moves["prior"] = disturb(_by_action(moves["prior"], masks), masks)[masks]
        for _ in range(self._playouts):
            self._kernels.select(nodes, self._exploration, leaves, parents, actions)
            self._expand(leaves, *self._steps.play(self._positions.take(parents, 0), actions))
        found = (_by_action(moves[field], masks) for field in ("prior", "visits", "total"))
        return Roots(observations, masks, *found)

    def _expand(
        self,
        leaves: NDArray[np.int64],
        positions: Positions,
        rewards: NDArray[np.float32],
        ended: Flags,
    ) -> None:
        steps, first = self._steps, self._stored
        self._stored += len(positions)
        self._positions[first : self._stored] = positions
        unfinished = positions.compress(~ended, 0)
        if len(unfinished):
            observations, masks = steps.observe(unfinished)
            weights, values = ask(self._network, observations, steps.actions)
        else:
            masks, weights, values = np.empty((0, 0), np.bool_), np.empty((0, 0)), np.empty(0)
        turns = steps.turns(positions)
        self._used = self._kernels.expand(
            self._nodes, self._used, leaves, first, turns, rewards, ended, masks, weights, values
        )


def _by_action(numbers: NDArray[Any], masks: Flags) -> NDArray[Any]:
    """The numbers of all the roots' moves, spread into a row for each root."""
    spread = np.zeros(masks.shape, numbers.dtype)
    spread[masks] = numbers
    return spread


def search_all(
    states: Sequence[State], network: Network, playouts: int, exploration: float = EXPLORATION
) -> Roots:
    """PUCT with no noise, from each of some unfinished positions of one game."""
    steps, roots = starts(states, len(states))
    return Forest(steps, roots, network, playouts, exploration).search(roots, None)
