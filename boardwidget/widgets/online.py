"""`host`, `join`, `watch` and `matches`. The database and the network load on first use."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from ..online import OnlineError
from ..play.snapshot import Snapshot
from ..play.table import Table
from ..record import Match
from ..rules import Game, State
from .board.widget import Board

if TYPE_CHECKING:
    from ..online.client.link import Link
    from ..online.client.lobby import Lobby
    from ..online.client.saved import Matches

_boards: WeakValueDictionary[str, Board] = WeakValueDictionary()  # by the proof of their seat


def host(
    game: Game | State | str = "tictactoe",
    server: str | None = None,
    name: str | None = None,
    token: str | None = None,
    *,
    move_limit: int | None = None,
) -> Board:
    """Open a room, and play its first side. Give `board.room.id` to your opponent.

    With no `server` here or in BOARDWIDGET_SERVER, the room is for the kernels of this machine.
    `move_limit` draws each match after that many plies: by default 200 between two programs.
    """
    return host_on(None, game, server, name, token, move_limit)


def join(
    id: str | int,
    server: str | None = None,
    name: str | None = None,
    token: str | None = None,
    side: str | None = None,
) -> Board:
    """Take the free seat of a room, or come back to your own, as after a kernel restart.

    `side` says which seat, where both could be yours.
    """
    return join_on(None, id, server, name, token, side)


def watch(id: str | int, server: str | None = None, token: str | None = None) -> Board:
    """Follow a room without playing."""
    return watch_on(None, id, server, token)


def matches() -> Matches:
    """Your online matches, newest first: a sequence that displays as a list to replay."""
    require_online()
    from ..online.client.saved import Matches

    return Matches.load()


def require_online() -> None:
    if sys.platform == "emscripten":
        raise OnlineError(
            "Online play cannot work in JupyterLite: a kernel inside a browser has no sockets, no "
            "threads and no files in common with another kernel. Use JupyterLab for it.",
            "unsupported",
        )


def host_on(
    board: Board | None,
    game: Game | State | str,
    server: str | None,
    name: str | None,
    token: str | None,
    move_limit: int | None = None,
) -> Board:
    match = replace(Match.from_moves(game), move_limit=move_limit)
    with _lobby(server, token) as lobby:
        return _enter(board, lobby.host(match, name))


def join_on(
    board: Board | None,
    id: str | int,
    server: str | None,
    name: str | None,
    token: str | None,
    side: str | None,
) -> Board:
    with _lobby(server, token) as lobby:
        ticket = lobby.claim(id, name, side)
        earlier = None if board else _boards.get(ticket.proof)
        if earlier and earlier.room and earlier.room._table.link.continues(lobby.server, ticket):
            ticket.release()  # the cell was run again: its board is still at the table
            earlier.room._table.introduce(name)
            earlier._open_panel("online")
            return earlier
        return _enter(board, lobby.link(ticket), name)


def watch_on(board: Board | None, id: str | int, server: str | None, token: str | None) -> Board:
    with _lobby(server, token) as lobby:
        return _enter(board, lobby.watch(id))


def leave(board: Board) -> None:
    """Turn a board in a room into an ordinary one. Its seat can be resumed."""
    for proof in [proof for proof, each in _boards.items() if each is board]:
        del _boards[proof]
    board._use(Table(Match.from_moves(board.game), pace=board.pace))


def _lobby(server: str | None, token: str | None) -> Lobby:
    require_online()
    from ..online.client.lobby import Lobby
    from ..online.client.transport import Server

    return Lobby(Server.named(server, token))


def _enter(board: Board | None, link: Link, name: str | None = None) -> Board:
    from ..online.client.table import RoomTable

    table = RoomTable(link)
    try:
        table.introduce(name)
        seated = board or Board(link.view.match)
    except BaseException:
        table.close()
        raise
    table.pace = seated.pace
    for panel in ("inspect", "review", "setup"):
        seated._close_panel(panel)
    seated._use(table)
    seated._open_panel("online")
    if link.ticket:
        earlier = _boards.get(link.ticket.proof)
        if earlier and earlier is not seated and earlier.comm:  # one seat, one board
            earlier._close_panel("online")
            leave(earlier)
        _boards[link.ticket.proof] = seated

    offer = table.view.offer

    def show_offers(now: Snapshot) -> None:
        nonlocal offer
        before, offer = offer, table.view.offer
        if offer and offer is not before:
            seated._open_panel("online")

    table.subscribe(show_offers)
    return seated
