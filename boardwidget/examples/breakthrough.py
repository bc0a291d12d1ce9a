"""Breakthrough, designed by Dan Troyka: pieces move and capture, on a chequered board."""

from dataclasses import dataclass, field
from functools import lru_cache

from boardwidget.rules import Game, Outcome, State, grid

# A set of squares is an integer with a bit for each, so a shift moves every piece at once.
SIZE = 8
BIT, FILE = grid.bits(SIZE), grid.shifts(SIZE)[1]
RANKS = [grid.mask(SIZE, ranks=[rank]) for rank in range(1, SIZE + 1)]
FROM_HOME = {"white": RANKS, "black": RANKS[::-1]}
WORTH = (58, 50, 51, 54, 60, 72, 90)  # of a piece on each rank. The home rank is the last defence.
# For each side and square: a move, where it lands, and whether it can capture there.
STEPS = {
    (side, square): [
        (square + to, BIT[to], sideways != 0)
        for sideways in (-1, 0, 1)
        if (to := grid.step(square, (sideways, forward), SIZE))
    ]
    for side, forward in (("white", 1), ("black", -1))
    for square in BIT
}


@lru_cache(maxsize=1024)  # `play` asks again for each move
def moves(mine: int, theirs: int, side: str) -> tuple[str, ...]:
    steps = [step for square in grid.names(mine, SIZE) for step in STEPS[side, square]]
    return tuple(
        [move for move, to, takes in steps if not to & mine and (takes or not to & theirs)]
    )


def attacks(pieces: int, side: str) -> int:
    ahead = pieces << 1 if side == "white" else pieces >> 1
    return ahead << FILE | ahead >> FILE


@dataclass(frozen=True, slots=True, repr=False)
class BreakthroughState(State):
    game: Game = field(hash=False)
    mine: int  # the pieces of the side to move
    theirs: int
    turn: str
    outcome: Outcome | None = None

    def at(self, square: str) -> str | None:
        bit = BIT[self.game.square(square)]
        waiting = self.game.opponent(self.turn)
        return self.turn if self.mine & bit else waiting if self.theirs & bit else None

    def legal_moves(self) -> tuple[str, ...]:
        return () if self.outcome else moves(self.mine, self.theirs, self.turn)

    def play(self, move: str) -> State:
        move = self.parse_move(move)
        start, to = move[:2], move[2:]
        mine, theirs, outcome = self.mine ^ BIT[start] ^ BIT[to], self.theirs & ~BIT[to], None
        if BIT[to] & FROM_HOME[self.turn][-1]:
            outcome = Outcome(self.turn, "a piece reached the far rank", (to,))
        elif not theirs:
            outcome = Outcome(self.turn, "the last piece was captured", (to,))
        return BreakthroughState(self.game, theirs, mine, self.game.opponent(self.turn), outcome)


class Breakthrough(Game):
    """Move a piece one square forward, straight or diagonally. White starts.

    A piece captures diagonally only. Reach the far rank, or capture every piece, to win.
    """

    name, size, sides = "breakthrough", SIZE, ("white", "black")
    shapes, chequered = ("pawn", "pawn"), True

    def start(self) -> State:
        return BreakthroughState(self, sum(RANKS[:2]), sum(RANKS[-2:]), "white")

    def possible_moves(self) -> tuple[str, ...]:
        return tuple(sorted(move for steps in STEPS.values() for move, _, _ in steps))

    def evaluate(self, state: BreakthroughState, side: str) -> float:
        """Pieces, by how far they have come, and what the side to move can take for nothing."""
        mine, theirs, waiting = state.mine, state.theirs, self.opponent(state.turn)
        score = 40 * bool(attacks(mine, state.turn) & theirs & ~attacks(theirs, waiting))
        for worth, own, other in zip(
            WORTH, FROM_HOME[state.turn], FROM_HOME[waiting], strict=False
        ):
            score += worth * ((mine & own).bit_count() - (theirs & other).bit_count())
        if mine & FROM_HOME[state.turn][-2]:  # a win next move
            score = 1000
        elif theirs & FROM_HOME[waiting][-2] & ~attacks(mine, state.turn):  # it can't be stopped
            score = -1000
        return (score if side == state.turn else -score) / 10
