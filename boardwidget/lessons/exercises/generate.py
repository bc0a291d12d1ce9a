"""Trees for exercises, made from a seed.

Printed sheets and saved work depend on a seed giving the same tree for ever, so a test pins them.
"""

import hashlib
import re
import reprlib
import unicodedata
from functools import cache
from itertools import combinations, count, pairwise
from numbers import Integral
from operator import mul
from typing import Any

from ...search.gametree import MAX, Chance, GameTree
from ...search.node import Node
from ...search.textbook.minimax import AlphaBeta

MOST_LEAVES, LONGEST_SEED = 81, 200


def plain_seed(seed: object) -> str:
    """A seed without what people and spreadsheets vary: case, spaces, and a number's zeros."""
    whole = isinstance(seed, Integral) or (isinstance(seed, float) and seed.is_integer())
    if isinstance(seed, bool) or not (whole or isinstance(seed, str)):
        raise TypeError(f"seed takes text or a whole number, not {reprlib.repr(seed)}.")
    if len(text := str(seed)) > LONGEST_SEED:
        raise ValueError(f"A seed has at most {LONGEST_SEED} characters.")
    words = unicodedata.normalize("NFKC", text).casefold().split()
    return " ".join(re.sub(r"^0*(\d+)(\.0)?$", r"\1", word) for word in words)


class _Dice:
    """Random numbers from SHA-256, since `random` may change between versions of Python."""

    def __init__(self, seed: str) -> None:
        self._seed, self._rolls = seed, count()

    def below(self, limit: int) -> int:
        data = f"{next(self._rolls)} {self._seed}".encode(errors="replace")
        return int.from_bytes(hashlib.sha256(data).digest()[:8], "big") % limit

    def sample(self, highest: int, size: int) -> list[int]:
        """`size` different numbers from 1 to `highest`."""
        pool = list(range(1, highest + 1))
        return [pool.pop(self.below(len(pool))) for _ in range(size)]


def generate(algorithm: str, seed: str, depth: int, branching: int, ties: bool) -> GameTree:
    """The first of the seed's random trees that makes a fair question."""
    if (leaves := branching**depth) > MOST_LEAVES:
        raise ValueError(
            f"depth={depth} and branching={branching} make {leaves:,} leaves, "
            f"and an exercise has at most {MOST_LEAVES}."
        )
    if ties and leaves == 4:
        raise ValueError("With ties, a tree needs more than 4 leaves to prune by either rule.")
    dice = _Dice(f"{algorithm} {depth} {branching} {seed}")
    highest = min(99, max(20, 10 * (leaves // 8 + 1)))
    while True:
        if algorithm == "expectimax":
            tree = GameTree(_with_chance(dice, depth, branching, maximizing=True)[0])
            values = [tree.play(move).true_value for move in tree.legal_moves()]
            if values.count(tree.true_value) == 1:
                return tree
            continue
        # α and β come from different leaves, so they are never equal if all leaves differ.
        row: Any = (
            [1 + dice.below(highest // 2) for _ in range(leaves)]
            if ties
            else dice.sample(highest, leaves)
        )
        for _ in range(depth - 1):
            row = [row[at : at + branching] for at in range(0, len(row), branching)]
        tree = GameTree(row)
        if algorithm == "minimax" or _prunes_fairly(tree, depth, branching, ties):
            return tree


def _prunes_fairly(tree: GameTree, depth: int, branching: int, ties: bool) -> bool:
    """Whether about half as many leaves are pruned as the best order would prune."""
    leaves, root = len(tree.leaves), AlphaBeta().search(tree).root
    most = leaves - (branching ** (depth // 2) + branching ** ((depth + 1) // 2) - 1)
    half, slack, pruned = (most + 1) // 2, most // 20, leaves - _leaves_seen(root)
    if not half - slack <= pruned <= half + slack + 1:
        return False
    # Both sides make a cut, in any tree with room for more than one way to do so.
    cutting = {node.state.turn for _, node in root.walk() if node.pruned}
    if depth > 2 and leaves > 8 and len(cutting) < 2:
        return False
    if not ties:
        return True
    return 0 < leaves - _leaves_seen(AlphaBeta(prune_equal=False).search(tree).root) < pruned


def _leaves_seen(root: Node) -> int:
    return sum(not node.children for _, node in root.walk())


def _with_chance(dice: _Dice, depth: int, branching: int, maximizing: bool) -> tuple[Any, int]:
    """A tree in which MAX and chance take turns, and its value.

    Chances are in tenths, and every expectation is a whole number.
    """
    if not depth:
        return (value := 1 + dice.below(20)), value
    while True:
        below = [_with_chance(dice, depth - 1, branching, not maximizing) for _ in range(branching)]
        children, values = [each[0] for each in below], [each[1] for each in below]
        if maximizing:
            return children, max(values)
        totals = {each: sum(map(mul, each, values)) for each in _tenths(branching)}
        options = [each for each, total in totals.items() if total % 10 == 0]
        # Near the leaves the plain average is never right. Higher up, values lie too close.
        if depth <= 2:
            options = [each for each in options if totals[each] * branching != 10 * sum(values)]
        if options and len(set(values)) > 1:
            tenths = options[dice.below(len(options))]
            return Chance(children, tuple(each / 10 for each in tenths), MAX), totals[tenths] // 10


@cache
def _tenths(parts: int) -> list[tuple[int, ...]]:
    """Each way to split 10 into that many whole numbers above 0."""
    cuts = combinations(range(1, 10), parts - 1)
    return [tuple(high - low for low, high in pairwise([0, *each, 10])) for each in cuts]
