"""Positions and moves as the numbers that learning code takes.

An action is a move's index in `game.possible_moves()`.
"""

import operator
import reprlib
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules import Game, IllegalMove, State, grid
from ..solver.knowledge import knowledge_of

PLANES = ("mine", "theirs", "my ages", "their ages", "blinking", "my turn")
OLDEST = 3


def shape(game: Game) -> tuple[int, int, int]:
    return *grid.dimensions(game.size), len(PLANES)


def planes(state: State, side: str) -> NDArray[np.int8]:
    """The position as `side` sees it, indexed by file, rank and plane.

    An age runs from 1, the newest mark, to 3. It is 0 in games whose pieces do not expire.
    """
    game = state.game
    squares, depth = game.squares, len(PLANES)
    seen = bytearray([0, 0, 0, 0, 0, state.turn == side] * len(squares))
    expires = knowledge_of(game).marks_vanish
    for plane, owner in enumerate((side, game.opponent(side))):
        for age, square in enumerate(reversed(state.pieces(owner)), 1):
            at = squares.index(square) * depth + plane
            seen[at], seen[at + 2] = 1, age if expires else 0
    if blinking := state.blinking:
        seen[squares.index(blinking) * depth + PLANES.index("blinking")] = 1
    return np.frombuffer(seen, np.int8).reshape(shape(game))


@lru_cache(maxsize=32)
def moves(game: Game) -> tuple[str, ...]:
    """The move of each action."""
    return tuple(game.possible_moves())


@lru_cache(maxsize=32)
def _action_of(game: Game) -> dict[str, int]:
    return {move: action for action, move in enumerate(moves(game))}


def actions(state: State) -> list[int]:
    """The legal actions, in ascending order."""
    action_of, legal = _action_of(state.game), state.legal_moves()
    try:
        return sorted([action_of[move] for move in legal])
    except KeyError as error:
        raise ValueError(
            f"The legal move {error} has no action. Give {type(state.game).__name__} a "
            "possible_moves() method that returns every move that is ever legal."
        ) from None


def move_of(game: Game, action: Any) -> str:
    try:
        index = operator.index(action)
    except TypeError:
        index = -1
    known = moves(game)
    if not 0 <= index < len(known):
        span = f"0 to {len(known) - 1}"
        raise IllegalMove(f"An action is a whole number from {span}, not {reprlib.repr(action)}.")
    return known[index]


def rewards(state: State) -> list[float]:
    """1 for the winner and -1 for the loser, in the order of `game.sides`. Otherwise 0."""
    winner = state.outcome.winner if state.outcome else None
    return [0.0 if winner is None else 1.0 if side == winner else -1.0 for side in state.game.sides]
