"""`host`, `join` and `watch`."""

from ..play.table import Table
from ..presenters.board.presenter import BoardPresenter
from ..presenters.room.entry import Entry
from ..record import Match
from ..rules import Game, State
from .board import Board


def host(
    game: Game | State | str = "tictactoe",
    server: str | None = None,
    name: str | None = None,
    token: str | None = None,
    *,
    move_limit: int | None = None,
) -> Board:
    """Open a room, and play its first side. Give `board.room.invitation` to your opponent.

    With no `server` here or in BOARDWIDGET_SERVER, the room is for the kernels of this machine.
    `move_limit` draws each match after that many plies: by default 200 between two programs.
    """
    match = Match.from_moves(game, move_limit=move_limit)
    return _board_at(Entry(None, server, token).host(match, name))


def join(
    id: str | int,
    server: str | None = None,
    name: str | None = None,
    token: str | None = None,
    side: str | None = None,
) -> Board:
    """Take the free seat of a room, or come back to your own, as after a kernel restart.

    `id` is the four digits, or an invitation. `side` says which seat, where both could be yours.
    """
    return _board_at(Entry(None, server, token).join(id, name, side))


def watch(id: str | int, server: str | None = None, token: str | None = None) -> Board:
    """Follow a room without playing."""
    return _board_at(Entry(None, server, token).watch(id))


def _board_at(table: Table) -> Board:
    board = BoardPresenter.at(table)
    board.open_panel("online")
    return Board._of(board)
