"""The textbooks' searches on nested lists. They share no code with the package."""

import math
from collections import deque
from fractions import Fraction
from itertools import count, product
from string import ascii_uppercase


class Spot:
    """A node. `weights` make it a chance node, below which `then` moves."""

    def __init__(self, nested, maximizing, numbers, random_min=False):
        self.maximizing, self.weights, self.children = maximizing, None, []
        if hasattr(nested, "outcomes"):
            self.weights = nested.weights or [1] * len(nested.outcomes)
            nested, below = nested.outcomes, nested.then == "max" if nested.then else maximizing
        elif isinstance(nested, list):
            self.weights = [1] * len(nested) if random_min and not maximizing else None
            below = not maximizing
        else:
            self.value, self.leaves = nested, [next(numbers)]
            self.name = f"leaf {self.leaves[0]}"
            return
        self.children = [Spot(each, below, numbers, random_min) for each in nested]
        self.leaves = [leaf for child in self.children for leaf in child.leaves]


def build(nested, first="max", random_min=False):
    root = Spot(nested, first == "max", count(1), random_min)
    letters = ("".join(each) for size in (1, 2) for each in product(ascii_uppercase, repeat=size))
    queue = deque([root])
    while queue:
        if (spot := queue.popleft()).children:
            spot.name = next(letters)
            queue += spot.children
    return root


class Run:
    """One search. `prune` is None, ">=" or ">". `steps` are in the order that it makes them."""

    def __init__(self, root, prune):
        self.prune, self.values, self.windows, self.steps, self.pruned = prune, {}, {}, [], []
        self.value = self.visit(root, -math.inf, math.inf)

    def visit(self, spot, alpha, beta):
        if not spot.children:
            return spot.value
        self.windows[spot.name] = alpha, beta
        found = []
        for child in spot.children:
            done = self.prune and (alpha > beta or (alpha == beta and self.prune == ">="))
            if found and done and not spot.weights:
                self.steps.append(("cut", child, spot, alpha, beta))
                self.pruned += child.leaves
                continue
            self.steps.append(("search", child, spot, alpha, beta))
            if spot.weights:
                found.append(self.visit(child, -math.inf, math.inf))
                continue
            found.append(self.visit(child, alpha, beta))
            if spot.maximizing:
                alpha = max(alpha, found[-1])
            else:
                beta = min(beta, found[-1])
        if spot.weights:
            weights = [Fraction(str(each)) for each in spot.weights]
            value = sum(map(lambda one, other: one * other, weights, found)) / sum(weights)
        else:
            value = max(found) if spot.maximizing else min(found)
        self.values[spot.name] = value
        self.steps.append(("value", spot, None, alpha, beta))
        return value


def fail_hard(spot, values, alpha=-math.inf, beta=math.inf):
    """Knuth and Moore's shape, which never returns a value outside its window."""
    if not spot.children:
        return min(max(spot.value, alpha), beta)
    for child in spot.children:
        value = fail_hard(child, values, alpha, beta)
        alpha, beta = (max(alpha, value), beta) if spot.maximizing else (alpha, min(beta, value))
        if alpha >= beta:
            break
    values[spot.name] = alpha if spot.maximizing else beta
    return values[spot.name]
