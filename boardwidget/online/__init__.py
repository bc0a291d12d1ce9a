"""Online play. A room is an append-only log, and one referee decides what joins it.

Shared:            protocol (the messages), log (what a room's entries add up to), database
The referee's end: relay (WebSockets, limits) -> hub (transactions) -> referee (rulings) -> store
The player's end:  room, table -> link (resending, catching up) -> transport; lobby, seats, saved
"""

from .errors import OnlineError

__all__ = ["OnlineError"]
