"""Alpha-beta with a null window: does a position score at least `beta`?

The answer is a bound: a lower one if it is `beta` or more, and otherwise an upper one. Every move
is tried, until the board holds `horizon` pieces, and with a horizon of 42 the bound is the truth.
The search keeps its own stack, so it can pause while Python looks at the clock.
"""

from typing import Any

import numpy as np
from numba import from_dtype, int64, types

from ....solver.compiled.bits import count, lowest
from ....solver.compiled.compiler import inlined, kernel
from ..rules import EVEN_RANKS, ODD_RANKS
from .bitboard import (
    FILE,
    FILES,
    SQUARES,
    WIN,
    follow_up_bound,
    playable,
    safe_moves,
    threats,
    win_at,
)
from .evaluation import evaluate
from .table import NO_FILE, SLOT, key_of, slot_for, store

UNKNOWN = 2 * WIN
FRAME = np.dtype(
    [
        ("own", np.int64),
        ("other", np.int64),
        ("dangers", np.int64),  # the other side's threats
        ("beta", np.int64),
        ("best", np.int64),  # the highest score so far
        ("file", np.int64),  # of the move being searched
        ("untried", np.int64),  # how many moves are left in `queue`
        ("started", np.int64),  # the count of nodes on arrival
        ("queue", np.int64, FILES),  # each move's priority and file, the most promising last
        ("made", np.int64, FILES),  # by file, the mover's threats after that move
    ]
)


def empty_stack() -> np.ndarray:
    return np.zeros(SQUARES + 1, FRAME)


@inlined
def _priority(move: int, file: int, made: int, dangers: int, ranks: int) -> int:
    """Threats first, above all on the mover's own ranks, and then the centre."""
    made &= ~(dangers << 1)
    spoils = made & move << 1 != 0  # the other side blocks it at once
    threatening: int = 8 * count(made) + 4 * count(made & ranks)
    return threatening - 4 * spoils + 3 - abs(file - 3)


@inlined
def _queue_moves(frame: Any, table: Any, moves: int, hint: int, horizon: int) -> int:
    """Put the moves in order. If the table shows that one reaches beta, give its score."""
    own, other, length = frame.own, frame.other, 0
    ranks = EVEN_RANKS if count(own | other) & 1 else ODD_RANKS
    while moves:
        move, file = moves & -moves, lowest(moves) // 7
        moves ^= move
        key = key_of(other, own | move)
        slot = slot_for(table, key)
        if (slot.key == key) & (slot.horizon == horizon) & (-slot.upper >= frame.beta):
            frame.file = file
            return int(-slot.upper)
        frame.made[file] = made = threats(own | move, own | other | move)
        priority = WIN if file == hint else _priority(move, file, made, frame.dangers, ranks)
        entry, place = priority << 3 | file, length
        while place and frame.queue[place - 1] > entry:
            frame.queue[place] = frame.queue[place - 1]
            place -= 1
        frame.queue[place] = entry
        length += 1
    frame.untried, frame.best = length, -WIN
    return UNKNOWN


@inlined
def _arrive(frame: Any, table: Any, horizon: int, needs_move: bool) -> int:
    """The score of a position with no win in one; or UNKNOWN, with its moves in the queue."""
    own, other, beta = frame.own, frame.other, frame.beta
    pieces = count(own | other)
    moves = safe_moves(playable(own | other), frame.dangers)
    if not moves:
        return -win_at(pieces + 2)
    if pieces >= horizon:
        return evaluate(own, other, frame.dangers)

    key = key_of(own, other)
    slot = slot_for(table, key)
    if not needs_move:
        lower, upper = -win_at(pieces + 4), win_at(pieces + 3)
        if horizon == SQUARES:
            upper = min(upper, follow_up_bound(own, other, frame.dangers))
        if lower < beta <= upper and slot.key == key and slot.horizon == horizon:
            lower, upper = slot.lower, slot.upper
        if lower >= beta:
            return lower
        if upper < beta:
            return upper
    return _queue_moves(frame, table, moves, slot.file if slot.key == key else NO_FILE, horizon)


@inlined
def _descend(frame: Any, child: Any) -> None:
    frame.untried -= 1
    frame.file = file = frame.queue[frame.untried] & 7
    move = playable(frame.own | frame.other) & FILE << 7 * file
    child.own, child.other = frame.other, frame.own | move
    child.dangers, child.beta = frame.made[file], 1 - frame.beta


@inlined
def _return_to(frame: Any, table: Any, horizon: int, score: int, nodes: int) -> int:
    """Take a move's score. Give the position's, or UNKNOWN if another move must be tried."""
    frame.best = best = max(frame.best, score)
    if best < frame.beta and frame.untried:
        return UNKNOWN
    file = frame.file if best >= frame.beta else NO_FILE
    store(table, key_of(frame.own, frame.other), horizon, best, file, nodes - frame.started)
    return int(best)


@kernel(types.UniTuple(int64, 4)(from_dtype(FRAME)[::1], from_dtype(SLOT)[::1], *[int64] * 7))
def search(
    stack: Any,
    table: Any,
    own: int,
    other: int,
    beta: int,
    horizon: int,
    ply: int,
    nodes: int,
    limit: int,
) -> tuple[int, int, int, int]:
    """The score, a move that reaches `beta` if any does, the ply and the count of nodes.

    The score is UNKNOWN if the count came to `limit`. To go on, call again with that ply.
    """
    root, moves = stack[0], playable(own | other)
    if not ply:
        wins = moves & threats(own, own | other)
        if wins:
            return win_at(count(own | other) + 1), wins & -wins, 0, nodes + 1
        root.own, root.other, root.beta = own, other, beta
        root.dangers = threats(other, own | other)
        root.file = lowest(moves & root.dangers or moves) // 7  # in case every move loses at once

    while nodes < limit:
        stack[ply].started = nodes
        nodes += 1
        score = _arrive(stack[ply], table, horizon, ply == 0)
        while score != UNKNOWN:
            if not ply:
                return score, moves & FILE << 7 * root.file, 0, nodes
            ply -= 1
            score = _return_to(stack[ply], table, horizon, -score, nodes)
        _descend(stack[ply], stack[ply + 1])
        ply += 1
    return UNKNOWN, 0, ply, nodes
