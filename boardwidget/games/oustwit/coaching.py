"""Oustwit's patterns, words and fitted chances."""

from collections.abc import Sequence

from ...rules import Game, Outcome, State, grid
from ...solver.coaching import OPEN_PAIR, Coaching, Curve, Pattern
from ...solver.knowledge import knowledge_of

PUSH = Pattern(
    "the push into line",
    "A piece that lands pushes its neighbours, and a push can finish a line for either side.",
)
GAP = Pattern(
    "the filled gap",
    "A piece with another behind it can't be pushed, so the gap beside it can be filled.",
)
COUNT_THE_HANDS = "Count the hands: a side with one piece left wins by placing it."
# Fitted to the engine's scores, so it is of no use with the plain search's.
CURVE = Curve((0.99, 0.98, 0.89, 0.69), (0.01, 0.02, 0.08, 0.18), reach=0.18, scale=50)


class OustwitCoaching(Coaching):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if (knowledge := knowledge_of(game)).is_compiled:
            self.trusts_evaluation = False
            self.fitted_levels = (4, 5) if knowledge.has_usual_options else None

    def curve(self, side: str) -> Curve:
        return CURVE if knowledge_of(self.game).is_compiled else super().curve(side)

    def finish(self, states: Sequence[State], move: str) -> tuple[Pattern | None, str]:
        before, outcome = states[-2], states[-1].outcome
        squares = set(outcome.squares if outcome else ())
        rows = [row for row in grid.lines(self.game.size) if squares.issuperset(row)]
        if not rows:
            name = "the eighth piece" if len(squares) == 8 else "the last piece"
            return Pattern(name, COUNT_THE_HANDS), f"place {name}"
        pushes = {each.to: each.square for each in before.events(move) if each.kind == "pushed"}
        row = min(rows, key=lambda row: sum(square in pushes for square in row))
        if pushed := [f"{pushes[square]} to {square}" for square in row if square in pushes]:
            return PUSH, f"move {' and '.join(pushed)}, {PUSH.name}"
        pair = " and ".join(sorted(set(row) - {move}))
        if move == row[1]:
            return GAP, f"join {pair}, {GAP.name}"
        return OPEN_PAIR, f"complete {OPEN_PAIR.name} {pair}"

    def victory(self, outcome: Outcome) -> str:
        ways = {"line": "makes a line", "all pieces": "wins by placing the last piece"}
        return ways.get(outcome.reason, "wins")

    def prize(self, outcome: Outcome) -> str:
        return "a line" if outcome.reason in ("line", "pushed into a line") else "the win"


coaching = OustwitCoaching
