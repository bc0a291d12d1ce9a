"""The board's Online panel: the way into a room, and then who is in it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ...online import OnlineError
from ...play.snapshot import Snapshot
from ...play.table import Table
from ...record import Match
from ..base import Presenter
from ..requests import request
from .entrance import Entrance, why_impossible
from .view import LobbyView, Question, RoomView, Way, app_address, inside, invitation

if TYPE_CHECKING:
    from ...online.client.room import Room

_ADVICE = {"token": "Type it under “Relay”.", "full": "To follow the match, press Watch."}


def room_of(table: Table) -> Room | None:
    if not table.snapshot.room:
        return None
    from ...online.client.authority import RoomAuthority
    from ...online.client.room import Room

    authority = table.authority
    return Room(table, authority) if isinstance(authority, RoomAuthority) else None


class RoomPresenter(Presenter):
    """A relay's token is used for one request, and is never kept or shown."""

    bundle = "room"

    def __init__(self, table: Table) -> None:
        self._table, self._left = table, ""
        super().__init__()
        table.subscribe(self._update)

    def close(self) -> None:
        self._table.unsubscribe(self._update)
        super().close()

    def _update(self, now: Snapshot) -> None:
        self.refresh()

    def view(self) -> RoomView:
        if room := room_of(self._table):
            return {"lobby": None, "room": inside(room), "waiting": True}
        return {"lobby": self._lobby(), "room": None, "waiting": False}

    def _lobby(self) -> LobbyView:
        now, named = self._table.snapshot, os.environ.get("BOARDWIDGET_SERVER", "").strip()
        return {
            "game": now.match.game.title,
            "relay": "fixed" if app_address() else "set" if named else "none",
            "replaces": bool(now.match.moves),
            "unfinished": bool(now.match.moves and now.on_turn and "setup" in now.allowed),
            "left": self._left,
            "impossible": why_impossible(),
        }

    def _room(self) -> Room:
        if not (room := room_of(self._table)):
            raise OnlineError("This board is not in a room.")
        return room

    @request
    def _on_enter(
        self, how: Way, id: str, name: str, server: str, token: str, side: str
    ) -> Question | None:
        now, called = self._table.snapshot, name.strip() or None
        if now.room:  # a double click
            return None
        entrance = Entrance(server, token, self._table, buttons=True)
        try:
            if how == "join":
                entrance.join(id, called, side or None)
            elif how == "watch":
                entrance.watch(id)
            else:
                start = now.match.state if how == "continue" else now.match.states[0]
                entrance.host(Match.from_moves(start), called)
        except OnlineError as error:
            if advice := _ADVICE.get(error.code):
                raise OnlineError(f"{error} {advice}", error.code) from None
            if not error.sides:
                raise
            return {"text": str(error), "sides": error.sides}
        return None

    @request
    def _on_answer(self, accept: bool) -> None:
        if (room := self._room()).offer:  # else the other player was quicker
            (room.accept if accept else room.decline)()

    @request
    def _on_rematch(self) -> None:
        self._room().rematch()

    @request
    def _on_free(self) -> None:
        self._room().free_seat()

    @request
    def _on_leave(self) -> None:
        from ...online.client.seating import leave

        if room := room_of(self._table):
            self._left = "" if room._view.lost else invitation(room)
            leave(self._table)
