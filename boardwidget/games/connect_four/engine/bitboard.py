"""What can be read off a position with no search. The bitboards are those of the rules.

`own` is the side to move. A score is for that side: `WIN - n` is a win that leaves n pieces on
the board, so a position has the same score however far it is from the root.
"""

from ....solver.compiled.bits import count, lowest
from ....solver.compiled.compiler import inlined
from ..rules import BOARD, BOTTOM, EVEN_RANKS, ODD_RANKS

SQUARES, FILES = 42, 7
FILE = 0b111111  # the first; the next is seven bits on
TOP = BOTTOM << 6  # the spare bit above each file
WIN = 1000
PROVEN = WIN - SQUARES  # scores from here on are wins; evaluations stay far below


@inlined
def win_at(pieces: int) -> int:
    """The score of a win that leaves so many pieces on the board, or a draw's if they don't fit."""
    return WIN - pieces if pieces <= SQUARES else 0


@inlined
def playable(taken: int) -> int:
    return (taken + BOTTOM) & BOARD


@inlined
def _completing(pieces: int, step: int) -> int:
    before, after = pieces << step, pieces >> step
    return before & before << step & (before << 2 * step | after) | (
        after & after >> step & (after >> 2 * step | before)
    )


@inlined
def threats(pieces: int, taken: int) -> int:
    """The empty squares that would give `pieces` a line of four."""
    above = pieces << 1 & pieces << 2 & pieces << 3
    across = _completing(pieces, 6) | _completing(pieces, 7) | _completing(pieces, 8)
    return (above | across) & (BOARD ^ taken)


@inlined
def fours(squares: int, step: int) -> int:
    """The first square of each line of four."""
    pairs = squares & squares >> step
    return pairs & pairs >> 2 * step


@inlined
def has_four(squares: int) -> bool:
    return fours(squares, 1) | fours(squares, 6) | fours(squares, 7) | fours(squares, 8) != 0


@inlined
def safe_moves(moves: int, dangers: int) -> int:
    """The moves after which the other side, whose threats are `dangers`, cannot win at once."""
    blocks = moves & dangers
    if blocks & (blocks - 1):
        return 0
    return (blocks or moves) & ~(dangers >> 1)


@inlined
def above(squares: int) -> int:
    """The squares that lie above any of these."""
    stops = squares | TOP
    return BOARD & ~(stops ^ (stops - BOTTOM))


@inlined
def follow_up_bound(own: int, other: int, dangers: int) -> int:
    """The most that `own` can score if the other side answers each move just above it.

    That gives the other side the even ranks. Files with an odd number of empty squares are
    paired, and the lowest square of one is answered with that of the other. Red has a file left
    over, so it needs a threat on an odd rank, and takes the odd ranks of that file.
    """
    taken = own | other
    moves, ranks = playable(taken), EVEN_RANKS
    if count(taken) & 1:
        odd_threats = dangers & ODD_RANKS & ~moves
        if not odd_threats:
            return WIN
        ranks ^= FILE << lowest(odd_threats) // 7 * 7
    answers = ranks & ~taken & ~moves
    unreached = above(dangers & answers)
    if has_four(BOARD & ~(other | answers | unreached)):
        return WIN
    return -win_at(SQUARES - count(unreached)) if has_four(other | answers) else 0
