"""`bw.matches`, and resuming a saved game. The database loads on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...home import location
from ...play.job import THREADS
from ...rules import Game
from ..board.autosave import flush_all
from ..board.presenter import BoardPresenter
from ..room.entrance import Entrance

if TYPE_CHECKING:
    from ...storage.saved.row import Row
    from .matches import Matches


def matches(
    game: Game | str | None = None, opponent: str | int | None = None, result: str | None = None
) -> Matches:
    """Your saved games, newest first: a sequence that displays as a list to resume or review.

    Args:
        game: Keep only those of this game.
        opponent: Keep only those against this level or name.
        result: Keep only those "won", "lost", "drawn", "unfinished" or "finished".

    >>> list(bw.matches("oustwit", opponent=8, result="won"))
    []
    """
    if not THREADS:
        raise ValueError("JupyterLite saves no games. Use Download on the board to keep one.")
    from .matches import Matches

    flush_all()
    return Matches(location(), []).reloaded().filter(game, opponent, result)


def resume(row: Row, token: str | None = None, side: str | None = None) -> BoardPresenter:
    """The board of a saved game: with its players seated, or back in its room.

    A game that is on a board of this kernel already gives that board. For a room, an OnlineError
    with the code "token" asks for `token`, and one with `sides` asks for `side`.
    """
    from ...storage.saved.store import Store

    if row.id:  # as an invitation, so that a stranger's relay is not sent the usual one's token
        return Entrance(token=token, buttons=True).join(f"{row.id}@{row.server}", side=side)
    for table, board in list(BoardPresenter.open_boards.items()):
        if table.snapshot.game_id == row.room:
            return board
    with Store(location()) as store:
        return BoardPresenter.from_dict(store.local_game(row))
