"""The order in which a search tries moves.

A rank is a move's rating, with its square in the low six bits. Picking the top rank each
time is cheaper than sorting, since most nodes try only a move or two.
"""

from typing import Any

import numpy as np

from ....solver.compiled.compiler import inlined
from .bitboard import BITS, SQUARES
from .features import TURNED
from .network import OUTPUTS

TRIED = -(1 << 30)  # below any rank


@inlined
def rank_moves(work: Any, ply: int, barred: int) -> None:
    """Rank the moves as the network has just judged them, leaving out the `barred` bits."""
    orientation = work.active.orientation
    for square in range(SQUARES):
        rank = work.active.outputs[TURNED[orientation, square]] << 6 | square
        work.ranks[ply, square] = TRIED if barred & BITS[square] else rank
    for square in range(SQUARES, OUTPUTS):
        work.ranks[ply, square] = TRIED


@inlined
def top_rank(work: Any, ply: int) -> Any:
    top = np.int32(TRIED)
    for square in range(OUTPUTS):
        top = max(top, work.ranks[ply, square])
    return top
