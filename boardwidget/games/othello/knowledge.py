"""Othello's endings are searched to the last move, however many positions that takes."""

from ...rules import State
from ...search.anytime.deepening import Deepening, no_opinion
from ...search.budget import Budget
from ...solver.knowledge import Knowledge
from ...solver.solution import Solution

ENDING = 14  # empty squares


class OthelloKnowledge(Knowledge):
    def solve(self, state: State, budget: Budget, depth: int | None) -> Solution:
        if depth or [*map(state.at, self.game.squares)].count(None) > ENDING:
            return super().solve(state, budget, depth)
        found = Solution(None)
        for search in Deepening(state, state.legal_moves(), no_opinion, budget).to_the_end():
            found = Solution.from_search(search)
        return found


knowledge = OthelloKnowledge
