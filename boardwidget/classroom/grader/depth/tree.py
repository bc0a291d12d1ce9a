"""A position's whole tree to some depth, a made-up evaluation, and the values that they give."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random

from ....rules import Game, State
from ..report import Failure

Line = tuple[str, ...]
Played = tuple[Line, list[State]]  # a game's moves, and its states
WON, MAX_LEAF = 1.0, 0.9  # all wins are equal here, since a search need not prefer the nearer
_LONGEST_GAME = 200
_HUGE, _ROUNDING = 1e6, 1e-7  # a win that outweighs all else in an average; the error in one


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A made-up value from -0.9 to 0.9, so that any score for a win outranks it.

    It knows nothing of lines, so it cannot hide that a search misses the end of a game.
    An even seed gives tenths, and so many ties. An odd one gives hundredths.
    """

    seed: int
    changed: Mapping[State, float] = field(default_factory=dict, repr=False)  # for the first side

    def __call__(self, state: State, side: str) -> float:
        value = self.changed.get(state) if self.changed else None
        if value is None:
            scale, steps = (100, 90) if self.seed % 2 else (10, 9)
            mixed = (_code(state) + self.seed) * (2 * self.seed + 2_654_435_761) >> 16
            value = (mixed % (2 * steps + 1) - steps) / scale
        first = state.game.sides[0]
        return value if side == first or state.game.side(side) == first else 0 - value


@lru_cache(2**15)
def _code(state: State) -> int:
    """The same for equal states, in every process."""
    pieces = [sorted(state.pieces(side)) for side in state.game.sides]
    return zlib.crc32(repr([pieces, state.turn, state.blinking]).encode())


@dataclass(eq=False, slots=True)
class ExamNode:
    """A state at one ply. Every line of that length that reaches it shares it."""

    state: State
    ply: int
    children: dict[str, ExamNode]
    leaf: bool  # whether it is for `evaluate`: at full depth, and not finished
    size: int  # of its tree, with a shared position counted each time
    open: bool  # whether there is a leaf in its tree

    def lines(self, line: Line = ()) -> Iterator[tuple[Line, ExamNode]]:
        yield line, self
        for move, child in self.children.items():
            yield from child.lines((*line, move))


Values = dict[ExamNode, float]
Reply = Callable[[list[float]], float]  # a value from its moves', on the opponent's turn


class TooLarge(Exception):
    """A tree has more positions than were allowed for it."""


class Tree:
    """Values are for `side`, which is to move at the root."""

    def __init__(self, state: State, depth: int, most: int = 10**6) -> None:
        self.depth, self.side = depth, state.turn
        self.reply: Reply = min
        made: dict[tuple[State, int], ExamNode] = {}

        def grow(state: State, ply: int) -> ExamNode:
            if known := made.get((state, ply)):
                return known
            moves = state.legal_moves() if ply < depth else ()
            children = {move: grow(state.play(move), ply + 1) for move in moves}
            leaf = not children and not state.outcome
            size = 1 + sum([child.size for child in children.values()])
            if size > most:
                raise TooLarge
            is_open = leaf or any(child.open for child in children.values())
            position = made[state, ply] = ExamNode(state, ply, children, leaf, size, is_open)
            return position

        self.root = grow(state, 0)
        self.positions = list(made.values())  # children before their parents
        # A state that occurs at two plies stands here for the deeper.
        by_ply = sorted(self.positions, key=lambda position: position.ply)
        self.height = by_ply[-1].ply  # less than `depth` if every line ends sooner
        self.deepest = {position.state: position for position in by_ply}

    def against(self, reply: Reply) -> Tree:
        """The same positions, against an opponent that replies in another way."""
        tree = copy(self)
        tree.reply = reply
        return tree

    @property
    def has_endings(self) -> bool:
        return any(position.state.outcome for position in self.positions)

    @property
    def transposes(self) -> bool:
        """Whether two lines reach the same state."""
        return len(self.deepest) < self.root.size

    def ending(self, position: ExamNode) -> float:
        winner = position.state.outcome and position.state.outcome.winner
        return 0 if winner is None else WON if winner == self.side else -WON

    def maximises(self, position: ExamNode) -> bool:
        return position.state.turn == self.side

    def values(
        self,
        leaf: Callable[[ExamNode], float],
        ending: Callable[[ExamNode], float] | None = None,
        maximises: Callable[[ExamNode], bool] | None = None,
    ) -> Values:
        """The true values. The last two arguments change the rules, to imitate a mistake."""
        ending, maximises = ending or self.ending, maximises or self.maximises
        values: Values = {}
        for each in self.positions:
            if each.children:
                pick = max if maximises(each) else self.reply
                values[each] = pick([values[child] for child in each.children.values()])
            else:
                values[each] = leaf(each) if each.leaf else ending(each)
        return values

    def evaluation(self, seed: int, changed: Values) -> Evaluation:
        """The evaluation of `seed`, but with the `changed` values for those leaves."""
        sign = 1 if self.side == self.root.state.game.sides[0] else -1
        return Evaluation(seed, {leaf.state: sign * value for leaf, value in changed.items()})

    def best_moves(self, values: Values) -> list[str]:
        root = self.root
        return [move for move, child in root.children.items() if values[child] == values[root]]

    def choices(
        self,
        leaf: Callable[[ExamNode], float],
        ending: Callable[[ExamNode], float] | None = None,
        maximises: Callable[[ExamNode], bool] | None = None,
    ) -> list[str]:
        """The moves that may be best, to a search in which each win counts for 1 or more."""
        if self.reply is min:  # then the size of a win changes nothing
            return self.best_moves(self.values(leaf, ending, maximises))

        def extreme(sign: int) -> Values:
            def stretched(at: ExamNode) -> float:
                value = (ending or self.ending)(at)
                return sign * _HUGE if sign * value >= WON else value

            return self.values(leaf, stretched, maximises)

        least, most, moves = extreme(-1), extreme(1), self.root.children.items()
        assured = max(least[child] for _, child in moves)
        return [move for move, child in moves if most[child] >= assured - _ROUNDING]

    def best_play(self, move: str, values: Values) -> tuple[Line, ExamNode]:
        """The best play that begins with `move`, and where it leads.

        Where the opponent's moves are averaged, it follows the one nearest to the average.
        """
        line, position = [move], self.root.children[move]
        while position.children:
            value, children = values[position], position.children.items()
            move, position = min(children, key=lambda pair: abs(values[pair[1]] - value))
            line.append(move)
        return tuple(line), position


@dataclass(frozen=True, eq=False)
class Case:
    """One question of the exam: a position, a depth and an evaluation."""

    moves: Line  # from the game's start to the tree's root
    tree: Tree
    evaluate: Evaluation
    values: Values

    @classmethod
    def of(cls, moves: Line, tree: Tree, evaluate: Evaluation) -> Case:
        return cls(moves, tree, evaluate, tree.values(lambda at: evaluate(at.state, tree.side)))

    @property
    def state(self) -> State:
        return self.tree.root.state

    @cached_property
    def best(self) -> list[str]:
        return self.tree.choices(self.values.__getitem__)

    @property
    def asked(self) -> Failure:
        """This question as a report shows it, with no problem yet."""
        return Failure(self.state, self.tree.depth, evaluate=self.evaluate, moves=self.moves)


def random_games(game: Game, count: int, rng: Random) -> Iterator[Played]:
    for _ in range(count):
        moves: list[str] = []
        states = [game.start()]
        while not states[-1].outcome and len(moves) < _LONGEST_GAME:
            moves.append(rng.choice(states[-1].legal_moves()))
            states.append(states[-1].play(moves[-1]))
        yield tuple(moves), states
