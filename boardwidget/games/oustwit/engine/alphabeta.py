"""The compiled search: fail-soft principal-variation search, guided by the network.

A result at or below `alpha` is an upper bound, one at or above `beta` a lower bound, and
one between them exact. Whatever is reduced or pruned, a win as a lower bound and a loss as
an upper bound are proofs: the network never gives such a score, and no move is pruned
while all the others lose.
"""

from typing import Any

from numba import from_dtype, int64

from ....solver.compiled.bits import lowest
from ....solver.compiled.compiler import inlined, kernel
from .bitboard import BITS, DRAW, has_line, has_won, play, square_of, winning_move, winning_squares
from .network import UNIT, VALUE, judge
from .ordering import TRIED, rank_moves, top_rank
from .workspace import EXACT, LOWER, MAX_PLY, NO_MOVE, PLY, PROVEN, SLOT, UPPER, WIN, WORKSPACE

MAX_VALUE = 12 * UNIT
# Selectivity, tuned in matches. Depths are in fractions of a ply.
EXTENSION = 32  # for a position under threat
REDUCTION = 48  # for each unit of log-odds by which a move trails the network's favourite
MARGIN = 170  # for each ply left: a value this far above beta is trusted without a search


@inlined
def _hash(own: int, other: int) -> int:
    return (own ^ other >> 27) * 0x2545F4914F6CDD1D + (other ^ own >> 29) * 0x5851F42D4C957F2D


@inlined
def _later(score: int, plies: int) -> int:
    """The score of the same proof when it starts `plies` later."""
    return score - plies if score > PROVEN else score + plies if score < -PROVEN else score


@inlined
def _bound(score: int, alpha: int, beta: int) -> int:
    return LOWER if score >= beta else UPPER if score <= alpha else EXACT


@inlined
def _settles(slot: Any, score: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether the table answers this search. A proof holds at any depth."""
    if score >= beta and slot.bound != UPPER:
        return slot.depth >= depth or score > PROVEN
    return score <= alpha and slot.bound != LOWER and (slot.depth >= depth or score < -PROVEN)


@inlined
def _join(line: Any, move: int, rest: Any) -> None:
    line.moves[0] = move
    for i in range(rest.length):
        line.moves[i + 1] = rest.moves[i]
    line.length = rest.length + 1


@inlined
def _record(work: Any, move: int, score: int, bound: int, nodes: int) -> None:
    entry = work.root[move]
    entry.score, entry.bound, entry.nodes = score, bound, nodes
    _join(entry.line, move, work.lines[1])


@kernel(int64(from_dtype(WORKSPACE), from_dtype(SLOT)[::1], *[int64] * 6))
def search(
    work: Any, table: Any, own: int, other: int, depth: int, alpha: int, beta: int, ply: int
) -> int:
    """The score for `own`, to move. It means nothing once the node limit has been passed."""
    work.nodes += 1
    if work.nodes > work.node_limit:
        return 0
    line, rest = work.lines[ply], work.lines[ply + 1]
    line.length = rest.length = 0
    excluded = 0 if ply else work.excluded

    wins, threats = winning_squares(own, other)
    win = winning_move(own, other, wins & ~excluded, work.double_win)
    if win:
        move: int = square_of(lowest(win))
        _join(line, move, rest)
        if not ply:
            work.nodes += 1
            _record(work, move, WIN - 1, EXACT, 1)
        return WIN - ply - 1
    if ply and alpha >= WIN - ply - 2:  # too late to beat a win that is already known
        return WIN - ply - 2
    if ply and beta <= -WIN + ply + 1:
        return -WIN + ply + 1

    if threats and work.selective:
        depth += EXTENSION
    scouting = ply > 0 and beta - alpha == 1
    key = _hash(own, other)
    slot, hint = table[key >> 40 & len(table) - 1], NO_MOVE
    if depth > 0 and slot.own == own and slot.other == other and slot.depth:
        known, hint = _later(slot.score, ply), slot.move
        if scouting and _settles(slot, known, depth, alpha, beta):
            return known

    judge(work.network, work.active, own, other, threats)
    noise = key * work.salt >> 60  # at most 8/256, so that its games vary
    value: int = min(max(work.active.outputs[VALUE], -MAX_VALUE), MAX_VALUE) + noise
    if depth <= 0 or ply == MAX_PLY - 2:
        return value
    standing = value - MARGIN * depth // PLY
    if work.selective and scouting and standing >= beta > -PROVEN:
        return value

    rank_moves(work, ply, own | other | excluded)
    if hint != NO_MOVE and excluded & BITS[hint]:
        hint = NO_MOVE
    best, best_move, floor = -WIN, NO_MOVE, alpha
    favourite = TRIED  # the network's rating of its best move that does not lose
    while best < beta:
        rank = top_rank(work, ply)
        if rank == TRIED:
            break
        move = hint if best_move == NO_MOVE and hint != NO_MOVE else rank & 63
        rating = work.ranks[ply, move] >> 6
        work.ranks[ply, move] = TRIED

        reduction = 0
        if work.selective and best > -PROVEN:
            favourite = max(favourite, rating)
            reduction = (favourite - rating) * REDUCTION // UNIT
            if ply and reduction > depth:
                break

        before = work.nodes
        mine, theirs = play(own, other, BITS[move])
        if has_line(theirs):
            work.nodes, rest.length = work.nodes + 1, 0
            score = 0 if work.double_win == DRAW and has_won(mine) else -WIN + ply + 1
        else:
            # Scout for a move that beats the best so far: at a reduced depth, then in full.
            full, score = depth - PLY, floor + 1
            if reduction and full > 0:
                score = -search(
                    work, table, theirs, mine, full - reduction, -floor - 1, -floor, ply + 1
                )
            if score > floor and best_move != NO_MOVE and not scouting:
                score = -search(work, table, theirs, mine, full, -floor - 1, -floor, ply + 1)
                if floor < score < beta:
                    score = -search(work, table, theirs, mine, full, -beta, -floor, ply + 1)
            elif score > floor:
                score = -search(work, table, theirs, mine, full, -beta, -floor, ply + 1)
            if work.nodes > work.node_limit:
                return 0

        if not ply:
            _record(work, move, score, _bound(score, floor, beta), work.nodes - before)
        if score > -PROVEN:
            favourite = max(favourite, rating)
        if score > best:
            best, best_move, floor = score, move, max(floor, score)
            _join(line, move, rest)

    if not excluded:
        slot.own, slot.other, slot.depth = own, other, depth
        slot.move = best_move if best > alpha else hint
        slot.score, slot.bound = _later(best, -ply), _bound(best, alpha, beta)
    return best
