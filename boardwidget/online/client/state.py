"""A room at one moment, from one seat."""

from dataclasses import dataclass
from typing import Self

from ...record import Match
from ..errors import OnlineError
from ..protocol.log import Log, Occupant, Offer
from ..protocol.rulings import why_not_free


@dataclass(frozen=True, eq=False)
class RoomState:
    id: str | None
    match: Match
    round: int
    revision: int
    sides: tuple[str, str]  # by seat, like the next two
    players: tuple[Occupant | None, ...]
    present: tuple[bool, ...]
    seat: int | None  # None for one who watches
    unseated: bool  # the host freed this player's seat
    offer: Offer | None
    declined: bool  # the last thing that happened is that this seat's offer was declined
    can_undo: bool
    can_free: bool
    connected: bool
    trouble: str
    lost: OnlineError | None  # why the match cannot go on in this room

    @classmethod
    def of(
        cls,
        log: Log,
        proof: str | None,
        present: tuple[bool, ...],
        connected: bool,
        trouble: str,
        lost: OnlineError | None,
    ) -> Self:
        if log.disagreement:
            lost = OnlineError(log.disagreement, "rules-differ")
        seat = log.seat_of(proof)
        playing = seat is not None and all(log.players) and not log.match.outcome
        return cls(
            id=log.id,
            match=log.match,
            round=len(log.earlier),
            revision=log.revision,
            sides=log.sides,
            players=tuple(log.players),
            present=present,
            seat=seat,
            unseated=proof is not None and seat is None,
            offer=log.offer,
            declined=seat is not None and log.declined == seat,
            can_undo=seat is not None and playing and log.last_ply_of(seat) is not None,
            can_free=why_not_free(log, seat) is None,
            connected=connected,
            trouble=trouble,
            lost=lost,
        )

    @property
    def side(self) -> str | None:
        return None if self.seat is None else self.sides[self.seat]

    @property
    def me(self) -> Occupant | None:
        return None if self.seat is None else self.players[self.seat]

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
            wish = (
                "asks to undo their last move" if self.offer.what == "undo" else "offers a rematch"
            )
            return f"{self._who(self.offer.seat)} {wish}."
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
