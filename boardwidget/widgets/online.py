"""`host`, `join` and `watch`."""

from ..games import DEFAULT_GAME
from ..presenters.room.entrance import Entrance
from ..record import Match
from ..rules import Game, State
from .board import Board


def host(
    game: Game | State | str = DEFAULT_GAME,
    server: str | None = None,
    name: str | None = None,
    token: str | None = None,
    *,
    move_limit: int | None = None,
) -> Board:
    """Open a room, and play its first side. Give `board.room.invitation` to your opponent.

    Args:
        game: A game, its name, or a position to start from.
        server: A relay's address. By default BOARDWIDGET_SERVER, or else this machine's kernels.
        name: What your opponent sees.
        token: The relay's token. By default BOARDWIDGET_TOKEN.
        move_limit: Draw each match after this many plies. By default 200 between two programs.

    >>> board = bw.host("oustwit", name="Ann")
    >>> board.room.names
    {'red': 'Ann', 'blue': None}
    >>> board.close()
    """
    match = Match.from_moves(game, move_limit=move_limit)
    return Board._of(Entrance(server, token).host(match, name))


def join(
    id: str | int,
    server: str | None = None,
    name: str | None = None,
    token: str | None = None,
    side: str | None = None,
) -> Board:
    """Take the free seat of a room, or come back to your own, as after a kernel restart.

    Args:
        id: The room's four digits, or its invitation.
        server, name, token: As for `host`.
        side: Which seat to take, where both could be yours.

    >>> host = bw.host("oustwit")
    >>> guest = bw.join(host.room.id)
    >>> guest.room.side
    'blue'
    >>> host.close(); guest.close()
    """
    return Board._of(Entrance(server, token).join(id, name, side))


def watch(id: str | int, server: str | None = None, token: str | None = None) -> Board:
    """Follow a room without playing.

    Args:
        id: The room's four digits, or its invitation.
        server, token: As for `host`.

    >>> host = bw.host("oustwit")
    >>> host.play("c3")
    >>> watcher = bw.watch(host.room.id)
    >>> watcher.moves
    ('c3',)
    >>> host.close(); watcher.close()
    """
    return Board._of(Entrance(server, token).watch(id))
