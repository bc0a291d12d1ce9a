"""Steps in compiled code, for games in which the sides alternate and each side's pieces fit a word.

A game's steps.py gives two inlined functions of one position, where `mine` is the side to move:

    move(mine, theirs, action, options)         the same two sides' pieces after it, and the result
    look(mine, theirs, options, planes, mask)   draws the pieces, and clears illegal actions

`planes[square, plane]` starts as the empty board, and `mask[action]` as True.
The game's options are numbers in an array, so all its variants share one compilation.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules import Game, State, encoding, grid
from ...rules.steps import Flags, Observations, Positions, Steps
from .bits import lowest
from .compiler import inlined, kernel

MINE, THEIRS, TURN = range(3)  # the words of a position
LOST, DRAWN, WON, UNFINISHED = range(-1, 3)  # a move's result, for its mover


class Kernels(NamedTuple):
    play: Callable[..., None]
    observe: Callable[..., None]


def compile_kernels(
    move: Callable[..., tuple[int, int, int]], look: Callable[..., None]
) -> Kernels:
    """The loops that apply a game's two functions to a batch."""

    @kernel("void(i8[:, ::1], i8[::1], i8[::1], i8[:, ::1], f4[::1], b1[::1])")
    def play(before: Any, actions: Any, options: Any, after: Any, rewards: Any, ended: Any) -> None:
        for at in range(len(before)):
            mine, theirs, result = move(before[at, MINE], before[at, THEIRS], actions[at], options)
            after[at, MINE], after[at, THEIRS], after[at, TURN] = theirs, mine, 1 - before[at, TURN]
            ended[at] = result != UNFINISHED
            rewards[at] = 0 if result == UNFINISHED else result

    @kernel("void(i8[:, ::1], i8[::1], i1[:, :, ::1], b1[:, ::1])")
    def observe(positions: Any, options: Any, planes: Any, masks: Any) -> None:
        for at in range(len(positions)):
            look(positions[at, MINE], positions[at, THEIRS], options, planes[at], masks[at])

    return Kernels(play, observe)


@inlined
def draw_lowest(pieces: int, theirs: int, ranks: int, planes: Any) -> Any:
    """Draw the lowest piece of a bitboard that is laid out as in rules/grid.py. Give its square."""
    bit = np.uint32(lowest(pieces))  # unsigned numbers are quicker to divide and to index by
    square = bit - bit // np.uint32(ranks + 1)
    planes[square, np.uint8(theirs >> np.int64(bit) & 1)] = 1
    return square


class CompiledSteps(Steps):
    """A position is a row of three words. A subclass whose words are no bitboards converts them."""

    def __init__(self, game: Game, kernels: Kernels, options: Sequence[int] = ()) -> None:
        super().__init__(game)
        self._kernels, self._options = kernels, np.array(options, np.int64)
        self._shape = encoding.shape(game)
        self._empty_board = np.zeros((1, len(game.squares), len(encoding.PLANES)), np.int8)
        self._all_legal = np.ones((1, self.actions), np.bool_)
        self._empty_board[..., encoding.PLANES.index("my turn")] = 1

    def to_word(self, squares: Sequence[str]) -> int:
        return sum(grid.bits(self.game.size)[square] for square in squares)

    def to_squares(self, word: int) -> Sequence[str]:
        return grid.names(word, self.game.size)

    def pack(self, states: Sequence[State]) -> Positions:
        def words(state: State) -> list[int]:
            sides = state.turn, self.game.opponent(state.turn)
            pieces = [self.to_word(state.pieces(side)) for side in sides]
            return [*pieces, self.game.sides.index(state.turn)]

        return np.array([words(state) for state in states], np.int64)

    def unpack(self, positions: Positions) -> list[State]:
        def state(mine: int, theirs: int, turn: int) -> State:
            first, second = map(self.to_squares, (theirs, mine) if turn else (mine, theirs))
            return self.game.position(first, second, self.game.sides[turn])

        return [state(*words) for words in positions.tolist()]

    def turns(self, positions: Positions) -> NDArray[np.int8]:
        return positions[:, TURN].astype(np.int8)

    def observe(self, positions: Positions) -> tuple[Observations, Flags]:
        count = len(positions)
        planes, masks = (
            self._empty_board.repeat(count, 0),
            self._all_legal.repeat(count, 0),
        )
        self._kernels.observe(positions, self._options, planes, masks)
        return planes.reshape(count, *self._shape), masks

    def play(
        self, positions: Positions, actions: NDArray[np.int64]
    ) -> tuple[Positions, NDArray[np.float32], Flags]:
        count, after = len(positions), np.empty_like(positions)
        rewards, ended = np.empty(count, np.float32), np.empty(count, np.bool_)
        self._kernels.play(positions, actions, self._options, after, rewards, ended)
        return after, rewards, ended
