"""`solve`: what a position is really worth."""

from ..rules import Game, State, as_state
from ..rules.options import whole_or_none
from ..search.budget import Budget
from ..search.player import unfinished
from .knowledge import knowledge_of
from .solution import Solution


def solve(
    state: State | Game | str,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    depth: int | None = None,
) -> Solution:
    """Prove who wins, and in how many plies.

    A solved game answers at once. Any other is searched, by default for a few seconds' worth of
    positions, and `result` is None if that proved nothing.

    Args:
        state: A position, or a game or its name for the start.
        nodes: The most positions to search.
        seconds: The most time to take.
        depth: Look only for wins and losses within this many plies.

    >>> bw.solve("tictactoe")
    <Solution: win in 13 plies, by a2>
    """
    state, budget = as_state(state), Budget.from_options(seconds, nodes)
    depth = whole_or_none("depth", depth)
    if not state.outcome:
        return knowledge_of(state.game).solve(unfinished(state), budget, depth)
    if not (winner := state.outcome.winner):
        return Solution("draw")
    return Solution("win" if winner == state.turn else "loss", 0, within=0)
