"""Goals that suit any game."""

from ..rules import State


def winning_moves(state: State) -> tuple[str, ...]:
    """The moves that win at once."""
    return tuple(move for move in state.legal_moves() if wins(state, state.play(move)))


def wins(before: State, after: State) -> bool:
    return after.outcome is not None and after.outcome.winner == before.turn


def is_safe(before: State, after: State) -> bool:
    """Whether a move neither loses nor lets the opponent win at once."""
    if after.outcome:
        return after.outcome.winner in (before.turn, None)
    return after.turn == before.turn or not winning_moves(after)
