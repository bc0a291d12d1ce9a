"""Judging a position at a glance: its wins in one, and the textbook's default evaluation."""

from collections.abc import Callable, Iterator
from functools import cache

from ..rules import Game, State, grid, has_evaluation

Evaluate = Callable[[State, str], float]


def winning_move(state: State) -> str | None:
    """The first move that wins at once, if any does."""
    return next(_wins(state), None)


def winning_moves(state: State) -> tuple[str, ...]:
    """Every move that wins at once."""
    return tuple(_wins(state))


def _wins(state: State) -> Iterator[str]:
    for move in state.legal_moves():
        if (outcome := state.play(move).outcome) and outcome.winner == state.turn:
            yield move


def default_evaluation(state: State, side: str) -> float:
    """The game's own `evaluate`, or `open_lines` if it has none."""
    return evaluation_of(state.game)(state, side)


def evaluation_of(game: Game) -> Evaluate:
    return game.evaluate if has_evaluation(game) else open_lines


def open_lines(state: State, side: str) -> float:
    """The lines of three that `side` could still complete, less those of the opponent.

    A line counts 1 with one piece in it and 3 with two. A mark about to vanish counts for nothing.
    """
    own, own_pairs = _lines_held(state, side)
    other, other_pairs = _lines_held(state, state.game.opponent(side))
    singles = (own & ~other).bit_count() - (other & ~own).bit_count()
    pairs = (own_pairs & ~other).bit_count() - (other_pairs & ~own).bit_count()
    return singles + 2 * pairs


def _lines_held(state: State, side: str) -> tuple[int, int]:
    """The sets of lines in which `side` has a piece, and in which it has two."""
    through, vanishing = _lines_through(state.game.size), state.blinking
    once = twice = 0
    for square in state.pieces(side):
        if square != vanishing:
            twice |= once & through[square]
            once |= through[square]
    return once, twice


@cache
def _lines_through(size: int) -> dict[str, int]:
    """A set of lines is an integer with one bit for each."""
    return {
        square: sum(1 << index for index, line in enumerate(grid.lines(size)) if square in line)
        for square in grid.squares(size)
    }
