"""Positions and moves as the numbers that learning code takes.

An action is a move's index in `game.possible_moves()`. In a game with gravity it is a column.
"""

import operator
import reprlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import grid
from .game import Game, IllegalMove, State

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
    expires = getattr(game, "marks_vanish", False)
    for plane, owner in enumerate((side, game.opponent(side))):
        for age, square in enumerate(reversed(state.pieces(owner)), 1):
            at = squares.index(square) * depth + plane
            seen[at], seen[at + 2] = 1, age if expires else 0
    if blinking := state.blinking:
        seen[squares.index(blinking) * depth + PLANES.index("blinking")] = 1
    return np.frombuffer(seen, np.int8).reshape(shape(game))


@lru_cache(maxsize=32)
def action_names(game: Game) -> tuple[str, ...]:
    """What each action stands for: a move, or the letter of a column."""
    return tuple(dict.fromkeys(_name(game, move) for move in game.possible_moves()))


def _name(game: Game, move: str) -> str:
    return move[0] if game.gravity and move in game.squares else move


@lru_cache(maxsize=32)
def action_of(game: Game) -> dict[str, int]:
    """The action of each move that is ever legal."""
    numbers = {name: action for action, name in enumerate(action_names(game))}
    return {move: numbers[_name(game, move)] for move in game.possible_moves()}


def legal_moves(state: State) -> dict[int, str]:
    """The move of each legal action, in ascending order of action."""
    numbers, legal = action_of(state.game), state.legal_moves()
    try:
        moves = dict(sorted([(numbers[move], move) for move in legal]))
    except KeyError as error:
        raise ValueError(
            f"The legal move {error} has no action. Give {type(state.game).__name__} a "
            "possible_moves() method that returns every move that is ever legal."
        ) from None
    if state.game.gravity and len(moves) < len(set(legal)):
        raise ValueError(
            f"{state.game.title} has gravity, so an action is a column. "
            f"But two of these legal moves share one: {', '.join(legal)}."
        )
    return moves


def actions(state: State) -> list[int]:
    """The legal actions, in ascending order."""
    return list(legal_moves(state))


def observe(states: Sequence[State]) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """For positions of one game: the planes of each side to move, and its legal actions."""
    masks = np.zeros((len(states), len(action_names(states[0].game))), np.bool_)
    for mask, state in zip(masks, states, strict=True):
        mask[actions(state)] = True
    return np.array([planes(state, state.turn) for state in states]), masks


def name_of(game: Game, action: Any) -> str:
    """What `action` stands for. Raises IllegalMove if it is none of the game's."""
    try:
        index = operator.index(action)
    except TypeError:
        index = -1
    known = action_names(game)
    if not 0 <= index < len(known):
        span = f"0 to {len(known) - 1}"
        raise IllegalMove(f"An action is a whole number from {span}, not {reprlib.repr(action)}.")
    return known[index]


def move_of(state: State, action: Any) -> str:
    """The legal move that `action` makes in `state`. Raises IllegalMove."""
    return state.parse_move(name_of(state.game, action))


def rewards(state: State) -> list[float]:
    """1 for the winner and -1 for the loser, in the order of `game.sides`. Otherwise 0."""
    winner = state.outcome.winner if state.outcome else None
    return [0.0 if winner is None else 1.0 if side == winner else -1.0 for side in state.game.sides]
