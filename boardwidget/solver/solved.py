"""The knowledge of a solved game: every answer is read from its positions' exact distances."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from ..rules import State
from ..search.budget import Budget
from ..search.search import Search
from . import plain
from .keys import Strategy
from .knowledge import Knowledge, MoveRequest, Passes
from .ladder import Effort
from .retrograde import Distance, best_move, look_up
from .solution import Solution


class SolvedKnowledge(Knowledge, ABC):
    """A subclass gives `distance`, and a ladder with a perfect level."""

    is_solved = True

    @abstractmethod
    def distance(self, state: Any) -> Distance:
        """The exact value of an unfinished position."""

    def warm_up(self, effort: Effort) -> None:
        if effort.perfect:
            self.distance(self.game.start())

    def choose_move(self, request: MoveRequest) -> Passes:
        if request.effort.perfect:
            yield look_up(request.state, request.moves, self.distance)
        else:
            yield from super().choose_move(request)

    def move_values(
        self, state: State, budget: Budget, depth: int, hurried: bool = False
    ) -> Iterator[Search]:
        yield look_up(state, state.legal_moves(), self.distance)

    def solve(self, state: State, budget: Budget, depth: int | None) -> Solution:
        return Solution.from_search(look_up(state, state.legal_moves(), self.distance))

    def strategy(self, state: State, budget: Budget) -> Strategy | None:
        def quickest(state: State, moves: Sequence[str]) -> tuple[str, Distance]:
            return best_move(state, moves, self.distance), self.distance(state)

        return plain.strategy(state, self.keys, quickest)
