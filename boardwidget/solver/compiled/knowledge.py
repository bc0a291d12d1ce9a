"""The knowledge of a game with a compiled search. Where that cannot run, the plain one answers."""

from collections.abc import Iterator
from dataclasses import replace
from types import ModuleType

from ...rules import State
from ...search.budget import Budget
from ...search.search import Search
from ..knowledge import Knowledge, MoveRequest, Passes
from ..ladder import HARD
from . import has_compiler, load

HURRIED_WAIT, HURRIED_DEPTH = 0.03, 2  # after so many seconds, the plain search goes so deep
COMPILING = "The engine is still compiling, so a simpler search chose this move."
NO_ENGINE = "Numba is not available here, so a simpler search chose this move."


class CompiledKnowledge(Knowledge):
    """A subclass names its driver: a module that may import Numba, and has two functions.

    `think(request)` gives a level's passes, and `move_values(state, budget, depth)` an analysis's.
    """

    driver_name: str

    def driver(self, wait: Budget) -> ModuleType | None:
        """None if it cannot be had, or is not ready within `wait`."""
        return load(self.driver_name, wait)

    @property
    def is_compiled(self) -> bool:
        return has_compiler()

    def load(self, wait: Budget) -> bool:
        return self.driver(wait) is not None

    def choose_move(self, request: MoveRequest) -> Passes:
        effort, budget = request.effort, request.budget
        if not effort.compiled_nodes:
            return super().choose_move(request)
        # The plain search gains little from more time, so most of it goes to waiting.
        # An answer that must be repeatable waits for as long as it takes.
        seconds = budget.seconds if request.seeded or budget.is_limited else HARD.seconds
        if not (driver := self.driver(Budget(0.7 * seconds, stop=budget.stop))):
            note = COMPILING if self.is_compiled else NO_ENGINE
            return (replace(search, note=note) for search in super().choose_move(request))
        passes: Passes = driver.think(
            replace(request, budget=budget.or_nodes(effort.compiled_nodes))
        )
        return passes

    def move_values(
        self, state: State, budget: Budget, depth: int, hurried: bool = False
    ) -> Iterator[Search]:
        if hurried and not self.load(Budget(HURRIED_WAIT, stop=budget.stop)):
            yield from super().move_values(state, budget, HURRIED_DEPTH)
        if driver := self.driver(Budget(stop=budget.stop)):
            yield from driver.move_values(state, budget.share(1), depth)
        else:
            yield from super().move_values(state, budget, depth)
