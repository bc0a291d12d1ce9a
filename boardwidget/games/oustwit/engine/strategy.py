"""Gathers the winner's moves out of a finished proof search, by playing every defence."""

from typing import Any

import numpy as np
from numba import from_dtype, int64

from ....solver.compiled.compiler import inlined, kernel
from .bitboard import BITS, SQUARES, has_line, play
from .features import TURNED
from .proofnumbers import WORKSPACE, can_survive, wins_at_once
from .prooftable import SLOT, code_in, code_of, index_of, plies_in, slot_for

# A position in which the winner is to move and cannot win at once. `plies` is 0 in a free entry.
ENTRY = np.dtype([("code", np.int64), ("move", np.int32), ("plies", np.int32)])
FORGOTTEN, FULL = -1, -2
MAX_PROBES = 64

UNTURNED = TURNED.argsort(axis=1)
_ENTRIES = from_dtype(ENTRY)[::1]


@inlined
def _entry_for(entries: Any, code: int) -> int:
    """Where this position is or would go; FULL if there is no room."""
    for probe in range(MAX_PROBES):
        index: int = index_of(code, len(entries)) + probe & len(entries) - 1
        if not entries[index].plies or entries[index].code == code:
            return index
    return FULL


@inlined
def _quickest(work: Any, table: Any, own: int, other: int, plies: int) -> tuple[int, int]:
    """The move with the shortest win that the table knows of within `plies`, and its length."""
    best, shortest = FORGOTTEN, plies + 1
    for move in range(SQUARES):
        mine, theirs = play(own, other, BITS[move])
        if (own | other) & BITS[move] or has_line(theirs) or wins_at_once(work, theirs, mine):
            continue
        if not can_survive(work, theirs, mine):
            return move, 3
        code = code_of(theirs, mine)
        length = plies_in(slot_for(table, code).decided, code) + 1
        if length & 1 and 1 < length < shortest:
            best, shortest = move, length
    return best, shortest


@kernel(int64(from_dtype(WORKSPACE), from_dtype(SLOT)[::1], _ENTRIES, _ENTRIES, *[int64] * 3))
def gather(
    work: Any, table: Any, draft: Any, entries: Any, own: int, other: int, plies: int
) -> int:
    """Fill `entries` with a win for `own` within `plies`, and give its length.

    Moves come from `draft` where it has them, and otherwise from the table. FORGOTTEN means that
    the table has lost a position, which is left in `work.forgotten` to be proved again.
    """
    if wins_at_once(work, own, other):
        return 1
    code, orientation = code_of(own, other), 0
    index = _entry_for(entries, code)
    if index == FULL:
        return FULL
    length: int = entries[index].plies
    if 0 < length <= plies:
        return length
    while code_in(own, other, orientation) != code:
        orientation += 1

    drafted = draft[_entry_for(draft, code)]
    if drafted.code == code and 0 < drafted.plies <= plies:
        move, bound = int(UNTURNED[orientation, drafted.move]), int(drafted.plies)
    else:
        move, bound = _quickest(work, table, own, other, plies)
    if move == FORGOTTEN:
        slot_for(table, code).decided = 0
        work.forgotten[0], work.forgotten[1], work.forgotten[2] = own, other, plies
        return FORGOTTEN

    mine, theirs = play(own, other, BITS[move])
    length = 2
    for reply in range(SQUARES):
        defender, winner = play(theirs, mine, BITS[reply])
        if not ((mine | theirs) & BITS[reply] or has_line(winner)):
            rest = gather(work, table, draft, entries, winner, defender, bound - 2)
            if rest < 0:
                return rest
            length = max(length, rest + 2)

    # A line may have come back here with fewer plies left, and stored a shorter win.
    index = _entry_for(entries, code)
    if index == FULL:
        return FULL
    entry = entries[index]
    if not 0 < entry.plies <= length:
        entry.code, entry.move, entry.plies = code, TURNED[orientation, move], length
    return int(entry.plies)
