"""Runs the compiled search within a budget, and narrows a position's score with its answers."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Self

from ....examples.bitboards import BitboardState
from ....rules import grid
from ....search.budget import Budget, OutOfBudget
from ..rules import SIZE
from .alphabeta import UNKNOWN, empty_stack, search
from .bitboard import PROVEN, SQUARES, WIN
from .table import empty_table

NODES_A_SECOND = 8_000_000  # roughly; it only sizes the table and the slices, and plans the search
MIN_SLICE, MAX_SLICE = 2_000, 200_000  # nodes between looks at the clock


@dataclass(slots=True)
class Position:
    """What searches that stop at `horizon` pieces have shown of a score for the side to move."""

    own: int
    other: int
    horizon: int = SQUARES
    lower: int = -WIN
    upper: int = WIN
    move: int = 0  # one that scores at least `lower`, as a bit
    nodes: int = 0

    @classmethod
    def of(cls, state: BitboardState, horizon: int = SQUARES) -> Self:
        position = cls(state.mine, state.theirs, horizon)
        if state.outcome:
            position.lower = position.upper = position.pieces - WIN if state.outcome.winner else 0
        return position

    @property
    def pieces(self) -> int:
        return (self.own | self.other).bit_count()

    @property
    def is_settled(self) -> bool:
        return self.lower == self.upper


def plies_to_end(score: int, pieces: int) -> int:
    """From a position of so many pieces: negative for a loss, and 0 if nobody is proved to win."""
    return 0 if abs(score) < PROVEN else (WIN - abs(score) - pieces) * (1 if score > 0 else -1)


def next_beta(lower: int, upper: int, guess: int) -> int:
    """As in MTD(f): start at the guess, and move away from it as the answers demand."""
    return min(max(guess, lower + 1), upper)


def square(move: int) -> str:
    return grid.names(move, SIZE)[0]


class Prober:
    """Searches from one position and those that follow it, which share a table and a budget.

    A search that the budget cuts short raises OutOfBudget, and leaves every bound true.
    """

    def __init__(self, state: BitboardState, budget: Budget, solves: int = 1) -> None:
        self.budget, self.nodes = budget, 0
        self.affordable = min(budget.nodes, budget.seconds * NODES_A_SECOND)
        # What it takes to solve a position with this many pieces, on average.
        self.typical = 60_000 * 1.75 ** (14 - (state.mine | state.theirs).bit_count())
        self._table = empty_table(min(self.affordable / 8, 2 * solves * self.typical))
        self._stack = empty_stack()

    @contextmanager
    def until(self, share: float) -> Iterator[None]:
        """Leave the block once that share of the whole budget is spent."""
        whole = self.budget
        self.budget = replace(whole, seconds=share * whole.seconds, nodes=share * whole.nodes)
        try:
            with suppress(OutOfBudget):
                yield
        finally:
            self.budget = whole

    def reaches(self, position: Position, beta: int) -> bool:
        """Whether the position scores at least `beta`."""
        if position.lower < beta <= position.upper:
            before = self.nodes
            score, move = self._search(position.own, position.other, beta, position.horizon)
            position.nodes += self.nodes - before
            if score >= beta:
                position.lower, position.move = score, move
                if score == WIN - position.pieces - 1:  # no win is quicker
                    position.upper = score
            else:
                position.upper = score
        return position.lower >= beta

    def settle(self, position: Position, guess: int = 1) -> None:
        """Find the exact score. The usual guess first asks who wins, and only then how soon."""
        while not position.is_settled:
            self.reaches(position, next_beta(position.lower, position.upper, guess))

    def line(self, position: Position) -> tuple[str, ...]:
        """The best play from a settled position, as far as the horizon and the budget allow."""
        own, other, score = position.own, position.other, position.lower
        end = WIN - abs(score) if abs(score) >= PROVEN else position.horizon
        moves = [position.move] if position.move else []
        with suppress(OutOfBudget):
            for index in range(end - position.pieces):
                if index == len(moves):
                    moves.append(self._search(own, other, score, position.horizon)[1])
                own, other, score = other, own | moves[index], -score
        return tuple(map(square, moves[: end - position.pieces]))

    def _search(self, own: int, other: int, beta: int, horizon: int) -> tuple[int, int]:
        budget, ply = self.budget, 0
        while (left := budget.time_left()) and self.nodes < budget.nodes:
            nodes = min(MIN_SLICE + left * NODES_A_SECOND / 4, MAX_SLICE, budget.nodes - self.nodes)
            limit = self.nodes + math.ceil(nodes)
            score, move, ply, self.nodes = search(
                self._stack, self._table, own, other, beta, horizon, ply, self.nodes, limit
            )
            budget.progress(self.nodes)
            if score != UNKNOWN:
                return score, move
        raise OutOfBudget
