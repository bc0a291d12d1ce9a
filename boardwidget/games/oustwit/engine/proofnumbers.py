"""Depth-first proof-number search, guided by the network.

It answers one question: does the attacker win within `plies`? The attacker is the side to move
when `plies` is odd. Each move uses up a ply, so a cycle runs out of them and never counts as a
win, and an answer holds whatever line led to the position.

A position's proof number guesses the work of showing that the mover succeeds, in winning or
in holding out, and its disproof number the work of showing that they fail. Zero means that it has
been shown. The network sets the first guesses, and so the order of the work, but never the answer.
"""

from typing import Any

import numpy as np
from numba import float64, from_dtype, int64, types

from ....solver.compiled.compiler import inlined, kernel
from .bitboard import (
    BITS,
    BOARD,
    DRAW,
    SQUARES,
    has_line,
    has_won,
    play,
    winning_move,
    winning_squares,
)
from .network import ACTIVATIONS, NETWORK, OUTPUTS, UNIT, VALUE, judge
from .ordering import TRIED, rank_moves, top_rank
from .prooftable import MAX_PLIES, SLOT, code_of, fact, plies_in, slot_for

NEVER = 1e30  # the number of what cannot be shown
MOST, LEAST = 1e25, 1e-9  # any other number lies between these
# First guesses, tuned on random openings. Each weight multiplies log-odds.
EVEN_COST = 30.0  # the number of a level position
VALUE_WEIGHT = 0.4
PROOF_WEIGHT, DISPROOF_WEIGHT = 0.2, 0.15  # of how far an untried move trails the favourite
MOVE_COST = 0.3  # of refuting each untried move, where no threat disposes of most
BUSY_COST = 4.0  # how much less a thread likes a position that another is searching

_EXP = np.exp(np.arange(-1024, 1024) / 32).astype(np.float32)

CHILD = np.dtype(
    [("own", np.int64), ("other", np.int64), ("proof", np.float64), ("disproof", np.float64)]
)
WORKSPACE = np.dtype(
    [
        ("network", NETWORK),
        ("active", ACTIVATIONS),
        ("ranks", np.int32, (MAX_PLIES + 1, OUTPUTS)),  # by plies left, the untried moves
        ("children", CHILD, (MAX_PLIES + 1, SQUARES)),  # and those tried but not settled
        ("nodes", np.int64),
        ("node_limit", np.int64),  # another thread stops the search by setting this to 0
        ("double_win", np.int64),
        ("forgotten", np.int64, 3),  # see `strategy.gather`
        ("slack", np.float64),  # how many times worse a move may get before the next is tried
    ]
)


@inlined
def _exp(log_odds: float) -> float:
    """From a table, which is quick, and the same on every machine."""
    return float(_EXP[min(max(int(log_odds * 32 / UNIT), -1024), 1023) + 1024])


@inlined
def wins_at_once(work: Any, own: int, other: int) -> bool:
    return winning_move(own, other, winning_squares(own, other)[0], work.double_win) != 0


@inlined
def is_draw(work: Any, mover: int, opponent: int) -> Any:
    return work.double_win == DRAW and has_line(opponent) and has_won(mover)


@inlined
def can_survive(work: Any, own: int, other: int) -> bool:
    """Whether a mover who cannot win at once can avoid losing within two plies."""
    empty = BOARD ^ own ^ other
    while empty:
        work.nodes += 1
        mine, theirs = play(own, other, empty & -empty)
        if is_draw(work, mine, theirs) or not (
            has_line(theirs) or wins_at_once(work, theirs, mine)
        ):
            return True
        empty &= empty - 1
    return False


@inlined
def _settled(succeeds: Any, distance: int) -> tuple[float, float, int]:
    return (0.0, NEVER, distance) if succeeds else (NEVER, 0.0, distance)


@inlined
def _claim(table: Any, code: int) -> Any:
    slot = slot_for(table, code)
    if slot.undecided >> 6 != code:
        slot.undecided, slot.effort, slot.plies = fact(code, 0), 0, 0
    return slot


@kernel(
    types.Tuple((float64, float64, int64))(
        from_dtype(WORKSPACE), from_dtype(SLOT)[::1], int64, int64, int64, float64, float64
    )
)
def search(
    work: Any, table: Any, own: int, other: int, plies: int, max_proof: float, max_disproof: float
) -> tuple[float, float, int]:
    """Search until a number reaches its limit, or the nodes run out.

    Gives both numbers, and the plies within which the game is known to be won or lost, if it is.
    """
    work.nodes += 1
    wins, threats = winning_squares(own, other)
    if winning_move(own, other, wins, work.double_win):
        return _settled(True, 1)
    if plies == 1:
        return _settled(False, 0)
    if plies == 2:
        return _settled(True, 0) if can_survive(work, own, other) else _settled(False, 2)

    attacking, code, revisits = plies & 1, code_of(own, other), 0
    slot = slot_for(table, code)
    distance, safe = plies_in(slot.decided, code), plies_in(slot.undecided, code)
    if distance and (distance <= plies or distance & 1 != attacking):
        return _settled(distance & 1, distance)
    if safe >= plies and safe & 1 == attacking:
        return _settled(not attacking, 0)
    if slot.undecided >> 6 == code and slot.plies == plies:
        proof = max(float(slot.proof), LEAST)
        disproof = max(float(slot.disproof), LEAST) * (BUSY_COST if slot.busy else 1.0)
        if proof >= max_proof or disproof >= max_disproof:
            return proof, disproof, 0
        revisits, slot.busy = slot.tried, 1

    judge(work.network, work.active, own, other, threats)
    value = VALUE_WEIGHT * work.active.outputs[VALUE]
    first_proof, first_disproof = 1 + EVEN_COST * _exp(-value), 1 + EVEN_COST * _exp(value)
    rank_moves(work, plies, own | other)
    rank = top_rank(work, plies)
    favourite, children, before = rank >> 6, work.children[plies], work.nodes
    unsettled = tried = longest = distance = 0
    while True:
        # The mover needs one move to work, and to fail needs all of them to.
        proof, runner_up, disproof, best = NEVER, NEVER, 0.0, unsettled
        if rank != TRIED:
            gap = favourite - (rank >> 6)
            proof = first_proof * _exp(PROOF_WEIGHT * gap)
            disproof = first_disproof * _exp(-DISPROOF_WEIGHT * gap)
            disproof += 0 if threats else MOVE_COST * (SQUARES - tried)
        for i in range(unsettled):
            disproof += children[i].proof
            runner_up = min(runner_up, max(proof, children[i].disproof))
            if children[i].disproof < proof:
                proof, best = children[i].disproof, i
        if not disproof:
            distance = longest + 1
            break
        recalling = tried < revisits and rank != TRIED  # the numbers of an earlier visit
        if work.nodes > work.node_limit:
            break
        if not recalling and (proof >= max_proof or disproof >= max_disproof):
            break

        child = children[unsettled if recalling else best]
        if recalling or best == unsettled:
            work.ranks[plies, rank & 63], tried = TRIED, tried + 1
            child.other, child.own = play(own, other, BITS[rank & 63])
            rank = top_rank(work, plies)
            if has_line(child.own):
                work.nodes += 1
                drawn = is_draw(work, child.other, child.own)
                if drawn and not attacking:
                    proof, disproof, distance = _settled(True, 0)
                    break
                longest = max(longest, MAX_PLIES if drawn else 1)
                continue
            child.proof, unsettled = 0, unsettled + 1
            if rank != TRIED:
                next_proof = first_proof * _exp(PROOF_WEIGHT * (favourite - (rank >> 6)))
                runner_up = min(runner_up, next_proof)

        # A little over each limit, so that rounding cannot leave this loop where it was.
        room = 0.0 if recalling else max_disproof - disproof + 1.001 * child.proof
        limit = min(1.001 * max_proof, work.slack * runner_up)
        theirs, mine, ending = search(work, table, child.own, child.other, plies - 1, room, limit)
        if not mine:
            proof, disproof, distance = _settled(True, ending + 1 if ending else 0)
            break
        if theirs:
            child.proof, child.disproof = theirs, mine
        else:
            longest, unsettled = max(longest, ending if ending else MAX_PLIES), unsettled - 1
            last = children[unsettled]
            child.own, child.other = last.own, last.other
            child.proof, child.disproof = last.proof, last.disproof

    slot = _claim(table, code)
    slot.effort = min(slot.effort + work.nodes - before, 2**31 - 1)
    slot.plies = slot.busy = 0
    if 0 < distance <= MAX_PLIES:
        slot.decided = fact(code, distance)
        return proof, disproof, distance
    if proof and disproof:
        proof, disproof = min(proof, MOST), min(disproof, MOST)
        slot.proof, slot.disproof, slot.plies, slot.tried = proof, disproof, plies, tried
    else:
        slot.undecided = fact(code, plies)
    return proof, disproof, 0
