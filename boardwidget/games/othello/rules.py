"""Othello: pieces flip, and a side with no move passes."""

from dataclasses import dataclass

from boardwidget.examples.bitboards import BitboardGame, BitboardState
from boardwidget.rules import Outcome, State, grid

SIZE = 8
BIT, SHIFTS, BOARD = grid.bits(SIZE), grid.shifts(SIZE), grid.mask(SIZE)
CORNERS, CENTRE = grid.mask(SIZE, "ah", [1, 8]), grid.mask(SIZE, "de", [4, 5])


def reach(starts: int, over: int) -> int:
    """The squares just past a straight run of `over` that begins beside one of `starts`."""
    found = 0
    for step in SHIFTS:
        up, down = starts << step & over, starts >> step & over
        while up or down:
            found |= up << step | down >> step
            up, down = up << step & over, down >> step & over
    return found & BOARD & ~over


def flips(placed: int, mine: int, theirs: int) -> int:
    """The runs of `theirs` that lie between `placed` and one of `mine`."""
    found = 0
    for step in SHIFTS:
        up = down = placed
        while up << step & theirs & ~up:
            up |= up << step
        while down >> step & theirs & ~down:
            down |= down >> step
        found |= (up if up << step & mine else 0) | (down if down >> step & mine else 0)
    return found & theirs


def beside(squares: int) -> int:
    for step in SHIFTS[:2]:
        squares = (squares | squares << step | squares >> step) & BOARD
    return squares


@dataclass(frozen=True, slots=True, repr=False)
class OthelloState(BitboardState):
    playable: int  # the squares where the side to move can play

    def legal_moves(self) -> tuple[str, ...]:
        return () if self.outcome else grid.names(self.playable, SIZE) or ("pass",)

    def play(self, move: str) -> State:
        placed = BIT.get(self.parse_move(move), 0)  # a pass places nothing
        flipped = flips(placed, self.mine, self.theirs)
        return self.game.state(self.theirs ^ flipped, self.mine | placed | flipped, self.waiting)


class Othello(BitboardGame):
    """Place a piece so that a straight run of your opponent's lies between it and one of yours.

    Every such run flips to your colour. If you have no such move, you pass. Black starts.

    When neither side can move, the one with more pieces wins.
    """

    name, size, sides = "othello", SIZE, ("black", "white")
    shapes, counted = ("disc", "disc"), True

    def start(self) -> State:
        return self.state(BIT["d5"] | BIT["e4"], BIT["d4"] | BIT["e5"], "black")

    def state(self, mine: int, theirs: int, turn: str) -> State:
        playable, outcome = reach(mine, theirs) & ~mine, None
        if not playable and not reach(theirs, mine) & ~theirs:
            own, other = mine.bit_count(), theirs.bit_count()
            winner = turn if own > other else self.opponent(turn) if other > own else None
            outcome = Outcome(winner, f"{max(own, other)} pieces to {min(own, other)}")
        return OthelloState(self, mine, theirs, turn, outcome, playable)

    def fault(self, mine: int, theirs: int, turn: str) -> str | None:
        return "d4, d5, e4 and e5 are never empty" if CENTRE & ~(mine | theirs) else None

    def possible_moves(self) -> tuple[str, ...]:
        return (*self.squares, "pass")

    def evaluate(self, state: OthelloState, side: str) -> float:
        """Have moves and corners. Keep away from empty squares, and most from empty corners."""
        mine, theirs = state.mine, state.theirs
        empty = BOARD ^ mine ^ theirs
        score = 10 * (state.playable.bit_count() - (reach(theirs, mine) & empty).bit_count())
        score += 100 * state.lead(CORNERS) - 30 * state.lead(beside(empty & CORNERS))
        score += max(0, 12 - empty.bit_count()) * state.lead(BOARD) - 5 * state.lead(beside(empty))
        return (score if side == state.turn else -score) / 10
