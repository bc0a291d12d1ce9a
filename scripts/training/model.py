"""The engine's network in floating point, with what it takes to fit it."""

from itertools import pairwise

import numpy as np
from numba import njit

from boardwidget.games.oustwit.engine import features
from boardwidget.games.oustwit.engine.bitboard import BITS, SQUARES
from boardwidget.games.oustwit.engine.features import INPUTS, MAX_ACTIVE, TURNED
from boardwidget.games.oustwit.engine.network import (
    FIRST,
    NETWORK,
    OUTPUTS,
    SECOND,
    UNIT,
    VALUE,
    WEIGHT_BITS,
)

VALUE_WEIGHT = 6.0  # of the value's loss, against the moves'
DECAY = 0.05


@njit
def encode(batch):
    """Each example's inputs, and its taken squares and best move as the network sees them."""
    inputs, lengths = np.empty((len(batch), MAX_ACTIVE), np.int16), np.empty(len(batch), np.int64)
    taken, best = np.empty((len(batch), SQUARES), np.float32), np.empty(len(batch), np.int64)
    for i in range(len(batch)):
        (own, other, threats), move = batch[i].planes, batch[i].move
        orientation = features.orientation_of(own, other)
        lengths[i] = features.list_inputs(inputs[i], own, other, threats, orientation)
        best[i] = TURNED[orientation, move] if move >= 0 else -1
        for square in range(SQUARES):
            taken[i, TURNED[orientation, square]] = (own | other) & BITS[square] != 0
    return inputs, lengths, taken, best


@njit
def gather(weights, inputs, lengths):
    """The first layer, which is too sparse for a matrix product."""
    sums = np.zeros((len(inputs), FIRST), np.float32)
    for i in range(len(inputs)):
        for row in inputs[i, : lengths[i]]:
            for j in range(FIRST):
                sums[i, j] += weights[row, j]
    return sums


@njit
def scatter(error, inputs, lengths):
    """The gradient of `gather`."""
    gradient = np.zeros((INPUTS, FIRST), np.float32)
    for i in range(len(inputs)):
        for row in inputs[i, : lengths[i]]:
            for j in range(FIRST):
                gradient[row, j] += error[i, j]
    return gradient


@njit(fastmath=True, error_model="numpy")
def adamw(values, gradient, mean, square, size, decay):
    for i in range(len(values)):
        mean[i] += 0.1 * (gradient[i] + 1e-12 - mean[i])  # the small terms keep denormals away
        square[i] += 0.005 * (gradient[i] ** 2 + 1e-6 - square[i])
        values[i] -= size * mean[i] / np.sqrt(square[i]) + decay * values[i]


class Model:
    def __init__(self, rng):
        shapes = pairwise((INPUTS, FIRST, SECOND, OUTPUTS))
        weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.parameters = [*weights, np.zeros(SECOND, np.float32), np.zeros(OUTPUTS, np.float32)]
        self.moments = [np.zeros((2, each.size), np.float32) for each in self.parameters]
        self.steps = 0

    def forward(self, inputs, lengths):
        weights1, weights2, weights3, biases2, biases3 = self.parameters
        first = np.maximum(gather(weights1, inputs, lengths), 0)
        second = np.maximum(first @ weights2 + biases2, 0)
        return first, second, second @ weights3 + biases3

    def step(self, batch, rate):
        """Learn from a batch, and return the losses of the value and of the moves."""
        _, weights2, weights3, *_ = self.parameters
        inputs, lengths, taken, best = encode(batch)
        first, second, outputs = self.forward(inputs, lengths)

        logits = outputs[:, :SQUARES] - 20 * taken
        policy = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -20))
        policy /= policy.sum(axis=1, keepdims=True)
        rows, taught = np.arange(len(best)), best >= 0
        miss = 0.5 + 0.5 * np.tanh(outputs[:, VALUE] / 2) - batch["value"]
        losses = np.mean(miss**2), -np.log(policy[rows, best][taught]).mean()

        policy[rows, best] -= 1
        error3 = np.zeros_like(outputs)
        error3[:, :SQUARES], error3[:, VALUE] = policy * taught[:, None], VALUE_WEIGHT * miss
        error2 = error3 @ weights3.T * (second > 0)
        error1 = error2 @ weights2.T * (first > 0)
        gradients = [scatter(error1, inputs, lengths), first.T @ error2, second.T @ error3]
        gradients += [error2.sum(axis=0), error3.sum(axis=0)]

        self.steps += 1
        size = rate * (1 - 0.995**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for values, gradient, moments in zip(self.parameters, gradients, self.moments, strict=True):
            adamw(values.ravel(), gradient.ravel(), *moments, size, rate * DECAY)
        return losses

    def quantised(self):
        """The network in the engine's integers."""
        weights1, weights2, weights3, biases2, biases3 = self.parameters
        network = np.zeros((), NETWORK)
        network["weights1"] = np.rint(weights1 * UNIT)
        for layer, weights, biases in ((2, weights2, biases2), (3, weights3, biases3)):
            paired = weights.reshape(-1, 2, len(biases)).swapaxes(1, 2)
            network[f"weights{layer}"] = np.rint(paired * 2**WEIGHT_BITS)
            network[f"biases{layer}"] = np.rint((biases * UNIT + 0.5) * 2**WEIGHT_BITS)
        return network
