"""A room at one moment, from one seat."""

from ..errors import OnlineError
from ..protocol.log import Log
from ..protocol.rulings import why_not_free


class RoomState:
    """Never changed once made. `sides`, `players` and `present` are by seat."""

    def __init__(
        self,
        log: Log,
        proof: str | None,
        present: tuple[bool, ...],
        connected: bool,
        trouble: str,
        lost: OnlineError | None,
    ) -> None:
        self.id, self.match, self.offer = log.id, log.match, log.offer
        self.round, self.revision = len(log.earlier), log.revision
        self.sides, self.players, self.present = log.sides, tuple(log.players), present
        self.connected, self.trouble = connected, trouble
        # Why the match cannot go on in this room.
        self.lost = OnlineError(log.disagreement, "rules-differ") if log.disagreement else lost
        self.seat = seat = log.seat_of(proof)  # None for one who watches
        self.side = None if seat is None else log.sides[seat]
        self.me = None if seat is None else log.players[seat]
        self.unseated = proof is not None and seat is None  # the host freed this player's seat
        self.declined = seat is not None and log.declined == seat  # this seat's offer, just now
        playing = all(log.players) and not log.match.outcome
        self.can_undo = playing and seat is not None and log.last_ply_of(seat) is not None
        self.can_free = why_not_free(log, seat) is None

    @property
    def away(self) -> tuple[int, ...]:
        """The seats whose players are known not to be connected."""
        seats = (0, 1) if self.connected else ()
        return tuple(seat for seat in seats if self.players[seat] and not self.present[seat])

    @property
    def note(self) -> str:
        """What the board should say about the room."""
        if self.lost:
            return (
                f"This match cannot go on here. {self.lost} Your copy is whole: "
                "leave the room to play on from it, here or in a new room."
            )
        if not self.connected:
            return f"{self.trouble or 'The connection is lost.'} Reconnecting: the match is safe."
        if self.trouble:
            return self.trouble
        if self.unseated:
            return "The host freed your seat, so you are watching."
        if self.offer and self.offer.seat != self.seat:
            wishes = {"undo": "asks to undo their last move", "rematch": "offers a rematch"}
            return f"{self._who(self.offer.seat)} {wishes[self.offer.what]}."
        if self.away:
            verb = "is" if len(self.away) == 1 else "are"
            waits = "" if self.match.outcome else " The match waits."
            return f"{' and '.join(map(self._who, self.away))} {verb} away.{waits}"
        if not (all(self.players) or self.match.outcome):
            return "Waiting for an opponent to join."
        if self.declined and self.seat is not None:
            return f"{self._who(1 - self.seat)} declined."
        return ""

    def _who(self, seat: int) -> str:
        player = self.players[seat]
        return f"{self.sides[seat].title()} ({player.name if player else 'nobody'})"
