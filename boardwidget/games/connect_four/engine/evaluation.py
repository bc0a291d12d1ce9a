"""A guess at a position's score. Its weights are rounded from a logistic fit to solved ones."""

from ....solver.compiled.bits import count
from ....solver.compiled.compiler import inlined
from ..rules import BOARD, EVEN_RANKS, ODD_RANKS
from .bitboard import above, fours, playable, threats

UNIT = 20  # the score that is worth 1 in log-odds
OPEN_LINE = 3  # for each piece, and each line of four that it could still be part of
FORCING, STACKED = 18, 24  # a threat that must be blocked now; one just above another
RED_ODD, RED_EVEN, YELLOW_ODD, YELLOW_EVEN = 34, 3, 11, 22  # for having a threat on such a rank
TO_MOVE = 16


@inlined
def _in_lines(pieces: int, room: int, step: int) -> int:
    lines = fours(room, step)
    total = 0
    for place in range(4):
        total += count(lines & pieces >> place * step)
    return total


@inlined
def _prospects(pieces: int, rival: int, made: int, faced: int, is_red: bool) -> int:
    """For the side that has `made` those threats. As the board fills, Red gets the odd ranks."""
    room, moves = BOARD ^ rival, playable(pieces | rival)
    lines = _in_lines(pieces, room, 1) + _in_lines(pieces, room, 7)
    lines += _in_lines(pieces, room, 6) + _in_lines(pieces, room, 8)
    later = made & ~moves & ~(faced << 1)
    odd, even = later & ODD_RANKS & ~above(faced & EVEN_RANKS) != 0, later & EVEN_RANKS != 0
    waiting = RED_ODD * odd + RED_EVEN * even if is_red else YELLOW_ODD * odd + YELLOW_EVEN * even
    pressing: int = FORCING * count(made & moves) + STACKED * (later & later >> 1 != 0)
    return OPEN_LINE * lines + waiting + pressing


@inlined
def evaluate(own: int, other: int, dangers: int) -> int:
    """For the side to move. `dangers` are the other side's threats."""
    chances, is_red = threats(own, own | other), count(own | other) & 1 == 0
    mine = _prospects(own, other, chances, dangers, is_red)
    return TO_MOVE + mine - _prospects(other, own, dangers, chances, not is_red)
