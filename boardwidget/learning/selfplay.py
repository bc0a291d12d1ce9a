"""AlphaZero's self-play: a network plays both sides of many games, with PUCT."""

import math
import sys
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from ..rules.options import number, whole
from ..rules.steps import Flags, Positions, Steps
from .batch import Batch
from .forest import Forest, Roots
from .network import EXPLORATION, NOISE_CONCENTRATION, Floats, Network
from .starts import MOST_GAMES, Source, starts

_PATIENCE = 2  # seconds before the progress bar shows, so that a training loop stays quiet


def self_play(
    game: Source,
    network: Network,
    games: int = 256,
    playouts: int = 50,
    *,
    seed: int | None = None,
    exploration: float = EXPLORATION,
    noise: float = 0.25,
    temperature: float = 1.0,
    temperature_moves: int | None = None,
    random_moves: int = 0,
    move_limit: int = 200,
    symmetries: bool = True,
    progress: bool = True,
) -> Batch:
    """Let a network play itself with PUCT, and return the positions with their training targets.

    The result has `.observations`, `.masks`, `.policies` and `.values`, with a row for each
    position, and the games as `.matches`.

    Args:
        game: A game, its name, a position to start from, or a list of such positions.
        network: Takes a batch of observations, and returns (priors, values): a weight for each
            action, and -1 to 1 for the side to move. The batch has one leaf from each game at most.
        games: How many to play, all at once.
        playouts: For each move.
        seed: Makes the games the same on every run.
        exploration: The weight of U against Q.
        noise: The share of each root's priors that is Dirichlet noise, from 0 to 1.
        temperature: A move is drawn in proportion to visits ** (1 / temperature), and 0 plays the
            most visited. The policies are the shares of the visits, whatever the temperature.
        temperature_moves: The plies after which the temperature is 0, or None to keep it.
        random_moves: Each game opens with up to this many random plies, which are not recorded.
        move_limit: The recorded plies after which a game is truncated. It is then not called a
            draw: its values are the searches' own.
        symmetries: Whether to add each position's turns and reflections, where the rules allow.
        progress: Whether a long run shows a progress bar.

    >>> import numpy as np
    >>> def network(observations):
    ...     return np.ones((len(observations), 9)), np.zeros(len(observations))
    >>> batch = bw.self_play("tictactoe", network, games=16, playouts=20, seed=1)
    >>> batch.observations.shape[1:], batch.policies.shape[1:], len(batch.matches)
    ((3, 3, 6), (9,), 16)
    """
    if not callable(network):
        raise TypeError("network takes a function from observations to (priors, values).")
    games, playouts = whole("games", games, most=MOST_GAMES), whole("playouts", playouts)
    exploration, noise = number("exploration", exploration), number("noise", noise, most=1)
    temperature, move_limit = number("temperature", temperature), whole("move_limit", move_limit)
    random_moves = whole("random_moves", random_moves, least=0)
    warm = (
        math.inf if temperature_moves is None else whole("temperature_moves", temperature_moves, 0)
    )
    chance = np.random.default_rng(seed)

    steps, first = starts(game, games)
    forest = Forest(steps, first, network, playouts, exploration)
    first = _opened(steps, first, random_moves, chance)
    positions, playing, plies = first, np.arange(games), list[_Ply]()
    results = np.full(games, np.nan, np.float32)  # for the first side
    with tqdm(
        desc="Self-play",
        total=games,
        unit="game",
        leave=False,
        file=sys.stdout,  # a notebook would keep an empty red strip where stderr's bar had been
        delay=_PATIENCE,
        miniters=0,
        disable=not progress,
    ) as bar:
        while len(playing) and len(plies) < move_limit:
            roots = forest.search(positions, partial(_with_noise, noise, chance) if noise else None)
            actions = _choose(roots, temperature if len(plies) < warm else 0, chance)
            signs = 1 - 2 * steps.turns(positions)
            plies.append(_Ply.of(roots, playing, signs, actions))
            positions, rewards, ended = steps.play(positions, actions)
            results[playing[ended]] = (rewards * signs)[ended]
            positions, playing = positions[~ended], playing[~ended]
            bar.set_postfix_str(f"ply {len(plies)}", refresh=False)
            bar.update(ended.sum())
    batch = _gather(steps, first, plies, results)
    return batch.with_symmetries() if symmetries else batch


class _Ply(NamedTuple):
    """A row for each game that was still being played."""

    match_numbers: NDArray[np.int64]
    signs: NDArray[np.int8]  # 1 where the first side is to move, and -1 where the second is
    observations: NDArray[np.int8]
    masks: Flags
    policies: NDArray[np.float32]
    search_values: NDArray[np.float32]
    actions: NDArray[np.int64]

    @classmethod
    def of(
        cls,
        roots: Roots,
        playing: NDArray[np.int64],
        signs: NDArray[np.int8],
        actions: NDArray[np.int64],
    ) -> "_Ply":
        playouts = roots.visits[0].sum()
        policies = (roots.visits / playouts).astype(np.float32)
        means = (roots.totals.sum(axis=1) / playouts).astype(np.float32)
        return cls(playing, signs, roots.observations, roots.masks, policies, means, actions)


def _gather(
    steps: Steps, first: Positions, plies: list[_Ply], results: NDArray[np.float32]
) -> Batch:
    order = np.concatenate([ply.match_numbers for ply in plies]).argsort(kind="stable")
    rows = _Ply(*(np.concatenate(each).take(order, 0) for each in zip(*plies, strict=True)))
    values = results[rows.match_numbers] * rows.signs + 0  # adding 0 turns -0.0 into 0.0
    truncated = np.isnan(values)
    return Batch(
        steps.game,
        rows.observations,
        rows.masks,
        rows.policies,
        np.where(truncated, rows.search_values, values),
        rows.search_values,
        truncated,
        rows.actions,
        rows.match_numbers,
        first,
    )


def _opened(
    steps: Steps, positions: Positions, most: int, chance: np.random.Generator
) -> Positions:
    """Each position after 0 to `most` random plies. It stops before a move that ends the game."""
    positions, lengths = positions.copy(), chance.integers(most + 1, size=len(positions))
    moving = lengths.nonzero()[0]
    while len(moving):
        before = positions[moving]
        after, _, ended = steps.play(before, _draw(steps.observe(before)[1], chance))
        moving = moving[~ended]
        positions[moving] = after[~ended]
        lengths[moving] -= 1
        moving = moving[lengths[moving] > 0]
    return positions


def _with_noise(share: float, chance: np.random.Generator, priors: Floats, masks: Flags) -> Floats:
    # Gamma variates that are scaled to sum to 1 follow a Dirichlet distribution.
    noise = chance.standard_gamma(masks * NOISE_CONCENTRATION / masks.sum(axis=1, keepdims=True))
    shares: Floats = noise / noise.sum(axis=1, keepdims=True)
    return (1 - share) * priors + share * shares


def _choose(roots: Roots, temperature: float, chance: np.random.Generator) -> NDArray[np.int64]:
    if not temperature:
        return roots.best_actions()
    # As shares of the largest, the powers cannot overflow.
    shares = roots.visits / roots.visits.max(axis=1, keepdims=True)
    return _draw(shares ** (1 / temperature), chance)


def _draw(weights: Floats | Flags, chance: np.random.Generator) -> NDArray[np.int64]:
    """An action from each row, in proportion to its weight."""
    bounds = weights.cumsum(axis=1)
    drawn = chance.random((len(weights), 1)) * bounds[:, -1:]
    return np.asarray((bounds > drawn).argmax(axis=1), np.int64)
