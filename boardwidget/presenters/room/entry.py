"""Until the list of games uses `Entrance`."""

from ...play.table import Table
from .entrance import Entrance
from .entrance import require_online as require_online


class Entry:
    def __init__(self, table: None, server: None, token: str | None) -> None:
        self._entrance = Entrance(token=token)

    def join(self, invitation: str, name: None, side: str | None) -> Table:
        return self._entrance.join(invitation, side=side).table
