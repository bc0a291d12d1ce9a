"""The textbook's trees: positions with no board, and a number at each leaf."""

from __future__ import annotations

import reprlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from ..draw.gametree import TreeNode, panel
from ..draw.svg import sheet
from ..draw.text import plural
from ..rules import Game, IllegalMove, Outcome, State
from ..rules.options import choice, whole
from .score import Payoff, chance_text, expectation, plain_number

SIDES = MAX, MIN = "max", "min"
CHANCE = "chance"
MOST_NODES, DEEPEST, LARGEST_VALUE = 10_000, 20, 10**14


@dataclass(frozen=True)
class Chance:
    """A node of a `GameTree` at which chance decides. It takes nobody's turn.

    Args:
        outcomes: What may follow: a list, or a dict that names them.
        weights: How likely each is, in the same order. They need not add up to 1. Even by default.
        then: "max" or "min", to say who moves next. By default the turn passes as usual.

    >>> bw.Minimax().search(bw.GameTree([bw.Chance([2, 3], weights=(0.9, 0.1)), 1])).score
    2.1
    """

    outcomes: Any
    weights: Sequence[float] | None = None
    then: str | None = None

    def __repr__(self) -> str:
        given = [f", {name}={value!r}" for name, value in vars(self).items() if value is not None]
        return f"Chance({self.outcomes!r}{''.join(given[1:])})"


class _TreeRules(Game):
    size, sides = 0, SIDES

    def __init__(self) -> None:
        self.name = "tree"  # on the instance, which keeps it out of the games known by name

    def start(self) -> State:
        raise TypeError("A GameTree is a position already: use the tree itself.")

    def evaluate(self, state: GameTree, side: str) -> float:
        return state.true_value if side == MAX else -state.true_value

    def verdict(self, outcome: Outcome) -> str:
        assert isinstance(outcome, Payoff)
        return f"The leaf is worth {plain_number(outcome.value)}."


class GameTree(State):
    """A game tree with numbers at its leaves, for `Minimax`, `AlphaBeta` and `Expectimax`.

    Every value is for MAX. Like any state it has `turn`, `legal_moves()` and `play(move)`, and a
    leaf has an `outcome` and its `value`.

    Args:
        nested: Nested lists of numbers, of any shape. A dict names its moves, and `Chance` makes a
            chance node. An unnamed move is called after the node that it leads to: "B", "leaf 1".
        first: Who moves first: "max" or "min".

    >>> tree = bw.GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    >>> search = bw.AlphaBeta().search(tree)
    >>> search.score, search.line, search.root.child("C").pruned
    (3, ('B', 'leaf 1'), ('leaf 5', 'leaf 6'))
    """

    game = _TreeRules()
    turn: str = MAX  # "max", "min" or "chance"
    outcome: Outcome | None = None
    value: float | None = None  # of a leaf
    chances: dict[str, float] | None = None  # of each move, at a chance node
    _moves: dict[str, GameTree]

    def __init__(self, nested: Any, first: str = MAX) -> None:
        if isinstance(nested, GameTree):
            raise TypeError("That is a GameTree already.")
        self._read(nested, choice("first", first, SIDES), "tree", (), count(1))
        if self.outcome:
            raise ValueError(f"A tree needs a move, such as [{nested}], not a number alone.")
        self._name_nodes()

    def _read(
        self, nested: Any, player: str, place: str, above: tuple[int, ...], counter: Iterator[int]
    ) -> None:
        """Build this node and those below it. `above` has the id of each enclosing container."""
        if next(counter) > MOST_NODES:
            raise ValueError(f"The tree passes the limit of {MOST_NODES:,} nodes at {place}.")
        self.turn = self._player = player
        self._chance = nested if isinstance(nested, Chance) else None
        if self._chance:
            nested, place = self._chance.outcomes, f"{place}.outcomes"
        nested = nested.tolist() if hasattr(nested, "tolist") else nested  # NumPy's
        self._named, self._name = isinstance(nested, Mapping), ""
        self._children: list[GameTree] = []
        if not (self._named or self._chance or isinstance(nested, list | tuple | range)):
            self.value = _number(nested, place, "a number, a list, a dict or a Chance")
            self.outcome = Payoff(None, value=self.value)
            return
        if id(nested) in above:
            raise ValueError(f"{place} holds itself, and a tree has no cycles.")
        if len(above) == DEEPEST:
            raise ValueError(f"The tree passes the limit of {DEEPEST} levels at {place}.")
        if not (isinstance(nested, Mapping | list | tuple | range) and nested):
            raise ValueError(f"{place} needs at least one move, and is {reprlib.repr(nested)}.")
        if not self._chance:
            player = self.game.opponent(player)
        elif self._chance.then is not None:
            player = choice(f"At {place}, then", self._chance.then, SIDES)
        for key, below in nested.items() if isinstance(nested, Mapping) else enumerate(nested):
            child = GameTree.__new__(GameTree)
            child._read(below, player, f"{place}[{key!r}]", (*above, id(nested)), counter)
            child._name = str(key).strip()
            self._children.append(child)
        if len({child._name for child in self._children} - {""}) < len(self._children):
            raise ValueError(f"The moves at {place} need names that differ and are not blank.")
        if self._chance:
            self.turn, self._weights = CHANCE, _weights(self._chance, len(self._children), place)

    def _name_nodes(self) -> None:
        """Letter the inner nodes row by row, and number the leaves from the left."""
        for number, leaf in enumerate(self.leaves, 1):
            leaf._label = f"leaf {number}"
        letters = ("".join(each) for n in count(1) for each in product(ascii_uppercase, repeat=n))
        self._label: str = next(letters)
        self._path: tuple[str, ...] = ()
        queue = deque([self])
        while queue:
            node = queue.popleft()
            for child in node._children:
                child._label = next(letters) if child._children else child._label
                child._name = child._name if node._named else child._label
                child._path = (*node._path, child._name)
            node._moves = {child._name: child for child in node._children}
            if node._chance:
                total = sum(node._weights)
                shares = [each / total for each in node._weights]
                node.chances = dict(zip(node._moves, shares, strict=True))
            queue += node._children

    def at(self, square: str) -> None:
        return None

    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self._moves)

    def play(self, move: str) -> GameTree:
        return self._moves[self.parse_move(move)]

    def parse_move(self, move: str) -> str:
        if isinstance(move, str) and move in self._moves:
            return move
        typed = "".join(str(move).lower().split())
        found = [each for each in self._moves if "".join(each.lower().split()) == typed]
        if len(found) == 1:
            return found[0]
        moves = f"Its moves are {reprlib.repr(list(self._moves))}" if self._moves else "It has none"
        raise IllegalMove(f"{reprlib.repr(move)} is not a move from {self._label}. {moves}.")

    def walk(self) -> Iterator[tuple[tuple[str, ...], GameTree]]:
        """Each node with the moves from here to it, parents first and from the left."""
        yield (), self
        for child in self._children:
            for path, node in child.walk():
                yield (child._name, *path), node

    @cached_property
    def leaves(self) -> list[GameTree]:
        """The leaves, from the left."""
        return [node for _, node in self.walk() if node.outcome]

    @cached_property
    def height(self) -> int:
        """The most moves from here to a leaf."""
        return max((1 + child.height for child in self._children), default=0)

    @cached_property
    def true_value(self) -> float:
        """The minimax value, with expectations at chance nodes."""
        values = [child.true_value for child in self._children]
        if self.value is not None:
            return self.value
        if self.chances:
            return expectation(values, list(self.chances.values()))
        return max(values) if self.turn == MAX else min(values)

    def to_list(self) -> Any:
        """The nested lists, dicts and `Chance` nodes that make this tree."""
        return self._nested(lambda node: node._children, {})

    def ordered(self, order: str) -> GameTree:
        """This tree with each side's moves sorted. `order` is "best" or "worst", for the first."""
        best = choice("order", order, ("best", "worst")) == "best"

        def children(node: GameTree) -> list[GameTree]:
            if node.chances:
                return node._children
            highest_first = (node.turn == MAX) == best
            return sorted(node._children, key=lambda each: each.true_value, reverse=highest_first)

        return GameTree(self._nested(children, {}), self._player)

    def with_leaf(self, number: int, value: float) -> GameTree:
        """This tree with another `value` at leaf `number`, counted from 1 at the left."""
        leaf = self.leaves[whole("number", number, most=len(self.leaves)) - 1]
        changed = {leaf._path: _number(value, f"leaf {number}", "a number")}
        return GameTree(self._nested(lambda node: node._children, changed), self._player)

    def swapped(self, one: GameTree, other: GameTree) -> GameTree:
        """This tree with two children of one node in each other's places."""
        swaps = {one._path: other, other._path: one}
        nested = self._nested(lambda node: [swaps.get(c._path, c) for c in node._children], {})
        return GameTree(nested, self._player)

    def _nested(
        self, children: Callable[[GameTree], list[GameTree]], values: dict[tuple[str, ...], float]
    ) -> Any:
        if self.outcome:
            return values.get(self._path, self.value)
        below = {child._name: child._nested(children, values) for child in children(self)}
        nested = below if self._named else list(below.values())
        if not self._chance:
            return nested
        weights = dict(zip(self._moves, self._weights, strict=True))
        given = None if self._chance.weights is None else tuple(weights[move] for move in below)
        return Chance(nested, given, self._chance.then)

    def drawn(self) -> TreeNode:
        """The tree as plain data to draw, with no search on it."""
        if self.value is not None:
            return TreeNode("leaf", self._label.split()[1], value=plain_number(self.value))
        node = TreeNode("chance" if self.chances else "max" if self.turn == MAX else "min")
        node.name, node.children = self._label, [child.drawn() for child in self._children]
        for move, child in zip(self._moves, node.children, strict=True):
            chance = chance_text(self.chances[move]) if self.chances else ""
            child.edge = f"{move if self._named else ''} {chance}".strip()
        return node

    @cached_property
    def _key(self) -> tuple[object, ...]:
        return self._path, self.turn, self.value, self.chances, self._children

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameTree) and self._key == other._key

    def __hash__(self) -> int:
        return hash((self._path, self.value))

    def __repr__(self) -> str:
        if self.outcome:
            return f"<{self._label} of a GameTree, worth {self.value}>"
        first = "" if self._player == MAX else ", first='min'"
        return f"GameTree({self.to_list()!r}{first})"

    __str__ = __repr__

    def _repr_svg_(self) -> str:
        svg, width, height = panel(self.drawn())
        title = f"A game tree with {plural(len(self.leaves), 'leaf', 'leaves')}"
        return sheet(width + 10, height, title, f'<g transform="translate(10 0)">{svg}</g>')


def maximizer(state: State) -> str:
    """The side that a search of `state` scores for."""
    return MAX if isinstance(state, GameTree) else state.turn


def _number(value: Any, place: str, expected: str) -> float:
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        raise ValueError(f"{place} must be {expected}, not {reprlib.repr(value)}.")
    if not abs(value) <= LARGEST_VALUE:
        raise ValueError(f"{place} must lie within ±1e14, not {reprlib.repr(value)}.")
    return int(value) if value == int(value) else float(value)


def _weights(chance: Chance, outcomes: int, place: str) -> list[float]:
    place, given = place.removesuffix("outcomes") + "weights", chance.weights
    if given is None:
        return [1] * outcomes
    if isinstance(given, Mapping) or not hasattr(given, "__len__") or len(given) != outcomes:
        needed = plural(outcomes, "number")
        raise ValueError(f"{place} must list {needed}, one an outcome, not {reprlib.repr(given)}.")
    weights = [_number(each, f"{place}[{index}]", "a number") for index, each in enumerate(given)]
    if min(weights) < 0 or not any(weights):
        raise ValueError(f"{place} must be 0 or more, and not all 0, not {reprlib.repr(given)}.")
    return weights
