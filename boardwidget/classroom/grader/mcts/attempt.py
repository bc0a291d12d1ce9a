"""One run of a student's MCTS on one question, and what it was seen to do."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from ....rules import State
from ....search.node import Node
from ..assignment import Call, Function
from ..report import Failure
from .game import DRAW, LOSS, WIN, DealtGame, Line

_VALUES = {WIN: 1, DRAW: 0, LOSS: -1}


@dataclass(frozen=True, eq=False)
class Question:
    """A made-up game, what it is like in a sentence or two, and the playouts to give a search."""

    game: DealtGame
    playouts: int
    story: str

    @property
    def asked(self) -> Failure:
        """This question as a report shows it, with no problem yet."""
        first, second = (side.title() for side in self.game.turns)
        rules = f"{first} and {second} take turns to mark a square in each row, from the bottom. "
        rules += self.story.format(first=first, second=second)
        return Failure(self.game.start(), playouts=self.playouts, rules=rules)


class Attempt:
    def __init__(self, function: Function, question: Question, *, watch: bool = False) -> None:
        self.question, self.game, self.playouts = question, question.game, question.playouts
        state = self.game.start()
        self.call = Call(lambda: function(state, self.playouts), watch=watch)
        self.move, self.deal, self.games = self.call.move(state), state.deal, state.deal.games

    def plays(self, lines: Iterable[Line]) -> int:
        """The moves that it played in and below `lines`. They are seen even if no game ends."""
        counts = self.deal.plays.items()
        return sum(n for line in lines for start, n in counts if start[: len(line)] == line)

    @property
    def neglected(self) -> tuple[Line, float] | None:
        """A scripted line that got next to none of its effort, with that share."""
        least = min(self.game.scripts, key=lambda line: self.plays([line]))
        share = self.plays([least]) / self.deal.played if self.deal.played else 1
        return (least, share) if 4 * share * len(self.game.scripts) < 1 else None

    def results(self, line: Line) -> list[str]:
        """The results of its games that began with `line`."""
        return [result for moves, result in self.games if moves[: len(line)] == line]

    @cached_property
    def games_before_the_end(self) -> int:
        """How many it played before it had tried every last choice after some line.

        From then on its tree may hold a finished game, and a round that ends there plays no move.
        """
        tried: defaultdict[Line, set[str]] = defaultdict(set)
        for index, (line, _) in enumerate(self.games):
            tried[line[:-1]].add(line[-1])
            if len(tried[line[:-1]]) == self.game.width:
                return index
        return len(self.games)

    @property
    def reached_the_end(self) -> bool:
        return self.games_before_the_end < len(self.games)

    @property
    def all_seen(self) -> bool:
        """Whether each round that went past the first rows showed as a game."""
        return not (self.deal.evaluated or self.reached_the_end)

    def failure(self, problem: str, hint: str = "", line: Line = ()) -> Failure:
        """With a `line`, it shows how the games were shared out down to there."""
        failure = self.question.asked.saying(problem, hint)
        if not (line and self.results(line)):
            return failure
        return replace(failure, yours=self._tree(self.game.start(), (), len(line)), difference=line)

    def _tree(self, state: State, line: Line, depth: int) -> Node:
        results = self.results(line)
        moves = [move for move in state.legal_moves() if depth and self.results((*line, move))]
        children = [self._tree(state.play(move), (*line, move), depth - 1) for move in moves]
        return Node(
            line[-1] if line else None,
            state,
            fmean(map(_VALUES.__getitem__, results)),
            children=children,
            cut=True,
            nodes=1 + sum(child.nodes for child in children),
            visits=len(results),
        )
