"""What a cell gets from `board.room`."""

from dataclasses import dataclass
from typing import Any

from ...draw.text import printable
from ...play.table import Table
from ..errors import OnlineError
from ..protocol.log import GUEST
from .authority import RoomAuthority
from .saved import long_id
from .state import RoomState
from .transport import LOCAL


@dataclass(frozen=True, repr=False)
class Room:
    """The room that a board is in, as it is now."""

    _table: Table
    _authority: RoomAuthority

    @property
    def _view(self) -> RoomState:
        return self._authority.view

    @property
    def id(self) -> str:
        """The four digits to give your opponent. A room that has none gives its long ID."""
        return self._view.id or self.long_id

    @property
    def long_id(self) -> str:
        """An ID that never names another room, even after the four digits are reused."""
        return long_id(self._view.id, self._authority.link.room)

    @property
    def server(self) -> str:
        """The relay's address, or "local"."""
        return self._authority.link.server.address

    @property
    def invitation(self) -> str:
        """All that `join` needs: the ID and, after an @, any relay's address."""
        return self.id if self.server == LOCAL else f"{self.id}@{self.server.removeprefix('ws://')}"

    @property
    def side(self) -> str | None:
        """The side that you play, or None if you watch."""
        return self._view.side

    @property
    def names(self) -> dict[str, str | None]:
        """Who plays each side. None is a free seat."""
        view = self._view
        players = {side: view.players[view.sides.index(side)] for side in view.match.game.sides}
        return {side: player.label if player else None for side, player in players.items()}

    @property
    def away(self) -> tuple[str, ...]:
        """The sides whose players are not connected."""
        view = self._view
        return tuple(view.sides[seat] for seat in view.away)

    @property
    def connected(self) -> bool:
        """Whether this board is in touch with the room's referee."""
        return self._view.connected

    @property
    def offer(self) -> tuple[str, str] | None:
        """The side that awaits an answer and what it wants, such as ("red", "undo")."""
        view = self._view
        return (view.sides[view.offer.seat], view.offer.what) if view.offer else None

    def accept(self) -> None:
        """Agree to your opponent's undo or rematch."""
        self._answer(accept=True)

    def decline(self) -> None:
        """Turn down your opponent's offer, or withdraw your own."""
        self._answer(accept=False)

    def rematch(self) -> None:
        """Offer another match with the sides swapped, or accept that offer."""
        self._authority.catch_up()
        self._table.restart()

    def free_seat(self) -> None:
        """As the host, send away a guest who has not moved yet."""
        if not self._view.players[GUEST]:
            self._authority.catch_up()
        if not (guest := self._view.players[GUEST]):
            raise OnlineError("The other seat is free already.")
        self._ask("free", proof=guest.proof)

    def _answer(self, accept: bool) -> None:
        if not self._view.offer:
            self._authority.catch_up()
        view = self._view
        if not view.offer:
            raise OnlineError("Nobody has asked for an undo or a rematch.")
        self._ask("answer", revision=view.revision, what=view.offer.what, accept=accept)

    def _ask(self, type: str, **fields: Any) -> None:
        self._table.ask(lambda: self._authority.request(type, **fields))

    def __repr__(self) -> str:
        players = (f"{side}: {name or 'free'}" for side, name in self.names.items())
        return printable(f"<Room with {', '.join(players)}>")
