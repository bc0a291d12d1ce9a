"""Breakthrough, designed by Dan Troyka: pieces move and capture, on a chequered board."""

from functools import lru_cache

from boardwidget.examples.bitboards import BitboardGame, BitboardState
from boardwidget.rules import Outcome, State, grid

SIZE = 8
BIT, FILE = grid.bits(SIZE), grid.shifts(SIZE)[1]
RANKS = [grid.mask(SIZE, ranks=[rank]) for rank in range(1, SIZE + 1)]
FROM_HOME = {"white": RANKS, "black": RANKS[::-1]}
WORTH = (58, 50, 51, 54, 60, 72, 90, 0)  # of a piece by rank. The home rank is the last defence.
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
    return tuple([move for move, to, takes in steps if not to & (mine if takes else mine | theirs)])


def attacks(pieces: int, side: str) -> int:
    ahead = pieces << 1 if side == "white" else pieces >> 1
    return ahead << FILE | ahead >> FILE


class BreakthroughState(BitboardState):
    def legal_moves(self) -> tuple[str, ...]:
        return () if self.outcome else moves(self.mine, self.theirs, self.turn)

    def play(self, move: str) -> State:
        move = self.parse_move(move)
        start, to = BIT[move[:2]], BIT[move[2:]]
        return self.game.state(self.theirs & ~to, self.mine ^ start ^ to, self.waiting)


class Breakthrough(BitboardGame):
    """Move a piece one square forward, straight or diagonally. White starts.

    A piece captures diagonally only. Reach the far rank, or capture every piece, to win.
    """

    name, size, sides = "breakthrough", SIZE, ("white", "black")
    shapes, chequered = ("pawn", "pawn"), True

    def start(self) -> State:
        return self.state(sum(RANKS[:2]), sum(RANKS[-2:]), "white")

    def state(self, mine: int, theirs: int, turn: str) -> State:
        outcome = None if mine else Outcome(self.opponent(turn), "the last piece was captured")
        if arrived := grid.names(theirs & FROM_HOME[turn][0], SIZE):
            outcome = Outcome(self.opponent(turn), "a piece reached the far rank", arrived)
        return BreakthroughState(self, mine, theirs, turn, outcome)

    def fault(self, mine: int, theirs: int, turn: str) -> str | None:
        won = mine & FROM_HOME[turn][-1] or not theirs
        return f"{turn.title()} has already won" if won else None

    def possible_moves(self) -> tuple[str, ...]:
        return tuple(sorted(move for steps in STEPS.values() for move, _, _ in steps))

    def evaluate(self, state: BreakthroughState, side: str) -> float:
        """Pieces, by how far they have come, and what the side to move can take for nothing."""
        mine, theirs, waiting = state.mine, state.theirs, state.waiting
        score = 40 * bool(attacks(mine, state.turn) & theirs & ~attacks(theirs, waiting))
        for worth, own, other in zip(WORTH, FROM_HOME[state.turn], FROM_HOME[waiting], strict=True):
            score += worth * ((mine & own).bit_count() - (theirs & other).bit_count())
        if mine & FROM_HOME[state.turn][-2]:  # a win next move
            score = 1000
        elif theirs & FROM_HOME[waiting][-2] & ~attacks(mine, state.turn):  # it can't be stopped
            score = -1000
        return (score if side == state.turn else -score) / 10
