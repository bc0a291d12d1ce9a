"""The learned judgement: one small network that values a position and ranks its moves.

Its outputs are log-odds, in 256ths: one for each square being the best move, in the
orientation that `features` chose, and one for the mover winning.
"""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from ....solver.compiled.compiler import inlined
from .bitboard import SQUARES
from .features import INPUTS, MAX_ACTIVE, list_inputs, orientation_of
from .simd import multiply_add, sum_rows

FORMAT = 1
FIRST, SECOND, OUTPUTS = 128, 64, 40  # `sum_rows` needs FIRST to be a power of two
VALUE = SQUARES  # the output after the squares'; the rest is padding
UNIT = 256  # 1.0, in an activation or an output
WEIGHT_BITS = 10  # binary places in the weights of the dense layers

NETWORK = np.dtype(
    [
        ("weights1", np.int16, (INPUTS, FIRST)),
        ("weights2", np.int16, (FIRST // 2, SECOND, 2)),
        ("biases2", np.int32, SECOND),
        ("weights3", np.int16, (SECOND // 2, OUTPUTS, 2)),
        ("biases3", np.int32, OUTPUTS),
    ]
)
ACTIVATIONS = np.dtype(
    [
        ("first", np.int16, FIRST),
        ("sums", np.int32, SECOND),
        ("second", np.int16, SECOND),
        ("outputs", np.int32, OUTPUTS),
        ("inputs", np.int16, MAX_ACTIVE),
        ("orientation", np.int64),
    ]
)


def read(source: Any) -> np.ndarray:
    """The network in a weights file."""
    network = np.zeros((), NETWORK)
    with source.open("rb") as file, np.load(file) as arrays:
        if arrays["format"] != FORMAT:
            raise ValueError(f"{source} has weights in format {arrays['format']}, not {FORMAT}.")
        for name in NETWORK.names or ():
            network[name] = arrays[name]
    return network


@cache
def shipped() -> np.ndarray:
    return read(files(__package__) / "weights.npz")


@inlined
def judge(network: Any, active: Any, own: int, other: int, threats: int) -> None:
    """Run the network, leaving its answers in `active.outputs`."""
    active.orientation = orientation_of(own, other)
    length = list_inputs(active.inputs, own, other, threats, active.orientation)
    sum_rows(active.first, network.weights1, active.inputs, length)
    for i in range(FIRST):
        active.first[i] = max(active.first[i], np.int16(0))
    multiply_add(active.sums, active.first, network.weights2, network.biases2)
    for i in range(SECOND):
        active.second[i] = max(np.int32(active.sums[i] >> WEIGHT_BITS), np.int32(0))
    multiply_add(active.outputs, active.second, network.weights3, network.biases3)
    for i in range(OUTPUTS):
        active.outputs[i] >>= WEIGHT_BITS
