"""What is known of Connect Four: its mirror image, and an engine that solves the middle game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

from ...rules import State, grid
from ...search.anytime.deepening import MAX_DEPTH
from ...search.budget import Budget
from ...solver.compiled.knowledge import CompiledKnowledge
from ...solver.keys import PositionKeys, Strategy
from ...solver.ladder import DEFAULT_LADDER, HARD, Ladder, Rung
from ...solver.solution import Solution

LADDER: Ladder = {**DEFAULT_LADDER, "hard": Rung(replace(HARD, compiled_nodes=3_000_000))}
SOLVE_NODES = 30_000_000  # a few seconds


class ConnectFourKnowledge(CompiledKnowledge):
    ladder, driver_name = LADDER, f"{__package__}.engine.driver"

    def solve(self, state: State, budget: Budget, depth: int | None) -> Solution:
        if not (driver := self.driver(Budget(stop=budget.stop))):
            return super().solve(state, budget, depth)
        found: Solution = driver.solve(state, _usual(budget), depth or MAX_DEPTH)
        return found

    def result(self, state: State, budget: Budget) -> Literal["win", "loss", "draw"] | None:
        if not (driver := self.driver(Budget(stop=budget.stop))):
            return super().result(state, budget)
        found: Literal["win", "loss", "draw"] | None = driver.result(state, _usual(budget))
        return found

    def strategy(self, state: State, budget: Budget) -> Strategy | None:
        if not (driver := self.driver(Budget(stop=budget.stop))):
            return super().strategy(state, budget)
        found: Strategy | None = driver.strategy(state, _usual(budget), self.keys)
        return found

    @property
    def symmetries(self) -> Sequence[dict[str, str]]:
        """Pieces fall, so the board can be mirrored but not turned over."""
        return [each for each in grid.symmetries(self.game.size) if each["a1"] in ("a1", "g1")]

    @cached_property
    def keys(self) -> PositionKeys:
        """In a saved proof of this game, a position and its mirror image have different keys."""
        return PositionKeys(self.game, self.symmetries[:1], self.marks_vanish)


def _usual(budget: Budget) -> Budget:
    """Its clock starts now, so that a wait for the compiler does not use it up."""
    return budget.or_nodes(SOLVE_NODES).share(1)


knowledge = ConnectFourKnowledge
