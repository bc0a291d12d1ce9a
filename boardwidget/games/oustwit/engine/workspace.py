"""The memory of one search: a record that Python and the compiled code both read and write."""

from typing import Any

import numpy as np

from .bitboard import SQUARES
from .network import ACTIVATIONS, NETWORK, OUTPUTS

MAX_PLY = 64
WIN = 30_000  # WIN - n is a win in n plies
PROVEN = WIN - 1000  # scores past this are proofs; the network's stay far below
PLY = 64  # depth is counted in fractions of a ply
EXACT, LOWER, UPPER, UNSEARCHED = range(4)
NO_MOVE = -1
MAX_SLOTS = 1 << 20

# A slot holds the whole position, not a hash of it, so no collision can spoil a proof.
SLOT = np.dtype(
    [
        ("own", np.int64),
        ("other", np.int64),
        ("score", np.int16),
        ("depth", np.int16),
        ("bound", np.int16),
        ("move", np.int16),
    ]
)
LINE = np.dtype([("length", np.int8), ("moves", np.int8, MAX_PLY - 1)])
ROOT_MOVE = np.dtype(
    [("score", np.int32), ("bound", np.int32), ("nodes", np.int64), ("line", LINE)]
)
# Of an imagined opponent: how many moves it tries, and what it thinks three things are worth.
STYLE = np.dtype([(name, np.int64) for name in ("width", "inner", "centre", "pair")])
WORKSPACE = np.dtype(
    [
        ("network", NETWORK),
        ("active", ACTIVATIONS),
        ("ranks", np.int32, (MAX_PLY, OUTPUTS)),  # by ply, the moves still to be tried
        ("lines", LINE, MAX_PLY),  # by ply, the best line so far
        ("root", ROOT_MOVE, SQUARES),
        ("nodes", np.int64),
        ("node_limit", np.int64),  # another thread stops the search by setting this to 0
        ("double_win", np.int64),
        ("selective", np.int64),  # whether to extend, reduce and prune
        ("excluded", np.int64),  # root moves to leave out, as bits
        ("salt", np.int64),  # seeds the noise in the search's values; 0 for none
        ("style", STYLE),
    ]
)


def aligned_zeros(length: int, kind: np.dtype[Any]) -> np.ndarray:
    """An array that starts on a cache line, so that no load straddles two."""
    memory = np.zeros(length * kind.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + length * kind.itemsize].view(kind)


def allocate(network: np.ndarray, kind: np.dtype[Any] = WORKSPACE) -> Any:
    work = aligned_zeros(1, kind)[0]
    work["network"] = network
    return work


def empty_table(nodes: float) -> np.ndarray:
    """A transposition table that suits a search of about this many nodes."""
    return np.zeros(1 << int(min(max(nodes, 1024), MAX_SLOTS)).bit_length() - 1, SLOT)
