"""`solve`: what a position is really worth."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from ..rules import Game, State, TicTacToe, as_state
from ..rules.options import whole_or_none
from . import engine
from .budget import Budget, positive_time
from .deepening import MAX_DEPTH, Deepening
from .heuristics import no_opinion
from .perfect import look_up
from .retrograde import solve_all, tictactoe_distance
from .search import Search

ENGINE_NODES, PLAIN_NODES = 10_000_000, 300_000  # a couple of seconds each


@dataclass(frozen=True, repr=False)
class Solution:
    """The result of best play for the side to move, or None where nothing was proved."""

    result: Literal["win", "loss", "draw"] | None
    plies: int | None = None  # to the end: by the shortest win, against the longest resistance
    line: tuple[str, ...] = ()
    depth: int = 0  # where nothing was proved, neither side can force a win in this many plies

    @property
    def move(self) -> str | None:
        return self.line[0] if self.line else None

    def __repr__(self) -> str:
        if self.result is None:
            return f"<Solution: nothing proved; no forced win within {_plies(self.depth)}>"
        distance = f" in {_plies(self.plies)}" if self.plies else ""
        return f"<Solution: {self.result}{distance}{f', by {self.move}' if self.move else ''}>"


def is_solved(game: Game) -> bool:
    return type(game) is TicTacToe


def solve(
    state: State | Game | str,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    depth: int | None = None,
) -> Solution:
    """Prove who wins, and in how many plies.

    Tic-tac-toe is always solved. Any other game is searched until `nodes`, `seconds` or `depth`
    plies run out, and the result is None if that proved nothing.
    """
    state = as_state(state)
    nodes, seconds = whole_or_none("nodes", nodes), positive_time(seconds)
    depth = whole_or_none("depth", depth) or MAX_DEPTH
    if state.outcome:
        winner = state.outcome.winner
        return (
            Solution("draw")
            if not winner
            else Solution("win" if winner == state.turn else "loss", 0)
        )
    if is_solved(state.game):
        return _solution(look_up(state, state.legal_moves(), tictactoe_distance))

    compiled = engine.load(Budget()) if engine.plays(state.game) else None
    usual = math.inf if seconds else ENGINE_NODES if compiled else PLAIN_NODES
    budget = Budget(seconds or math.inf, nodes or usual)
    if compiled:
        last = compiled.prove(state, budget, depth)
        if last.plies:
            return _forced(last.plies, last.iteration.line)
        return Solution(None, depth=last.depth)
    return _solve_plainly(state, budget, depth)


def _solve_plainly(state: State, budget: Budget, depth: int) -> Solution:
    """Look for a win; failing that, try to list every position, which can prove an endless draw."""
    moves = state.legal_moves()
    half = replace(budget, seconds=budget.seconds / 2, nodes=budget.nodes / 2)
    *_, search = Deepening(state, moves, no_opinion, half).passes(depth)
    if search.win_in or search.solved:
        return _solution(search)
    if depth >= MAX_DEPTH and (
        table := solve_all(state, lambda same: same, replace(budget, nodes=half.nodes))
    ):
        return _solution(look_up(state, moves, table.__getitem__))
    return Solution(None, depth=search.depth)


def _solution(search: Search) -> Solution:
    return (
        _forced(search.win_in, search.line) if search.win_in else Solution("draw", line=search.line)
    )


def _forced(plies: int, line: tuple[str, ...]) -> Solution:
    return Solution("win" if plies > 0 else "loss", abs(plies), line, abs(plies))


def _plies(count: int) -> str:
    return f"{count} {'ply' if count == 1 else 'plies'}"
