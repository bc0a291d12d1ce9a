"""The transposition table. A slot holds the whole position, so no collision can spoil a proof."""

from typing import Any

import numpy as np

from ....solver.compiled.compiler import inlined
from ..rules import BOTTOM
from .bitboard import WIN

SLOT = np.dtype(
    [
        ("key", np.int64),
        ("lower", np.int16),
        ("upper", np.int16),
        ("horizon", np.int8),  # of the search that found those bounds
        ("file", np.int8),  # of the move that last reached beta
        ("effort", np.int16),  # the positions searched, up to MAX_EFFORT
    ]
)
MAX_EFFORT, NO_FILE = 32_767, 7
MIN_SLOTS, MAX_SLOTS = 1 << 10, 1 << 22  # 64 MB at most
SCATTER = 0x2545F4914F6CDD1D


def empty_table(slots: float) -> np.ndarray:
    return np.zeros(1 << int(min(max(slots, MIN_SLOTS), MAX_SLOTS)).bit_length() - 1, SLOT)


@inlined
def key_of(own: int, other: int) -> int:
    """In each file, the pieces of the side to move, under a bit that marks the file's height."""
    return own + (own | other) + BOTTOM


@inlined
def slot_for(table: Any, key: int) -> Any:
    """The position's slot, or else the one of its pair that took less effort to fill."""
    index = (key * SCATTER >> 40) & (len(table) - 2)
    first, second = table[index], table[index + 1]
    cheaper = (first.key != key) & (second.effort < first.effort)
    return table[index + ((second.key == key) | cheaper)]


@inlined
def store(table: Any, key: int, horizon: int, score: int, file: int, effort: int) -> None:
    """`score` is a lower bound that the move in `file` gives, or with NO_FILE an upper bound."""
    slot = slot_for(table, key)
    if slot.key != key:
        slot.key, slot.horizon, slot.file, slot.effort = key, -1, NO_FILE, 0
    if slot.horizon != horizon:
        slot.horizon, slot.lower, slot.upper = horizon, -WIN, WIN
    if file == NO_FILE:
        slot.upper = score
    else:
        slot.lower, slot.file = score, file
    slot.effort = min(slot.effort + effort, MAX_EFFORT)
