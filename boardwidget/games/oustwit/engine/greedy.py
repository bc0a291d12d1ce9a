"""An imagined opponent, who looks a fixed distance ahead and plays for material.

Most programs play so, and so do people. To be quick, it tries only the few moves that gain
most or that the network expects. It is a guess at what someone will do, and proves nothing.
"""

from typing import Any

from numba import from_dtype, int64, types

from ....solver.compiled.bits import count
from ....solver.compiled.compiler import inlined, kernel
from .bitboard import BITS, SQUARES, has_line, has_won, play, winning_squares
from .network import UNIT, judge
from .ordering import TRIED, rank_moves, top_rank
from .workspace import PROVEN, WIN, WORKSPACE

INNER, CENTRE = (int(BITS.reshape(6, 6)[rim:-rim, rim:-rim].sum()) for rim in (1, 2))
PIECE = 8  # what a piece is worth; each opponent has its own weights for the rest
MATERIAL_WEIGHT = 22  # how far a point of material raises a move's rank


@inlined
def _material(style: Any, pieces: int) -> Any:
    pairs = count(pieces & pieces >> 1) + count(pieces & pieces >> 7)
    pairs += count(pieces & pieces >> 8) + count(pieces & pieces >> 9)
    placed = style.inner * count(pieces & INNER) + style.centre * count(pieces & CENTRE)
    return PIECE * count(pieces) + placed + style.pair * pairs


@inlined
def _lead_after(style: Any, own: int, other: int, square: int) -> int:
    mine, theirs = play(own, other, BITS[square])
    barred = ((own | other) & BITS[square] != 0) | has_line(theirs)
    return -WIN if barred else _material(style, mine) - _material(style, theirs)


@kernel(int64(from_dtype(WORKSPACE), *[int64] * 6))
def greedy(work: Any, own: int, other: int, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Alpha-beta by `work.style`. Unless it wins at once, its move is left in `work.lines`."""
    work.nodes += 1
    wins, threats = winning_squares(own, other)
    if wins:
        return WIN - ply - 1
    style, best = work.style, -WIN + ply
    if depth == 1:
        for square in range(SQUARES):
            best = max(best, _lead_after(style, own, other, square))
        return best

    judge(work.network, work.active, own, other, threats)
    rank_moves(work, ply, 0)
    for square in range(SQUARES):
        lead = _lead_after(style, own, other, square)
        rank = work.ranks[ply, square] + (MATERIAL_WEIGHT * lead << 6)
        work.ranks[ply, square] = TRIED if lead == -WIN else rank

    tries, favourite = style.width if ply else 2 * style.width + 2, 0
    while best < beta and work.nodes <= work.node_limit:
        rank = top_rank(work, ply)
        if best < -PROVEN:
            favourite = rank
        unlikely = tries <= 0 or (ply and favourite - rank >> 6 > style.width * UNIT)
        if rank == TRIED or (unlikely and best > -PROVEN):
            break
        move, tries = rank & 63, tries - 1
        work.ranks[ply, move] = TRIED
        mine, theirs = play(own, other, BITS[move])
        score = -greedy(work, theirs, mine, depth - 1, -beta, -max(alpha, best), ply + 1)
        if score > best:
            best, work.lines[ply].moves[0] = score, move
    return best


@kernel(types.Optional(types.UniTuple(int64, 2))(int64, int64, int64))
def successor(own: int, other: int, move: int) -> tuple[int, int] | None:
    """The position after a move, for the side that is then to play; None if the game is over."""
    mine, theirs = play(own, other, BITS[move])
    return None if has_won(mine) or has_line(theirs) else (theirs, mine)
