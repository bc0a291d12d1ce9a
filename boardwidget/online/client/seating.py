"""Which table sits in which seat of a room: one seat has one table in this kernel."""

from dataclasses import replace
from weakref import WeakValueDictionary

from ...play.local import LocalAuthority
from ...play.table import Table
from ...record import Match
from .authority import RoomAuthority
from .link import Link
from .lobby import Lobby
from .seats import Ticket

_tables: WeakValueDictionary[str, Table] = WeakValueDictionary()  # by the proof of their seat


def take_seat(lobby: Lobby, ticket: Ticket, table: Table | None, name: str | None) -> Table:
    """Seat `table`. Without one: the table that is in that seat already, or else a new one."""
    earlier = None if table else _tables.get(ticket.proof)
    if (
        earlier
        and isinstance(authority := earlier.authority, RoomAuthority)
        and authority.link.continues(lobby.server, ticket)
    ):
        ticket.release()  # the cell was run again
        earlier.ask(lambda: authority.introduce(name))
        return earlier
    return enter(table, Link(lobby.server, ticket.room, ticket), name)


def enter(table: Table | None, link: Link, name: str | None = None) -> Table:
    """Put `table`, or a new one, in the room that `link` follows."""
    authority = RoomAuthority(link)
    try:
        if reply := authority.introduce(name):
            authority.wait(reply)
        else:
            authority.catch_up_others()
    except BaseException:
        authority.close()
        raise
    if table:
        table.use(authority)
    table = table or Table(authority)
    if link.ticket:
        earlier = _tables.get(link.ticket.proof)
        if earlier and earlier is not table and not earlier.closed:
            leave(earlier)
        _tables[link.ticket.proof] = table
    return table


def leave(table: Table) -> None:
    """Make a table an ordinary one. Its seat can be resumed; a lost room's match stays on it."""
    for proof in [proof for proof, each in _tables.items() if each is table]:
        del _tables[proof]
    now = table.snapshot
    kept = replace(now.match, move_limit=None)
    match = kept if now.room.lost else Match.from_moves(now.match.game)
    table.use(LocalAuthority(match))
