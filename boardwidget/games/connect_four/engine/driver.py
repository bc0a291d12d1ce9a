"""What `Knowledge` asks of the engine: a move, every move's value, a solution and a proof.

Each search looks a little deeper at a time, until the end of the game is within its means. Then
it solves the position in one pass.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, cast

from ....examples.bitboards import BitboardState
from ....search.budget import Budget
from ....search.result import Iteration
from ....search.search import Search
from ....solver import plain
from ....solver.keys import DRAWN, PositionKeys, Strategy
from ....solver.knowledge import MoveRequest
from ....solver.solution import Solution
from .bitboard import PROVEN, SQUARES, WIN
from .prober import Position, Prober, plies_to_end, square
from .ranking import Candidate, as_search, best_first, bounds, iteration, rank

LAST_HORIZON = SQUARES - 4  # past this, the game is solved sooner than guessed at
PRELUDE = 1 / 20  # of the work that solving typically takes, to spend first on shallow passes
LONG_SHOT = 3  # it tries to solve what typically takes up to so many times the budget
SOLVING_SHARE = 0.85  # of a move's budget; if that is too little, the rest goes to deeper guesses
PROOF_SOLVES = 30  # a proof's table is sized for so many searches of its start


class Engine:
    """The engine at work on one position. `candidates` are those of its last pass, best first."""

    def __init__(
        self, state: BitboardState, moves: Sequence[str], budget: Budget, lines: int
    ) -> None:
        self.state, self.moves, self.lines = state, moves, lines
        self.prober, self.pieces = Prober(state, budget, lines), Position.of(state).pieces
        self.candidates: list[Candidate] = []
        self.iterations: tuple[Iteration, ...] = ()

    @property
    def search(self) -> Search:
        return as_search(self.state, self.candidates, self.iterations)

    @property
    def is_time_to_solve(self) -> bool:
        prober = self.prober
        within_means = prober.typical < LONG_SHOT * prober.affordable
        return within_means and prober.nodes > PRELUDE * prober.typical

    def guess(self, depth: int) -> bool:
        """A pass that stops at `depth` plies, and whether it finished. The first always does."""
        horizon = self.pieces + depth
        candidates = self.fresh(horizon if horizon <= LAST_HORIZON else SQUARES)
        expected = self.candidates[0].lower if self.candidates else 0
        with self.prober.until(1 if self.candidates else math.inf):
            rank(self.prober, candidates, self.lines, expected)
            self.record(candidates, depth if horizon <= LAST_HORIZON else SQUARES - self.pieces)
            return True
        return False

    def solve(self) -> bool:
        """A pass to the end of the game, and whether it proved the result."""
        candidates = self.fresh(SQUARES)
        with self.prober.until(SOLVING_SHARE):
            rank(self.prober, candidates, self.lines, 1)
        if not _result(*bounds(candidates)):
            return False
        self.record(candidates, SQUARES - self.pieces)
        return True

    def fresh(self, horizon: int) -> list[Candidate]:
        moves = [each.move for each in self.candidates] or self.moves
        self.prober.nodes += 1 + len(moves)
        return [Candidate.of(self.state, move, horizon) for move in moves]

    def record(self, candidates: list[Candidate], depth: int) -> None:
        self.candidates = best_first(candidates)
        self.iterations += (iteration(self.prober, self.candidates, depth),)

    def deepen(self) -> Iterator[None]:
        """Pauses after each pass, until the best move is proved or the budget ends."""
        depth, tried = 1, False
        while self.guess(depth):
            yield
            if _is_proved(self.candidates[0]):
                return
            if not tried and (tried := self.is_time_to_solve) and self.solve():
                yield
                return
            depth += 1


def think(request: MoveRequest) -> Iterator[Search]:
    """The search after every pass, or only after the last."""
    engine = Engine(
        cast(BitboardState, request.state), request.moves, request.budget, request.lines
    )
    for _ in engine.deepen():
        if request.every_pass:
            yield engine.search
    if not request.every_pass:
        yield engine.search


def move_values(state: BitboardState, budget: Budget, depth: int) -> Iterator[Search]:
    """The search after every pass, with a score for each move; then after each move is solved."""
    moves = state.legal_moves()
    engine = Engine(state, moves, budget, len(moves))
    empty = SQUARES - engine.pieces
    for each in range(1, depth + 1):
        if not engine.guess(each):
            return
        yield engine.search
        if all(map(_is_proved, engine.candidates)):
            return
        if depth >= empty and engine.is_time_to_solve:
            break
    else:
        return

    guesses, known = engine.iterations, {each.move: each for each in engine.candidates}
    with engine.prober.until(1):
        for left, candidate in zip(range(len(moves), 0, -1), engine.fresh(SQUARES), strict=True):
            candidate.settle(engine.prober, 1)
            known[candidate.move], engine.iterations = candidate, guesses
            engine.record([*known.values()], guesses[-1].depth if left > 1 else empty)
            yield engine.search


def solve(state: BitboardState, budget: Budget, depth: int) -> Solution:
    """The result and its distance, or else how deep there is known to be no forced win."""
    prober, position, cleared = Prober(state, budget), Position.of(state), 0
    pieces = position.pieces
    to_the_end = pieces + depth >= SQUARES
    with prober.until(1):
        for plies in range(1, min(depth, SQUARES - pieces) + 1):
            if to_the_end and prober.nodes + 1 > PRELUDE * prober.typical:
                break
            if _ends_within(prober, position, plies):
                break
            cleared = plies
        if to_the_end or cleared < depth:
            prober.settle(position)

    result = _result(position.lower, position.upper)
    distance = plies_to_end(position.lower if result == "win" else position.upper, pieces)
    if not (result and (to_the_end or 0 < abs(distance) <= depth)):
        return Solution(None, depth=cleared)
    if not position.is_settled:
        move = (square(position.move),) if result == "win" else ()
        return replace(Solution.forced(distance, move, exact=False), depth=cleared)
    with prober.until(math.inf):  # the table holds most of the line already
        line = prober.line(position)
    return Solution.forced(distance, line) if distance else Solution("draw", line=line)


def result(state: BitboardState, budget: Budget) -> Literal["win", "loss", "draw"] | None:
    prober, position = Prober(state, budget), Position.of(state)
    with prober.until(1):
        if not prober.reaches(position, 1):
            prober.reaches(position, 0)
    return _result(position.lower, position.upper)


def strategy(start: BitboardState, budget: Budget, keys: PositionKeys) -> Strategy | None:
    """The quickest win in each position, by searches that share one budget and one table."""
    prober = Prober(start, budget, PROOF_SOLVES)

    def quickest(state: Any, moves: Sequence[str]) -> tuple[str, int]:
        prober.settle(position := Position.of(state))
        return square(position.move), plies_to_end(position.lower, position.pieces)

    with prober.until(1):
        return plain.strategy(start, keys, quickest) or DRAWN
    return None


def _ends_within(prober: Prober, position: Position, plies: int) -> bool:
    """Whether the side to move wins within an odd number of plies, or loses within an even one."""
    win = WIN - position.pieces - plies
    return prober.reaches(position, win) if plies % 2 else not prober.reaches(position, 1 - win)


def _result(lower: int, upper: int) -> Literal["win", "loss", "draw"] | None:
    """What bounds on the true score prove."""
    return "win" if lower > 0 else "loss" if upper < 0 else "draw" if lower == upper else None


def _is_proved(candidate: Candidate) -> bool:
    return candidate.after.horizon == SQUARES or abs(candidate.lower) >= PROVEN
