"""`accuracy`: the exam of a player or a network, marked by the true result of every move."""

import reprlib
from collections.abc import Sequence
from random import Random
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from ..rules import Game, as_game, encoding
from ..rules.options import whole_or_none
from ..search.player import Player, Searcher, name_of
from ..solver.levels import as_player
from .exam.proved import DRAW, LOSS, WIN
from .exam.questions import Questions, questions_of
from .exam.report import Accuracy, Mistake, Result, Share
from .network import Network, ask
from .puct import PUCT

BATCH = 1024  # the most positions that a network is given at once
WORST = 8
QUIET_SECONDS = 2  # an exam that is over by then shows no progress
_RESULTS: dict[int, Result] = {WIN: "win", DRAW: "draw", LOSS: "loss"}

Integers = NDArray[np.intp]


def accuracy(
    player: Player | Network | str | int,
    game: Game | str,
    positions: int | None = 1000,
    *,
    seed: int | None = 0,
    progress: bool = True,
) -> Accuracy:
    """How often a player's move keeps the true result: a win a win, and a draw a draw.

    Only positions in which some move would not are asked. They are drawn from every position of
    tic-tac-toe or of a small game of your own, and from some 3,000 of Oustwit or Connect Four.

    Args:
        player: A level, a function from a state to a move, or a network. A network plays the
            legal action to which it gives the most weight.
        game: A game or its name.
        positions: The most positions to ask, or None for all.
        seed: Chooses the positions, and seeds a built-in player that has no seed of its own.
        progress: Whether to show how a long exam is going.

    >>> bw.accuracy("perfect", "tictactoe", positions=100).score
    1.0
    """
    count, game = whole_or_none("positions", positions), as_game(game)
    examined: Any = as_player(cast(Player, player), seed)  # a network passes as any function does
    questions = questions_of(game)
    rows = np.arange(len(questions))
    if count and count < len(rows):
        rows = np.array(Random(seed).sample(range(len(rows)), count))

    is_network = not isinstance(examined, Searcher) and _is_network(examined, questions)
    answer = _network_actions if is_network else _player_actions
    size = BATCH if is_network or isinstance(examined, PUCT) else 1
    actions: list[int] = []
    with tqdm(
        total=len(rows), unit=" positions", delay=QUIET_SECONDS, leave=False, disable=not progress
    ) as bar:
        for start in range(0, len(rows), size):
            actions += answer(examined, questions, rows[start : start + size])
            bar.update(len(actions) - bar.n)
    name = "The network" if is_network else name_of(examined)
    return _report(name, questions, rows, np.array(actions))


def _is_network(function: Any, questions: Questions) -> bool:
    """Both kinds are plain functions, so it is tried on a position, and then on observations."""
    try:
        if isinstance(returned := function(questions.state(0)), str):
            return False
        raise TypeError(f'It returned {reprlib.repr(returned)}, not a move such as "a1".')
    except Exception as error:
        try:
            function(questions.observations[:2].copy())
        except Exception as other:
            raise TypeError(
                f"{name_of(function)} works neither as a player nor as a network.\n"
                f"Given a state: {type(error).__name__}: {error}\n"
                f"Given observations: {type(other).__name__}: {other}"
            ) from other
    return True


def _network_actions(network: Network, questions: Questions, rows: Integers) -> Sequence[int]:
    masks = questions.masks[rows]
    weights, _ = ask(network, questions.observations[rows], masks.shape[1])
    return list(np.where(masks, weights, -1).argmax(axis=1).tolist())


def _player_actions(player: Player, questions: Questions, rows: Integers) -> Sequence[int]:
    states, action_of = list(map(questions.state, rows)), encoding.action_of(questions.game)
    if isinstance(player, PUCT):
        return [action_of[move] for move in player.moves(states)]
    actions = []
    for state in states:
        try:
            actions.append(action_of[state.parse_move(player(state))])
        except Exception as error:
            error.add_note(f"The position was {state!r}")
            raise
    return actions


def _report(name: str, questions: Questions, rows: Integers, actions: Integers) -> Accuracy:
    kept, plies = questions.right[rows, actions], questions.plies[rows]
    by_chance = questions.right[rows].sum(axis=1) / questions.masks[rows].sum(axis=1)

    def share(chosen: Any) -> Share:
        return Share(float(kept[chosen].mean()), float(by_chance[chosen].mean()), len(kept[chosen]))

    distances = sorted(set(plies.tolist()), key=lambda each: each or np.inf)
    by_distance = {each or None: share(plies == each) for each in distances}
    worst = _worst(questions, rows[~kept], actions[~kept])
    return Accuracy(name, questions.game, *share(slice(None)), by_distance, worst)


def _worst(questions: Questions, rows: Integers, actions: Integers) -> tuple[Mistake, ...]:
    """The mistakes that give up the most, nearest the end first, and no two mirror images."""
    plies, after = questions.plies[rows], questions.results[rows, actions]
    before = np.where(plies, WIN, DRAW)
    order = np.lexsort((plies, plies == 0, after - before))
    _, firsts = np.unique(questions.family[rows[order]], return_index=True)

    def mistake(index: int) -> Mistake:
        state, right = questions.state(rows[index]), questions.right[rows[index]]
        moves = encoding.legal_moves(state)
        return Mistake(
            state,
            moves[actions[index]],
            tuple(move for action, move in moves.items() if right[action]),
            _RESULTS[before[index]],
            _RESULTS[after[index]],
            int(plies[index]) or None,
        )

    return tuple(map(mistake, order[np.sort(firsts)[:WORST]]))
