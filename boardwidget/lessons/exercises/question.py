"""A question on a game tree, and its key."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ...draw.gametree import TreeNode
from ...draw.text import printable, visible
from ...draw.worksheet import Worksheet
from ...rules.options import choice, whole
from ...search.gametree import GameTree
from ...search.node import Node, score_of
from ...search.score import plain_number
from ...search.search import Search
from ...search.textbook.expectimax import Expectimax
from ...search.textbook.minimax import AlphaBeta, Minimax
from ...search.views.gametree import marked
from .generate import MOST_LEAVES, generate, plain_seed

NAMES = {"minimax": "Minimax", "alphabeta": "Alpha-beta", "expectimax": "Expectimax"}
_LONGEST_TITLE = 80
_SHAPES = {
    "max": "MAX (△) takes the highest value.",
    "min": "MIN (▽) takes the lowest value.",
    "chance": "Chance (○) takes the expectation.",
}


@dataclass(eq=False)
class Place:
    """A node of the question, with what the search made of it."""

    name: str  # "A" or "leaf 1"
    node: Node | None  # None where the search never came
    children: list[Place] = field(default_factory=list)
    leaves: frozenset[int] = frozenset()  # the numbers of those at or below it

    def walk(self) -> Iterator[Place]:
        """In the order of `TreeNode.walk`."""
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def values(self) -> tuple[float, float]:
        """What a fail-soft search returns here, and what a fail-hard one does."""
        assert self.node
        return (soft := score_of(self.node)), min(max(soft, self.node.alpha), self.node.beta)


@dataclass(frozen=True, repr=False)
class Question:
    """`shape` is the depth and branching of a tree that came from `seed`, and else None."""

    algorithm: str
    tree: GameTree
    seed: str
    shape: tuple[int, int] | None
    prune_equal: bool
    ties: bool
    title: str

    @classmethod
    def of(
        cls,
        algorithm: str,
        seed: object = "",
        depth: int | None = None,
        branching: int | None = None,
        *,
        prune_equal: bool = True,
        ties: bool = False,
        tree: Any = None,
        title: str = "",
    ) -> Question:
        """A question from options as `bw.exercise` takes them."""
        letters = "".join(filter(str.isalpha, str(algorithm))).lower()
        algorithm = choice("algorithm", letters if letters in NAMES else algorithm, (*NAMES,))
        for option, value in {"prune_equal": prune_equal, "ties": ties}.items():
            if not isinstance(value, bool):
                raise ValueError(f"{option} takes True or False, not {reprlib.repr(value)}.")
        if algorithm != "alphabeta" and (ties or not prune_equal):
            raise ValueError(f"prune_equal and ties are for alphabeta. {algorithm} never prunes.")
        if not isinstance(title, str) or len(title) > _LONGEST_TITLE:
            raise ValueError(f"title takes text of up to {_LONGEST_TITLE} characters.")
        title = " ".join(visible(title).split()) or f"{NAMES[algorithm]} exercise"
        if isinstance(seed, GameTree | list | dict):
            raise TypeError("To ask about a tree of your own, pass it as tree=.")
        seed = plain_seed(seed)
        if tree is None:
            depth = whole("depth", 3 if depth is None else depth, least=2, most=6)
            branching = whole("branching", 3 if branching is None else branching, least=2, most=9)
            tree = generate(algorithm, seed, depth, branching, ties)
            return cls(algorithm, tree, seed, (depth, branching), prune_equal, ties, title)
        if seed or ties or (depth, branching) != (None, None):
            raise ValueError(
                "seed, depth, branching and ties make a tree. Leave them out with tree."
            )
        # A part of a larger tree is built again, so that its leaves are numbered from 1.
        own = isinstance(tree, GameTree)
        tree = GameTree(tree.to_list(), tree._player) if own else GameTree(tree)
        if len(tree.leaves) > MOST_LEAVES:
            raise ValueError(f"An exercise has at most {MOST_LEAVES} leaves.")
        return cls(algorithm, tree, seed, None, prune_equal, ties, title)

    def for_student(self, id: str) -> Question:
        """The question whose seed is this one's, a space, and `id`. A given tree is for all."""
        if not self.shape:
            return self
        seed = plain_seed(f"{self.seed} {id}")
        return replace(self, seed=seed, tree=generate(self.algorithm, seed, *self.shape, self.ties))

    @property
    def prunes(self) -> bool:
        return self.algorithm == "alphabeta"

    @property
    def cut_rule(self) -> str:
        return "α ≥ β" if self.prune_equal else "α > β"

    @cached_property
    def search(self) -> Search:
        if self.prunes:
            return AlphaBeta(prune_equal=self.prune_equal).search(self.tree)
        return (Expectimax() if self.algorithm == "expectimax" else Minimax()).search(self.tree)

    @cached_property
    def root(self) -> Place:
        def place(state: GameTree, drawn: TreeNode, node: Node | None) -> Place:
            if not drawn.children:
                return Place(f"leaf {drawn.name}", node, leaves=frozenset([int(drawn.name)]))
            searched = {child.move: child for child in node.children} if node else {}
            pairs = zip(state.legal_moves(), drawn.children, strict=True)
            below = [place(state.play(move), each, searched.get(move)) for move, each in pairs]
            return Place(drawn.name, node, below, frozenset().union(*(it.leaves for it in below)))

        return place(self.tree, self.tree.drawn(), self.search.root)

    @cached_property
    def places(self) -> dict[str, Place]:
        """By name, in the order of the drawing."""
        return {place.name: place for place in self.root.walk()}

    @cached_property
    def has_chance(self) -> bool:
        return any(self.search.role(state) == "chance" for _, state in self.tree.walk())

    @property
    def details(self) -> str:
        """What tells it from other exercises of its title."""
        parts = [f"seed {self.seed}"] if self.seed else []
        if self.shape:
            parts.append("depth {}, branching {}".format(*self.shape))
        if self.ties:
            parts.append("with ties")
        return ", ".join([*parts, *([f"prune when {self.cut_rule}"] if self.prunes else [])])

    @property
    def full_title(self) -> str:
        return f"{self.title} ({self.details})" if self.details else self.title

    @cached_property
    def instruction(self) -> str:
        drawn = [node for _, node in self.drawn().walk()]
        rules = [rule for shape, rule in _SHAPES.items() if any(it.shape == shape for it in drawn)]
        shapes = " ".join(rules)
        if any(it.shape == "chance" and not it.children[0].edge for it in drawn):
            shapes += " Outcomes with no chance shown are equally likely."
        if not self.prunes:
            return f"Give each node its {self.algorithm} value. {shapes}"
        equality = "on equality too" if self.prune_equal else "not on equality"
        return (
            f"Search with alpha-beta, from left to right. {shapes} Prune when {self.cut_rule}: "
            f"{equality}. Cut each branch that is skipped, and give each node that is searched "
            "the value that it returns."
        )

    def drawn(self) -> TreeNode:
        """The tree with an empty box for each value, and nothing of the key."""
        top = self.tree.drawn()
        for (_, state), (_, node) in zip(self.tree.walk(), top.walk(), strict=True):
            node.boxed = bool(node.children)
            if node.children and self.search.role(state) == "chance":
                node.shape = "chance"
        return top

    def worksheet(self) -> Worksheet:
        lines = ["Value of A:", *(["Leaves never looked at:"] if self.prunes else [])]
        return Worksheet(self.title, self.instruction, self.drawn(), blanks=lines)

    def __repr__(self) -> str:
        return printable(f"<{self.full_title}: {self.tree!r}>")


class Answer:
    """An exercise's key. It displays as the searched tree, and `bw.export` takes it.

    Attributes:
        value: The root's value.
        pruned: The leaves that are never looked at, numbered from 1 at the left.
        values: What each searched node returns, by its letter, in a fail-soft search.
        fail_hard: The same in a fail-hard search.
        search: The search itself, to step through.
    """

    def __init__(self, question: Question) -> None:
        self._question, self.search, places = question, question.search, question.places.values()
        inner = [place for place in places if place.children and place.node]
        inner.sort(key=lambda place: (len(place.name), place.name))
        self.value = score_of(self.search.root)
        self.pruned = tuple(min(it.leaves) for it in places if not (it.children or it.node))
        self.values = {place.name: place.values[0] for place in inner}
        self.fail_hard = {place.name: place.values[1] for place in inner}

    @property
    def caption(self) -> str:
        return f"Key: {self._question.full_title}"

    def drawn(self) -> TreeNode:
        """The searched tree, as plain data to draw."""
        return marked(self.search)

    def worksheet(self) -> Worksheet:
        question = self._question
        text = f"The value of A is {plain_number(self.value)}."
        if question.prunes:
            leaves = ", ".join(map(str, self.pruned)) or "none"
            text += f" Pruning when {question.cut_rule}, the leaves never looked at are: {leaves}."
        differing = [
            f"{name}\xa0=\xa0{plain_number(value)}"
            for name, value in self.fail_hard.items()
            if value != self.values[name]
        ]
        if differing:
            text += f" Also right, as a fail-hard search gives them: {', '.join(differing)}."
        return Worksheet(f"Key: {question.title}", text, self.drawn())

    def __repr__(self) -> str:
        pruned = f", pruned={self.pruned} when {self._question.cut_rule}"
        return printable(f"<Answer: value={self.value}{pruned if self._question.prunes else ''}>")

    def _repr_svg_(self) -> str:
        return self.worksheet().figure()
