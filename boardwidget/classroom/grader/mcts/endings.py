"""Games that end within the tree of an MCTS, so that it must score a finished node rightly."""

from dataclasses import dataclass

from ..report import Failure
from .attempt import Attempt, Question
from .game import DRAW, LOSS, WIN, DealtGame, Line, Script

FINISHED = (
    "A node whose game is over has no move to expand and needs no playout. Back up its result, "
    "from state.outcome.winner, in every round that reaches it."
)
_ONE_IN_THREE, _TWO_IN_THREE = Script(WIN + LOSS + LOSS), Script(WIN + LOSS + WIN)


@dataclass(frozen=True, eq=False)
class Ending(Question):
    best: Line  # the right moves
    hint: str = FINISHED
    plays_on: bool = False  # a right search spends most of its rounds on whole games
    needs_playouts: bool = False  # the game's evaluate would mislead a right search here

    def fault(self, attempt: Attempt) -> Failure | None:
        if self.needs_playouts and attempt.deal.evaluated:
            return None
        games = len(attempt.games)
        if self.plays_on and attempt.all_seen and 4 * games < self.playouts:
            problem = f"Once its tree held a finished game, it played few more: {games} in all."
            return attempt.failure(problem, self.hint)
        if attempt.move and attempt.move not in self.best:
            problem = f"It chose {attempt.move}, but {self.best[0]} is better."
            return attempt.failure(problem, self.hint)
        return None


def _ends_at_once(first: str, move: str, result: str, others: Script) -> DealtGame:
    scripts = {(each,): others for each in ("a1", "b1", "c1") if each != move}
    return DealtGame(first, (3,), dict(scripts.items()), {(move,): result})


_WIN = Ending(
    _ends_at_once("o", "b1", WIN, _TWO_IN_THREE),
    100,
    "{first} wins at once with b1, and two games in three with another move.",
    ("b1",),
)
_TRAP = Ending(
    DealtGame(
        "x",
        (3, 2),
        {("a1", "a2"): _TWO_IN_THREE, ("b1",): _ONE_IN_THREE, ("c1",): _ONE_IN_THREE},
        {("a1", "b2"): LOSS},
    ),
    300,
    "After a1, {second} wins at once with b2. With another move, {first} wins one game in three.",
    ("b1", "c1"),
    plays_on=True,
)
_LATER_WIN = Ending(
    DealtGame(
        "x",
        (2, 2, 2),
        {("a1",): Script(WIN + LOSS + WIN + LOSS + WIN)}
        | {("b1", each, "a3"): Script(LOSS * 3 + WIN, WIN * 2) for each in ("a2", "b2")},
        {("b1", each, "b3"): WIN for each in ("a2", "b2")},
    ),
    400,
    "After b1 and any reply, {first} wins at once with b3. With a1, it wins three games in five.",
    ("b1",),
    needs_playouts=True,
)
_NEEDLESS_DRAW = Ending(
    _ends_at_once("x", "a1", DRAW, Script(WIN * 3 + LOSS)),
    150,
    "a1 draws at once. With another move, {first} wins three games in four.",
    ("b1", "c1"),
    f"A draw has state.outcome.winner None, and is worth less than a win. {FINISHED}",
)
OWN_GOAL = Ending(
    _ends_at_once("o", "c1", LOSS, _ONE_IN_THREE),
    200,
    "{first} loses at once by playing c1, and wins one game in three with another move.",
    ("a1", "b1"),
    f"The side that moved last is not always the winner. {FINISHED}",
)
ENDINGS = [_WIN, _TRAP, _LATER_WIN, _NEEDLESS_DRAW, OWN_GOAL]
# Many right searches count wins alone, so missing this one earns only advice.
USEFUL_DRAW = Ending(
    _ends_at_once("o", "c1", DRAW, Script(WIN + LOSS * 3)),
    150,
    "c1 draws at once. With another move, {first} wins one game in four.",
    ("c1",),
)
