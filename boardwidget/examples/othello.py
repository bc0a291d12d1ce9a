"""Othello: pieces flip, and a side with no move passes."""

from dataclasses import dataclass, field

from boardwidget.rules import Game, Outcome, State, grid

# A set of squares is an integer with a bit for each, so a shift moves every piece at once.
SIZE = 8
BIT, SHIFTS, BOARD = grid.bits(SIZE), grid.shifts(SIZE), grid.mask(SIZE)
CORNERS = grid.mask(SIZE, "ah", [1, 8])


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
class OthelloState(State):
    game: Game = field(hash=False)
    mine: int  # the pieces of the side to move
    theirs: int
    turn: str
    playable: int  # the squares where it can play
    outcome: Outcome | None = None

    def at(self, square: str) -> str | None:
        bit = BIT[self.game.square(square)]
        waiting = self.game.opponent(self.turn)
        return self.turn if self.mine & bit else waiting if self.theirs & bit else None

    def legal_moves(self) -> tuple[str, ...]:
        return () if self.outcome else grid.names(self.playable, SIZE) or ("pass",)

    def play(self, move: str) -> State:
        placed = BIT.get(self.parse_move(move), 0)  # a pass places nothing
        flipped = flips(placed, self.mine, self.theirs)
        mine, theirs = self.mine | placed | flipped, self.theirs ^ flipped
        waiting, playable, outcome = (
            self.game.opponent(self.turn),
            reach(theirs, mine) & ~theirs,
            None,
        )
        if not playable and not reach(mine, theirs) & ~mine:
            own, other = mine.bit_count(), theirs.bit_count()
            winner = self.turn if own > other else waiting if other > own else None
            outcome = Outcome(winner, f"{max(own, other)} pieces to {min(own, other)}")
        return OthelloState(self.game, theirs, mine, waiting, playable, outcome)


class Othello(Game):
    """Place a piece so that a straight run of your opponent's lies between it and one of yours.

    Every such run flips to your colour. If you have no such move, you pass. Black starts.

    When neither side can move, the one with more pieces wins.
    """

    name, size, sides = "othello", SIZE, ("black", "white")
    shapes = ("disc", "disc")

    def start(self) -> State:
        black, white = BIT["d5"] | BIT["e4"], BIT["d4"] | BIT["e5"]
        return OthelloState(self, black, white, "black", reach(black, white) & ~black)

    def possible_moves(self) -> tuple[str, ...]:
        return (*self.squares, "pass")

    def evaluate(self, state: OthelloState, side: str) -> float:
        """Have moves and corners. Keep away from empty squares, and most from empty corners."""
        mine, theirs = state.mine, state.theirs
        empty = BOARD ^ mine ^ theirs
        score = 10 * (state.playable.bit_count() - (reach(theirs, mine) & empty).bit_count())
        areas = (100, CORNERS), (-30, beside(empty & CORNERS)), (-5, beside(empty))
        for worth, area in (*areas, (max(0, 12 - empty.bit_count()), BOARD)):
            score += worth * ((mine & area).bit_count() - (theirs & area).bit_count())
        return (score if side == state.turn else -score) / 10
