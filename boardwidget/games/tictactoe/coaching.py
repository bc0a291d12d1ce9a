"""Tic-tac-toe's patterns, words and fitted chances."""

from collections.abc import Sequence

from ...rules import Game, Outcome, State, grid
from ...solver.coaching import OPEN_PAIR, Coaching, Curve, Pattern
from ...solver.knowledge import knowledge_of

VANISHING_BLOCK = Pattern(
    "the block that vanishes",
    "A side's oldest mark goes when that side moves, and then it blocks nothing.",
)
# Between beginners X does better, and collects more of its long wins.
CURVES = {
    "x": Curve((0.99, 0.88, 0.88, 0.82), (0.01, 0.13, 0.22, 0.23), even=0.6),
    "o": Curve((0.99, 0.84, 0.77, 0.54), (0.01, 0.09, 0.1, 0.19), even=0.38),
}


class TicTacToeCoaching(Coaching):
    trusts_evaluation = False

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.fitted_levels = (2, 3) if knowledge_of(game).has_usual_options else None

    def curve(self, side: str) -> Curve:
        return CURVES[side]

    def finish(self, states: Sequence[State], move: str) -> tuple[Pattern | None, str]:
        own = states[-1].pieces(states[-2].turn)
        row = next(row for row in grid.lines(3) if set(row) <= set(own))
        pair = " and ".join(sorted(set(row) - {move}))
        if len(states) > 2 and states[-3].blinking == move:
            return VANISHING_BLOCK, f"join {pair}, through {VANISHING_BLOCK.name}"
        return OPEN_PAIR, f"complete {OPEN_PAIR.name} {pair}"

    def victory(self, outcome: Outcome) -> str:
        return "makes a line"

    def prize(self, outcome: Outcome) -> str:
        return "a line"

    def trap(self, state: State, move: str, whose: str) -> str:
        own = {move, *state.pieces(state.turn)}
        if any({state.blinking, move} <= set(row) <= own for row in grid.lines(3)):
            return f"would make a line, but {whose} {state.blinking} vanishes first"
        return ""


coaching = TicTacToeCoaching
