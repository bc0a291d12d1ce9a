"""What a proof search knows about positions, each shared with its turns and reflections.

A fact is one 64-bit word: a whole position, and a number of plies. So no hash collision, and
no race between two threads, can attach a fact to the wrong position. The other fields of a
slot only steer the search.
"""

from typing import Any

import numpy as np

from ....solver.compiled.compiler import inlined
from .bitboard import SQUARES
from .features import TURNED

MAX_PLIES = 63  # what a fact has room for

SLOT = np.dtype(
    [
        # A fact: the game ends within n plies, won by the mover if n is odd, and lost if even.
        ("decided", np.int64),
        # A fact: there is no such ending within n plies. It also says whose slot this is.
        ("undecided", np.int64),
        ("proof", np.float32),  # the numbers of a search that was left unfinished
        ("disproof", np.float32),
        ("effort", np.int32),  # the nodes spent here; of two slots, the cheaper is replaced
        ("plies", np.int8),  # what the unfinished search was given, or 0 for none
        ("tried", np.int8),  # how many moves it had tried
        ("busy", np.int16),  # whether a thread is searching here
    ]
)

# A position's code has a digit in base 3 for each square, a1 first: 2 for the mover's piece and
# 1 for the other's. The least of its eight codes is the standard one, and fits in 57 bits.
PLACE_VALUES = 3 ** np.arange(SQUARES - 1, -1, -1, dtype=np.int64)
_ROWS = np.arange(64)[:, None] >> np.arange(6) & 1
_ROW_CODES = np.ascontiguousarray(_ROWS @ PLACE_VALUES[TURNED.T].reshape(6, 6, 8))


@inlined
def code_in(own: int, other: int, orientation: int) -> int:
    code = 0
    for row in range(6):
        code += 2 * _ROW_CODES[row, own >> 8 * row + 9 & 63, orientation]
        code += _ROW_CODES[row, other >> 8 * row + 9 & 63, orientation]
    return code


@inlined
def code_of(own: int, other: int) -> int:
    least = 1 << 62
    for orientation in range(8):
        least = min(least, code_in(own, other, orientation))
    return least


@inlined
def index_of(code: int, length: int) -> int:
    return (code ^ code >> 29) * 0x2545F4914F6CDD1D >> 30 & length - 1


@inlined
def slot_for(table: Any, code: int) -> Any:
    """The position's slot, or else the one that it should take."""
    index = index_of(code, len(table))
    first, second = table[index], table[index ^ 1]
    if first.undecided >> 6 == code:
        return first
    return second if second.undecided >> 6 == code or second.effort < first.effort else first


@inlined
def fact(code: int, plies: int) -> int:
    return code << 6 | plies


@inlined
def plies_in(word: int, code: int) -> int:
    """The plies that a fact gives for this position; 0 if it is about another."""
    return word & MAX_PLIES if word >> 6 == code else 0
