"""What a search did, as data: its tree, and the move that came of it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from ..draw.text import printable
from ..rules import State
from .evaluate import Evaluate, default_evaluation
from .gametree import GameTree, maximizer
from .node import Node
from .score import Bound, number, plain_number, proves, words


@dataclass(frozen=True, slots=True)
class Iteration:
    """One finished pass of iterative deepening. `nodes` counts every pass so far."""

    depth: int
    score: float
    nodes: int
    line: tuple[str, ...]
    seconds: float = field(default=0.0, compare=False, repr=False)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SearchResult:
    """The data of a finished search, or of one that is still running."""

    root: Node
    move: str
    depth: int
    nodes: int  # the positions searched, kept or not
    win_chance: float | None  # for the side to move; None only in a trace with no values
    name: str = "Search"  # who searched
    iterations: tuple[Iteration, ...] = ()
    by_depth: tuple[int, ...] = ()  # `nodes` at each ply, where the searcher counted them
    why_chosen: str = ""  # completes "a2 was chosen ...", where `move` is not the best-scored
    solved: bool = False  # every score is the game's true value, so 0 is a proven draw
    note: str = ""  # a sentence that the board shows
    coverage: str = "The whole tree is kept."  # which part of the search `root` holds
    evaluate: Evaluate | None = None  # what scored the leaves, for a comparison to use too
    repeat: Callable[[State], Any] | None = None  # makes the same search of an edited GameTree
    abridged: bool = False  # only the moves from the root are left, with their best lines

    def __post_init__(self) -> None:
        chosen = (child for child in self.root.children if child.move == self.move)
        self.root.best = self.root.best or next(chosen, None)

    @property
    def state(self) -> State:
        """The position that was searched."""
        return self.root.state

    @property
    def side(self) -> str:
        """The side that every score is for."""
        return maximizer(self.state)

    @property
    def score(self) -> float | None:
        """The value of the position, for `side`."""
        return self.root.score

    @property
    def chosen(self) -> Node:
        """The node with the value of `move`. That is the root, unless a worse move was chosen."""
        return (self.root.best if self.why_chosen else None) or self.root

    @property
    def win_in(self) -> int | None:
        """The plies to a forced win, negative for a forced loss, or None if nothing is proven."""
        return proves(self.score, self.root.bound)

    @property
    def line(self) -> tuple[str, ...]:
        """The play that the search expects, starting with `move`."""
        return self.root.line or ((self.move,) if self.move else ())

    def words(self, score: float | None, bound: Bound = "exact") -> str:
        """A score as this search's sentences write it."""
        return words(score, bound, plain_number if isinstance(self.state, GameTree) else number)

    @cached_property
    def kept(self) -> int:
        """How many nodes the tree holds. Each takes about 300 bytes."""
        return sum(1 for _ in self.root.walk())

    def shortened(self, coverage: str) -> Self:
        """A small copy: the moves from the root, and their best lines."""
        return replace(self, root=self.root.outline(), coverage=coverage, abridged=True)

    def __getstate__(self) -> tuple[list[Node], dict[str, Any]]:
        # Leaves go first, so that pickle never recurses down a deep tree.
        # A user's functions stay behind, since they may be lambdas.
        evaluate = self.evaluate if self.evaluate is default_evaluation else None
        left_out = {"evaluate": evaluate, "repeat": None}
        return [node for _, node in self.root.walk()][::-1], vars(self) | left_out

    def __setstate__(self, saved: tuple[list[Node], dict[str, Any]]) -> None:
        vars(self).update(saved[1])

    def __repr__(self) -> str:
        value = self.words(self.chosen.score, self.chosen.bound)
        choice = f"{self.move or 'no move'}{f' ({value})' if value else ''}"
        work = f"depth {self.depth}, {self.nodes:,} nodes"
        return printable(f"<Search by {self.name}: {choice}, {work}>")
