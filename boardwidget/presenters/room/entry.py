"""How a table gets into a room. The database and the network load on first use."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from ...online import OnlineError
from ...play.table import Table
from ...record import Match
from .link import app_address

if TYPE_CHECKING:
    from ...online.client.lobby import Lobby


def require_online() -> None:
    if sys.platform == "emscripten":
        raise OnlineError(
            "Online play cannot work in JupyterLite: a kernel inside a browser has no sockets, no "
            "threads and no files in common with another kernel. Use JupyterLab for it.",
            "unsupported",
        )


class Entry:
    """The ways in, for a board's `table` by its buttons, or for a cell that has no table yet."""

    def __init__(self, table: Table | None, server: str | None, token: str | None) -> None:
        require_online()
        self._table, self._server, self._token = table, server, token

    def host(self, match: Match, name: str | None) -> Table:
        from ...online.client.seating import enter

        with self._lobby() as lobby:
            return enter(self._table, lobby.host(match, name))

    def join(self, invitation: str | int, name: str | None, side: str | None) -> Table:
        from ...online.client.seating import join

        id, relay = _read(invitation)
        with self._lobby(relay) as lobby:
            return join(lobby, self._table, id, name, side)

    def watch(self, invitation: str | int) -> Table:
        from ...online.client.seating import enter

        id, relay = _read(invitation)
        with self._lobby(relay) as lobby:
            return enter(self._table, lobby.watch(id))

    def _lobby(self, invited_to: str = "") -> Lobby:
        from ...online.client.lobby import Lobby
        from ...online.client.transport import Server

        if app_address() and (invited_to or self._server or self._token):
            # A visitor must not make the host's machine call an address of their choosing.
            raise OnlineError("This app has its own rooms only. Enter the room's four digits.")
        server = Server.named(self._server, self._token)
        if (
            invited_to
            and (relay := Server.named(invited_to, self._token)).address != server.address
        ):
            if (self._server or "").strip():
                raise OnlineError(f"The invitation is {relay.where}, not {server.where}.")
            # Anyone can write an invitation, so it never gets the token of the usual relay.
            server = replace(relay, token=(self._token or "").strip() or None)
        return Lobby(server, buttons=self._table is not None)


def _read(invitation: str | int) -> tuple[str | int, str]:
    """An invitation's ID, and the relay's address that may follow an @."""
    if not isinstance(invitation, str):
        return invitation, ""
    id, _, relay = invitation.partition("@")
    return id, relay.strip().strip("\"'")
