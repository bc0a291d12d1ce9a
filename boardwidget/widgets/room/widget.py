"""The board's Online panel: the way into a room, and then who is in it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ...online import OnlineError
from ...play.snapshot import Snapshot
from .. import online
from ..base import Json, Widget, request

if TYPE_CHECKING:
    from ...online.client.room import Room
    from ..board.widget import Board


class RoomPanel(Widget):
    """Its view goes to the page, so it holds no secret. A token only passes through a request."""

    _bundle = "room"

    def __init__(self, board: Board) -> None:
        self._board, self._table = board, board._table
        super().__init__()
        self._follow()

    def close(self) -> None:
        self._table.unsubscribe(self._hear)
        super().close()

    def _follow(self) -> None:
        self._table = self._board._table
        self._table.subscribe(self._hear)
        self._refresh()

    def _hear(self, now: Snapshot) -> None:
        self._refresh()

    def _render(self) -> Json:
        room = self._board.room
        return {"room": _room_view(room), "waiting": True} if room else {"lobby": self._lobby()}

    def _lobby(self) -> Json:
        try:
            online.require_online()
            impossible = ""
        except OnlineError as error:
            impossible = str(error)
        match = self._board.match
        return {
            "game": match.game.title,
            "relay": bool(os.environ.get("BOARDWIDGET_SERVER", "").strip()),
            "replaces": bool(match.moves),
            "impossible": impossible,
        }

    def _room(self) -> Room:
        if not self._board.room:
            raise OnlineError("This board is not in a room.")
        return self._board.room

    @request
    def _on_enter(self, how: str, id: str, name: str, server: str, token: str, side: str) -> Json:
        """Replies with the sides to choose from, if both seats are this user's."""
        board, called = self._board, name.strip() or None
        if board.room:  # a double click
            return {}
        if how == "host":
            online.host_on(board, board.match.states[0], server, called, token)
        elif how == "watch":
            online.watch_on(board, id, server, token)
        else:
            try:
                online.join_on(board, id, server, called, token, side or None)
            except OnlineError as error:
                if not error.sides:
                    raise
                return {"sides": error.sides}
        self._follow()
        return {}

    @request
    def _on_answer(self, accept: bool) -> None:
        if accept:
            self._room().accept()
        else:
            self._room().decline()

    @request
    def _on_rematch(self) -> None:
        self._room().rematch()

    @request
    def _on_free(self) -> None:
        self._room().free_seat()

    @request
    def _on_leave(self) -> None:
        if self._board.room:
            online.leave(self._board)
            self._follow()


def _room_view(room: Room) -> Json:
    view = room._table.view
    game, offer = view.match.game, view.offer
    seats = []
    for side in game.sides:
        seat = view.sides.index(side)
        player = view.players[seat]
        seats.append(
            {
                "side": side,
                "name": player and player.name,
                "program": player and player.program,
                "you": seat == view.seat,
                "away": seat in view.away,
                "onTurn": side == view.match.state.turn,
            }
        )
    local = room.server == "local"
    return {
        "id": room.id,
        "server": "" if local else room.server,
        "shapes": list(game.shapes),
        "seats": seats,
        "watching": view.seat is None,
        "connected": view.connected,
        "over": bool(view.match.outcome),
        "canFree": view.can_free,
        "offer": offer
        and {"what": offer.what, "side": view.sides[offer.seat], "mine": offer.seat == view.seat},
    }
