"""Rules of thumb for the plain search: what a beginner sees in a position.

Each is for the side to move, on the scale where +10 is a clear advantage.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from ...games.oustwit.rules import Oustwit, OustwitState
from ...games.tictactoe.rules import TicTacToe, TicTacToeState
from ...rules import Game, State, grid, has_evaluation
from ..score import below_wins

Heuristic = Callable[[Any], float]
ABOUT_TO_WIN = 40


def judge_from(root: State) -> Heuristic:
    """How a search of `root` judges positions: by the game's `evaluate`, or its rule of thumb."""
    game, side = root.game, root.turn
    if not has_evaluation(game):
        return heuristic_for(game)
    # An evaluation need not be zero-sum, so it is always asked about the same side.
    return lambda state: below_wins(game.evaluate(state, side)) * (1 if state.turn == side else -1)


def heuristic_for(game: Game) -> Heuristic:
    """The rule of thumb for a game. A subclass may have other rules, so it gets none."""
    known: dict[type[Game], Heuristic] = {Oustwit: _oustwit, TicTacToe: _tictactoe}
    return known.get(type(game), no_opinion)


def no_opinion(state: State) -> float:
    return 0


@cache
def _regions(size: int) -> tuple[int, int]:
    """The whole board, and the part of it away from the edge, as sets of bits."""
    game, board, inner = Oustwit(size, pieces=2), 0, 0
    for square in game.squares:
        bit = game.position(square).red
        board |= bit
        inner |= bit if all(0 < each < size - 1 for each in grid.coordinates(square)) else 0
    return board, inner


def _oustwit(state: OustwitState) -> float:
    """Counts pieces and open pairs. It does not see lines that a push would make."""
    size = state.game.size
    own, other = (state.red, state.blue) if state.turn == "red" else (state.blue, state.red)
    board, inner = _regions(size)
    own_ends = other_ends = 0
    for step in (1, size, size + 1, size + 2):
        if pairs := own & own >> step:
            own_ends |= pairs >> step | pairs << 2 * step
        if pairs := other & other >> step:
            other_ends |= pairs >> step | pairs << 2 * step
    empty = board ^ own ^ other
    if own_ends & empty:
        return ABOUT_TO_WIN
    lead = own.bit_count() - other.bit_count()
    inner_lead = (own & inner).bit_count() - (other & inner).bit_count()
    return 2 * lead + inner_lead - (other_ends & empty).bit_count()


@cache
def _line_ends(marks: tuple[str, ...]) -> frozenset[str]:
    missing = [set(line).difference(marks) for line in grid.lines(3)]
    return frozenset(squares.pop() for squares in missing if len(squares) == 1)


def _tictactoe(state: TicTacToeState) -> float:
    """Looks for two in a line, and forgets that marks vanish."""
    own, other = (state.x, state.o) if state.turn == "x" else (state.o, state.x)
    if _line_ends(own).difference(other):
        return ABOUT_TO_WIN
    return -3 * len(_line_ends(other).difference(own)) + ("b2" in own) - ("b2" in other)
