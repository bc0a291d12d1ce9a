"""The one way that a board gets into a room. The database and the network load on first use."""

from __future__ import annotations

import sys
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ...online import OnlineError
from ...play.table import Table
from ...record import Match
from ..board.presenter import BoardPresenter
from .view import app_address

if TYPE_CHECKING:
    from ...online.client.lobby import Lobby


def why_impossible() -> str:
    """Why this kernel cannot play online, or "" if it can."""
    if sys.platform == "emscripten":
        return (
            "Online play cannot work in JupyterLite: a kernel inside a browser has no sockets, no "
            "threads and no files in common with another kernel. Use JupyterLab for it."
        )
    return ""


@dataclass(frozen=True)
class Entrance:
    """Each method gives the board in the room, with its Online panel open."""

    server: str | None = None
    token: str | None = None
    table: Table | None = None  # the one to seat. Without it, a board is made or found
    buttons: bool = False  # errors are for someone who has a page, and no cell

    def __post_init__(self) -> None:
        if reason := why_impossible():
            raise OnlineError(reason, "unsupported")

    def host(self, match: Match, name: str | None = None) -> BoardPresenter:
        from ...online.client.seating import enter

        with self._lobby() as lobby:
            return _board_at(enter(self.table, lobby.host(match, name)))

    def join(
        self, invitation: object, name: str | None = None, side: str | None = None, new: bool = True
    ) -> BoardPresenter:
        """Unless `new` is set, only go back to a seat of one's own."""
        from ...online.client.seating import take_seat

        id, relay = _split(invitation)
        with self._lobby(relay) as lobby:
            return _board_at(take_seat(lobby, lobby.claim(id, name, side, new), self.table, name))

    def watch(self, invitation: object) -> BoardPresenter:
        from ...online.client.seating import enter

        id, relay = _split(invitation)
        with self._lobby(relay) as lobby:
            return _board_at(enter(self.table, lobby.watch(id)))

    def _lobby(self, invited_to: str = "") -> Lobby:
        from ...online.client.lobby import Lobby
        from ...online.client.transport import Server

        if app_address():  # a visitor must not make this machine call an address of their choosing
            return Lobby(replace(Server.named(None, None), in_app=True), buttons=True)
        server = Server.named(self.server, self.token)
        relay = Server.named(invited_to, self.token) if invited_to else server
        if relay.address != server.address:
            if (self.server or "").strip():
                raise OnlineError(f"The invitation is {relay.where}, not {server.where}.")
            # Anyone can write an invitation, so it never gets the token of the usual relay.
            server = replace(relay, token=(self.token or "").strip() or None)
        return Lobby(server, self.buttons)


def _board_at(table: Table) -> BoardPresenter:
    board = BoardPresenter.open_boards.get(table) or BoardPresenter(table)
    board.open_panel("online")
    return board


def _split(invitation: object) -> tuple[object, str]:
    """An invitation's ID, and the relay's address that may follow an @."""
    if not isinstance(invitation, str):
        return invitation, ""
    id, _, relay = invitation.partition("@")
    return id, relay.strip().strip("\"'")
