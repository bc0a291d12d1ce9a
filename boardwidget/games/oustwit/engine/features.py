"""What the network is told about a position, as a list of the inputs that are on.

The inputs are: how many pieces each side has; each piece; each pair of like pieces within
two squares of each other, since lines grow from those; and each square where the opponent
threatens to win. The board is first turned to a standard orientation, so that the network
need not learn everything eight times.
"""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from ....solver.compiled.bits import count, lowest
from ....solver.compiled.compiler import inlined
from .bitboard import BITS, PIECES, SQUARES, square_of

_X, _Y = np.divmod(np.arange(SQUARES), 6)

# TURNED[orientation, square]. An orientation's three bits flip x, flip y, and then swap them.
_FLIPS = [(x, y) for y in (_Y, 5 - _Y) for x in (_X, 5 - _X)]
TURNED = np.array([6 * x + y for x, y in _FLIPS] + [6 * y + x for x, y in _FLIPS], np.uint8)

# A piece on its own counts as a pair with itself.
_PAIRS = [
    (a, b)
    for a, b in combinations_with_replacement(range(SQUARES), 2)
    if max(abs(_X[a] - _X[b]), abs(_Y[a] - _Y[b])) <= 2
]
PARTNERS = np.array([sum(BITS[b] for a, b in _PAIRS if a == square) for square in range(SQUARES)])
PAIR = np.zeros((SQUARES, SQUARES), np.int16)
PAIR[tuple(zip(*_PAIRS, strict=True))] = range(len(_PAIRS))
PAIR = np.maximum(PAIR, PAIR.T)

OWN, OTHER, THREATS, COUNTS, INPUTS = map(
    int, np.cumsum([0, len(_PAIRS), len(_PAIRS), SQUARES, PIECES**2])
)
MAX_ACTIVE = 96  # 28 pairs a side, 36 threats and the counts

# The squares whose x, or y, has each binary digit set.
_X_DIGITS, _Y_DIGITS = (
    tuple(int(BITS[axis >> digit & 1 == 1].sum()) for digit in range(3)) for axis in (_X, _Y)
)


@inlined
def _lean(pieces: int, digits: tuple[int, ...]) -> Any:
    """How far the pieces lie to one side of the centre, in half squares."""
    ones, twos, fours = (
        count(pieces & digits[0]),
        count(pieces & digits[1]),
        count(pieces & digits[2]),
    )
    return 2 * ones + 4 * twos + 8 * fours - 5 * count(pieces)


@inlined
def orientation_of(own: int, other: int) -> int:
    """The turn that brings the pieces' centre of mass into one eighth of the board."""
    x: int = 2 * _lean(own, _X_DIGITS) + 3 * _lean(other, _X_DIGITS)
    y: int = 2 * _lean(own, _Y_DIGITS) + 3 * _lean(other, _Y_DIGITS)
    return (x < 0) + 2 * (y < 0) + 4 * (abs(x) < abs(y))


@inlined
def _list_pairs(active: Any, length: int, first_input: int, pieces: int, orientation: int) -> int:
    while pieces:
        square = square_of(lowest(pieces))
        turned, partners = TURNED[orientation, square], pieces & PARTNERS[square]
        while partners:
            partner = TURNED[orientation, square_of(lowest(partners))]
            active[length], length = first_input + PAIR[turned, partner], length + 1
            partners &= partners - 1
        pieces &= pieces - 1
    return length


@inlined
def list_inputs(active: Any, own: int, other: int, threats: int, orientation: int) -> int:
    """Fill `active` with the inputs that are on, and return how many there are."""
    active[0] = COUNTS + PIECES * count(own) + count(other)
    length = _list_pairs(active, 1, OWN, own, orientation)
    length = _list_pairs(active, length, OTHER, other, orientation)
    while threats:
        active[length] = THREATS + TURNED[orientation, square_of(lowest(threats))]
        length, threats = length + 1, threats & threats - 1
    return length
