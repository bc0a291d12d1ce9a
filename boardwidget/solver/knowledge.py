"""What is known of a game. The levels, `solve`, proofs, hints, review and analysis all ask it.

`knowledge_of` is the one place that chooses among solvers. Beside its `rules.py`, a folder in
games/ may hold any of these:

    knowledge.py    `knowledge(game)`, which gives a subclass of `Knowledge`
    coaching.py     `coaching(game)`, which gives a subclass of `Coaching`
    steps.py        `steps(game)`, which gives the compiled `Steps` for batches of positions
    lesson.json     the lesson on its rules; lessons/rules.py has the fields
    puzzles.json    its puzzles
    exam.json       the positions on which the grader tests a search
    values.json     the proved positions on which `accuracy` examines a player
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from random import Random
from typing import TYPE_CHECKING, Literal

from ..rules import Game, State, grid, has_evaluation
from ..rules.catalog import entry_of
from ..search.anytime import bestfirst
from ..search.anytime.deepening import Deepening, Heuristic, no_opinion
from ..search.budget import Budget
from ..search.player import moves_of
from ..search.score import below_wins
from ..search.search import Search
from . import compiled, plain
from .coaching import Coaching
from .keys import PositionKeys, Strategy
from .ladder import DEFAULT_LADDER, Effort, Ladder
from .solution import Solution

if TYPE_CHECKING:
    from ..rules.steps import Steps

Passes = Generator[Search, None, None]  # closing it stops the search


@dataclass(frozen=True)
class MoveRequest:
    """What a level asks for when it is to move."""

    state: State
    moves: Sequence[str]  # the legal ones, shuffled. Of equally good moves, the earliest is chosen
    effort: Effort
    budget: Budget  # if it has no limit, the effort's nodes are the limit
    chance: Random
    seeded: bool  # the answer must not depend on earlier searches, or on what has loaded
    lines: int  # how many of the best moves get exact scores
    every_pass: bool  # otherwise only the last search is read


class Knowledge:
    """The default: the plain search over a game's rules. A subclass overrides what it knows better.

    Every method takes unfinished positions of `game`. A budget with no limit means the usual one.
    """

    is_solved = False  # the exact value of every position is known, with no search
    is_symmetric = False  # the rules respect every turn and reflection of the board
    ladder: Ladder = DEFAULT_LADDER

    def __init__(self, game: Game) -> None:
        self.game, self._entry = game, entry_of(game)

    # Searching

    @property
    def is_compiled(self) -> bool:
        """Whether the game has a compiled search that can run here."""
        return False

    def load(self, wait: Budget) -> bool:
        """Start to load the compiled search, and say whether it was ready within `wait`."""
        return False

    def warm_up(self, effort: Effort) -> None:
        """Wait for whatever a search with this effort needs."""
        if effort.compiled_nodes:
            self.load(Budget())

    def rule_of_thumb(self) -> Heuristic:
        """What a beginner sees in a position, in a game that has no `evaluate`."""
        return no_opinion

    def judge(self, root: State) -> Heuristic:
        """How the plain search of `root` values the positions at which it stops."""
        if not has_evaluation(root.game):
            return self.rule_of_thumb()
        # An evaluation need not be zero-sum, so it is always asked about the same side.
        evaluate, side = root.game.evaluate, root.turn
        return lambda state: below_wins(evaluate(state, side)) * (1 if state.turn == side else -1)

    def choose_move(self, request: MoveRequest) -> Passes:
        """A level's search, after each of its passes."""
        state, effort, judge = request.state, request.effort, self.judge(request.state)
        budget = request.budget.or_nodes(effort.nodes)
        if effort.best_first and has_evaluation(state.game):
            yield from bestfirst.passes(state, request.moves, judge, budget, request.lines)
        else:
            # With nothing to judge by, one ply would be a random move.
            depth = max(effort.depth, 2 if judge is no_opinion else 1)
            yield from Deepening(state, request.moves, judge, budget, request.lines).passes(depth)

    def move_values(
        self, state: State, budget: Budget, depth: int, hurried: bool = False
    ) -> Iterator[Search]:
        """Ever deeper searches, each of which gives every move an exact score.

        When `hurried`, a weaker search may give the first ones while a better one loads.
        """
        moves, judge = moves_of(state), plain.sharing_time(self.judge(state))
        return Deepening(state, moves, judge, budget, len(moves)).passes(depth, past_proof=True)

    # Proving

    def solve(self, state: State, budget: Budget, depth: int | None) -> Solution:
        """The result of best play, looking at most `depth` plies ahead."""
        return plain.solve(state, budget.or_nodes(plain.NODES), depth)

    def result(self, state: State, budget: Budget) -> Literal["win", "loss", "draw"] | None:
        """The result alone, which may be quicker to prove than its distance."""
        return self.solve(state, budget, None).result

    def strategy(self, state: State, budget: Budget) -> Strategy | None:
        """The winner's move in every position that the loser can reach, if one side wins."""
        return plain.strategy(state, self.keys, plain.quickest_win(budget))

    # Facts

    @property
    def symmetries(self) -> Sequence[dict[str, str]]:
        """Where each square goes under the turns and reflections that the rules respect.

        The identity is first. Saved proofs name positions by these, through `keys`.
        """
        every = grid.symmetries(self.game.size)
        return every if self.is_symmetric else every[:1]

    @property
    def marks_vanish(self) -> bool:
        """Whether a side's oldest mark vanishes, so that the order of `state.pieces` matters."""
        return getattr(self.game, "marks_vanish", False)

    @cached_property
    def keys(self) -> PositionKeys:
        return PositionKeys(self.game, self.symmetries, self.marks_vanish)

    @property
    def has_usual_options(self) -> bool:
        """Whether this is a game of the catalogue, with its default options."""
        return self._entry is not None and self.game == self._entry.rules()()

    # Learning

    @cached_property
    def steps(self) -> "Steps":
        """The rules for batches of positions. It waits for the compiled ones, if there are any."""
        from ..rules.steps import Steps  # NumPy loads only for those who learn

        entry = self._entry if self.data_file("steps.py") else None
        own = entry and compiled.load(f"{entry.package}.steps", Budget())
        return own.steps(self.game) if own else Steps(self.game)

    # Teaching

    @cached_property
    def coaching(self) -> Coaching:
        """The game's patterns, sentences and fitted chances, for a review."""
        own = self._entry and self._entry.module("coaching")
        return own.coaching(self.game) if own else Coaching(self.game)

    def data_file(self, name: str) -> Traversable | None:
        """The file of that name in the game's folder, if there is one."""
        path = files(self._entry.package) / name if self._entry else None
        return path if path and path.is_file() else None


def knowledge_of(game: Game) -> Knowledge:
    """What is known of `game`. A subclass may have other rules, so it gets the default."""
    return _catalogued(game) if entry_of(game) else Knowledge(game)


@lru_cache(maxsize=64)
def _catalogued(game: Game) -> Knowledge:
    own = (entry := entry_of(game)) and entry.module("knowledge")
    return own.knowledge(game) if own else Knowledge(game)
