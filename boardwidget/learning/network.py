"""Calling a student's network, and checking its answer."""

import reprlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules import State, encoding

# Takes observations of shape (positions, files, ranks, planes), and returns (priors, values).
Network = Callable[[NDArray[np.int8]], Any]
Floats = NDArray[np.float64]

EXPLORATION = 1.5  # PUCT's usual weight of U against Q
NOISE_CONCENTRATION = 10  # Dirichlet's alpha is this divided by the number of legal moves
_LARGEST_WEIGHT = 1e300  # so that their sum is finite
_LARGEST_VALUE = 1.001  # leaves room for rounding


def ask(network: Network, observations: NDArray[np.int8], actions: int) -> tuple[Floats, Floats]:
    """The network's weights, of shape (positions, actions), and values, of shape (positions,)."""
    answer, positions = network(observations), len(observations)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise ValueError(f"A network returns a pair, (priors, values), not {_describe(answer)}.")
    weights, values = _array("priors", answer[0]), _array("values", answer[1])
    if weights.shape != (positions, actions):
        raise ValueError(
            f"The network's priors have the shape {weights.shape}, not {(positions, actions)}: "
            "a row for each observation, and in it a weight for each action."
        )
    if values.shape not in ((positions,), (positions, 1)):
        raise ValueError(
            f"The network's values have the shape {values.shape}, not {(positions,)}: "
            "one number for each observation."
        )
    if not (
        _within(weights, 0, _LARGEST_WEIGHT) and _within(values, -_LARGEST_VALUE, _LARGEST_VALUE)
    ):
        raise ValueError(_fault(weights, values))
    return weights, values.reshape(positions)


def normalise(weights: Floats, masks: NDArray[np.bool_]) -> Floats:
    """Each row's shares among its legal actions. With no weight on any, they share alike."""
    legal = weights * masks
    legal = np.where(legal.any(axis=1, keepdims=True), legal, masks)
    # cumsum adds in order, as the compiled search does, so the two round alike.
    shares: Floats = legal / legal.cumsum(axis=1)[:, -1:]
    return shares


def evaluate(network: Network, states: Sequence[State]) -> tuple[Floats, Floats]:
    """For unfinished positions: priors that sum to 1 over the legal actions, and values."""
    observations, masks = encoding.observe(states)
    weights, values = ask(network, observations, masks.shape[1])
    return normalise(weights, masks), values


def _within(numbers: Floats, least: float, most: float) -> bool:
    """False if any is NaN. On a small array, argmin takes a fraction of the time of min."""
    return least <= numbers.item(numbers.argmin()) and numbers.item(numbers.argmax()) <= most


def _array(name: str, numbers: Any) -> Floats:
    try:
        return np.asarray(numbers).astype(np.float64, order="C", casting="same_kind")
    except (TypeError, ValueError, RuntimeError) as error:  # as for a tensor that is on a GPU
        raise ValueError(
            f"The network's {name} must be a NumPy array of numbers, not {_describe(numbers)}. "
            "A PyTorch tensor becomes one with .detach().cpu().numpy()."
        ) from error


def _describe(value: object) -> str:
    shape = getattr(value, "shape", None)
    return reprlib.repr(value) if shape is None else f"one {type(value).__name__} {tuple(shape)}"


def _fault(weights: Floats, values: Floats) -> str:
    for name, numbers in (("priors", weights), ("values", values)):
        if np.isnan(numbers).any():
            return (
                f"The network's {name} hold NaN. If training led to this, lower the learning "
                "rate, or look in the loss for the log of 0 or for 0 times infinity."
            )
    if weights.min() < 0:
        return (
            f"The network's priors are weights from 0 up, but one is {weights.min():.3g}. "
            "If they are logits, take their softmax."
        )
    if weights.max() > _LARGEST_WEIGHT:
        return "The network's priors have overflowed. Use a softmax, which cannot."
    return (
        f"The network's values run from -1 to 1, but one is {values.flat[abs(values).argmax()]:.4g}"
        ". End the value head with tanh."
    )
