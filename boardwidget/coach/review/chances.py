"""Practical chances: how a position turns out between players who see only a few plies ahead."""

from ...rules import State
from ...solver.levels import AI
from .lookahead import IN_SIGHT, Lookahead

_QUICK_SEARCH = AI("hard", nodes=2_000, seed=0, traps=False)


def features(look: Lookahead, state: State) -> tuple[int, float]:
    """The plies to a forced end that is near enough to count, or else 0 and a score."""
    if 0 < abs(plies := look.at(state).plies) <= IN_SIGHT:
        return plies, 0
    if look.knowledge.is_solved:
        return 0, 0
    return 0, _QUICK_SEARCH.search(state, stop=look.stop).score or 0


def practical_chance(look: Lookahead, state: State) -> float:
    """For the side to move. Only a finished game is certain."""
    if outcome := state.outcome:
        return float(outcome.winner == state.turn) if outcome.winner else 0.5
    return look.knowledge.coaching.curve(state.turn).chance(*features(look, state))
