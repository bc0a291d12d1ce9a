"""Connect Four: an oblong board, on which pieces drop."""

from boardwidget.examples.bitboards import BitboardGame, BitboardState
from boardwidget.rules import Outcome, State, grid

SIZE = (7, 6)
BIT, SHIFTS = grid.bits(SIZE), grid.shifts(SIZE)
BOARD, BOTTOM = grid.mask(SIZE), grid.mask(SIZE, ranks=[1])
ODD_RANKS, EVEN_RANKS = grid.mask(SIZE, ranks=[1, 3, 5]), grid.mask(SIZE, ranks=[2, 4, 6])
CENTRE = grid.mask(SIZE, "bcdef", [2, 3, 4, 5]), grid.mask(SIZE, "cde"), grid.mask(SIZE, "d")


def fours(pieces: int) -> int:
    """The pieces that stand in a line of four."""
    found = 0
    for step in SHIFTS:
        pairs = pieces & pieces >> step
        if ends := pairs & pairs >> 2 * step:
            found |= ends | ends << step | ends << 2 * step | ends << 3 * step
    return found


def threats(pieces: int, empty: int) -> int:
    """The empty squares that would make a line of four."""
    found = 0
    for step in SHIFTS:
        before, after = pieces << step, pieces >> step
        found |= before & before << step & (before << 2 * step | after)
        found |= after & after >> step & (after >> 2 * step | before)
    return found & empty


class ConnectFourState(BitboardState):
    def legal_moves(self) -> tuple[str, ...]:
        # Adding 1 to a column's pieces carries up to its lowest empty square.
        return () if self.outcome else grid.names((self.mine + self.theirs + BOTTOM) & BOARD, SIZE)

    def play(self, move: str) -> State:
        return self.game.state(self.theirs, self.mine | BIT[self.parse_move(move)], self.waiting)


class ConnectFour(BitboardGame):
    """Take turns to drop a piece into a column. Red starts.

    Four in a row, column or diagonal win. A full board is a draw.
    """

    name, title, size, sides = "connect-four", "Connect Four", SIZE, ("red", "yellow")
    shapes, gravity = ("disc", "disc"), True

    def start(self) -> State:
        return self.state(0, 0, "red")

    def state(self, mine: int, theirs: int, turn: str) -> State:
        outcome = Outcome(None, "full board") if mine | theirs == BOARD else None
        if line := fours(theirs):
            outcome = Outcome(self.opponent(turn), "four in a line", grid.names(line, SIZE))
        return ConnectFourState(self, mine, theirs, turn, outcome)

    def fault(self, mine: int, theirs: int, turn: str) -> str | None:
        if floating := (mine + theirs + BOTTOM) & (mine | theirs):
            return f"{grid.names(floating, SIZE)[0]} has an empty square below it"
        if theirs.bit_count() - mine.bit_count() != (turn == "yellow"):
            return "Red moves when the sides have as many pieces, and Yellow when it has one fewer"
        return f"{turn.title()} already has a line" if fours(mine) else None

    def evaluate(self, state: ConnectFourState, side: str) -> float:
        """Central pieces, and threats. As the board fills, Red gets the odd ranks."""
        empty = BOARD ^ state.mine ^ state.theirs
        mine, theirs = threats(state.mine, empty), threats(state.theirs, empty)
        playable = state.mine + state.theirs + BOTTOM
        my_ranks = ODD_RANKS if state.turn == "red" else EVEN_RANKS
        score = 15 * (mine.bit_count() - theirs.bit_count())
        score += 40 * ((mine & my_ranks).bit_count() - (theirs & ~my_ranks & ~playable).bit_count())
        score += 5 * sum(map(state.lead, CENTRE))
        if mine & playable:  # a win next move
            score = 1000
        elif (theirs & playable).bit_count() > 1:  # only one can be blocked
            score = -1000
        return (score if side == state.turn else -score) / 5
