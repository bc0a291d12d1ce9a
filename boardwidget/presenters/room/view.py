"""What the page is told about a room. It holds no secret."""

from __future__ import annotations

import os
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, TypedDict
from urllib.parse import urlsplit

from ...draw.looks import Looks
from ...rules import looks_of

if TYPE_CHECKING:
    from ...online.client.room import Room


_SHARED = "Send this link to a friend on your network, or let them scan the code."
_UNSHARED = (
    "This link works only on this computer, in another browser. "
    "To let a phone in, the app must be started with --share."
)


class Link(TypedDict):
    url: str
    qr: str  # a data URI
    advice: str


class LobbyView(TypedDict):
    game: str
    relay: Literal["none", "set", "fixed"]  # BOARDWIDGET_SERVER sets one, and the app fixes it
    replaces: bool  # the board has a game that a room would replace
    unfinished: bool  # and a room could go on from it
    left: str  # the invitation to the room that this board has just left
    impossible: str  # why this kernel cannot play online, if it cannot


class SeatView(TypedDict):
    side: str
    name: str | None
    program: str | None
    you: bool
    away: bool
    onTurn: bool


class OfferView(TypedDict):
    what: str
    side: str
    mine: bool


class Inside(TypedDict):
    id: str
    invitation: str
    link: Link | None  # in the app
    place: str
    looks: Looks
    seats: tuple[SeatView, SeatView]
    watching: bool
    connected: bool
    lost: bool
    over: bool
    canFree: bool
    offer: OfferView | None


class RoomView(TypedDict):
    lobby: LobbyView | None
    room: Inside | None
    waiting: bool


class Question(TypedDict):
    """What the panel must know before it can join."""

    text: str
    sides: tuple[str, ...]


Way = Literal["host", "continue", "join", "watch"]


def app_address() -> str:
    """Where visitors reach the app that started this kernel. Empty in a notebook."""
    return os.environ.get("BOARDWIDGET_APP", "")


@lru_cache(maxsize=1)
def _link(address: str, room_id: str) -> Link:
    import segno

    shared = bool(urlsplit(address).query)  # its token
    url = f"{address}{'&' if shared else '?'}room={room_id}"
    qr = segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True) if shared else ""
    return {"url": url, "qr": qr, "advice": _SHARED if shared else _UNSHARED}


def invitation(room: Room) -> str:
    return room.id if app_address() else room.invitation


def inside(room: Room) -> Inside:
    view, app = room._view, app_address()
    game, offer = view.match.game, view.offer
    asked: OfferView | None = None
    if offer:
        side = view.sides[offer.seat]
        asked = {"what": offer.what, "side": side, "mine": side == view.side}

    def seat_of(side: str) -> SeatView:
        player = view.players[seat := view.sides.index(side)]
        return {
            "side": side,
            "name": player.name if player else None,
            "program": player.program if player else None,
            "you": seat == view.seat,
            "away": seat in view.away,
            "onTurn": side == view.match.state.turn,
        }

    return {
        "id": room.id,
        "invitation": invitation(room),
        "link": _link(app, room.id) if app else None,
        "place": "" if app else room._authority.link.server.where.removeprefix("at "),
        "looks": looks_of(game),
        "seats": (seat_of(game.sides[0]), seat_of(game.sides[1])),
        "watching": view.seat is None,
        "connected": view.connected,
        "lost": bool(view.lost),
        "over": bool(view.match.outcome),
        "canFree": view.can_free,
        "offer": asked,
    }
