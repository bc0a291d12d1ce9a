"""The ways to the saved games. The database loads on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...home import location
from ...play.local import LocalAuthority
from ...play.table import Table
from ...rules import Game
from ..board.autosave import flush_all
from ..board.presenter import BoardPresenter
from ..room.entry import Entry, require_online
from ..room.link import app_address

if TYPE_CHECKING:
    from ...storage.saved.matches import Matches
    from ...storage.saved.row import Row


def matches(
    game: Game | str | None = None, opponent: str | int | None = None, result: str | None = None
) -> Matches:
    """Your saved games, newest first: a sequence that displays as a list to resume or review.

    `result` is "won", "lost", "drawn", "unfinished" or "finished".
    """
    require_online()
    from ...storage.saved.matches import Matches

    flush_all()
    return Matches.load().filter(game, opponent, result)


def resume(row: Row, token: str | None = None, side: str | None = None) -> BoardPresenter:
    """The board of a saved game: with its players seated, or back in its room.

    A game that is on a board of this kernel already gives that board. For a room, an OnlineError
    with the code "token" asks for `token`, and one with `sides` asks for `side`.
    """
    from ...storage.saved.store import Store

    if row.id:  # as an invitation, so that a stranger's relay is not sent the usual one's token
        invitation = row.id if app_address() else f"{row.id}@{row.server}"
        board = BoardPresenter.at(Entry(None, None, token).join(invitation, None, side))
        board.open_panel("online")
        return board
    for table, board in list(BoardPresenter.open_boards.items()):
        if table.snapshot.game_id == row.room:
            return board
    with Store(location()) as store:
        board = BoardPresenter(Table(LocalAuthority(store.match(row), store.players(row))))
    board.table.continue_as(row.room)
    return board
