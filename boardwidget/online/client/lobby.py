"""Getting into a room: which room an ID means, and which seat is yours."""

import os
import re
import reprlib
import secrets
import time
import unicodedata
from dataclasses import replace
from typing import Any, Self

from ...record import Match
from ..errors import OnlineError
from ..protocol import MAX_NAME
from ..protocol.log import GUEST, fingerprint, fits, rules_differ
from ..protocol.messages import NO_TOKEN, WRONG_TOKEN, Json, clean_name, new_ref
from .link import Link
from .saved import long_id
from .seats import Ticket, this_notebook
from .transport import CONNECT_TIMEOUT, LOCAL, Connection, Server

_joined: dict[str, str] = {}  # for each room, the proof of the seat that this kernel last joined


def usual_name(role: str) -> str:
    """What someone who gives no name is called: on JupyterHub, by their user name."""
    return os.environ.get("JUPYTERHUB_USER", "").strip()[:MAX_NAME] or role


def read_id(id: object) -> tuple[str, str]:
    """The four digits of an ID as it was typed, and the start of the room's key if it is long."""
    text = str(id)[:100] if isinstance(id, str) or hasattr(id, "__index__") else ""
    text = "".join(unicodedata.normalize("NFKC", text).lower().split()).strip("#\"'")
    if found := re.fullmatch(r"(\d{1,4})(?:-([0-9a-f]{8}))?", text):
        return f"{int(found[1]):04}", found[2] or ""
    raise OnlineError(f'A room ID is four digits, such as "4821", not {reprlib.repr(id)}.')


class Lobby:
    """A short conversation with a referee, which ends in a `Link`.

    With `buttons`, errors name no Python, and ask for a side where a cell would assume one.
    """

    def __init__(self, server: Server, buttons: bool = False) -> None:
        self.server, self._buttons = server, buttons
        self._connection: Connection | None = None

    def __enter__(self) -> Self:
        try:
            self._store = self._ask(None)["store"]
        except OnlineError as error:
            if error.code != "token" or not self._buttons:
                raise
            text = WRONG_TOKEN if self.server.token else NO_TOKEN
            raise OnlineError(f"{text} Ask whoever runs it.", "token") from None
        return self

    def __exit__(self, *error: object) -> None:
        self._hang_up()

    def host(self, match: Match, name: str | None) -> Link:
        ticket = Ticket(self.server.home, self._store, secrets.token_hex(16))
        name = clean_name(usual_name("host") if name is None else name)
        opening = {"match": match.to_dict(), **fingerprint(match.state)}
        room = self._ask("host", room=ticket.room, secret=ticket.secret, name=name, **opening)
        ticket.save(room["id"])
        ticket.hold()
        return Link(self.server, ticket.room, ticket)

    def watch(self, id: object) -> Link:
        room, _ = self._find(*read_id(id), playing=False)
        return Link(self.server, room["room"], None)

    def claim(self, id: object, name: str | None, side: str | None, new: bool = True) -> Ticket:
        """The held ticket of the seat that `join` takes. It is the caller's to release.

        Unless `new` is set, it is a seat that the user has already, never the free one.
        """
        digits, key = read_id(id)
        name = clean_name(usual_name("guest") if name is None else name)
        room, tickets = self._find(digits, key, playing=True)
        seats = [0, 1] if side is None else [_seat_playing(side, room)]
        mine = {
            seat: each for seat in seats for each in tickets if _proof(room, seat) == each.proof
        }
        coming_back = key or self.server.in_app  # these prefer one's own seat to the free one
        if self._buttons and mine and not (coming_back or side or room["players"][GUEST]):
            own, other = (each.title() for each in room["sides"])
            text = f"You host this room, as {own}. Go back to that seat, or play {other} too?"
            raise OnlineError(text, "ambiguous", tuple(room["sides"]))
        ticket = self._returning(room, mine)
        if coming_back:
            ticket = ticket or self._resume(room, long_id(digits, room["room"]), mine)
        free = GUEST in seats and not (room["players"][GUEST] or room["finished"])
        if not ticket and free and new:
            ticket = self._sit(room, digits, name)
        ticket = ticket or self._resume(room, digits, mine)
        if not (ticket or mine or new):
            raise OnlineError(f"The host of room {digits} has freed your seat.", "no-seat")
        if not ticket:
            advice = "" if self._buttons else f" {self._how_to_watch(digits)}"
            raise OnlineError(_why_no_seat(room, digits, seats, mine) + advice, "full")
        _joined[ticket.room] = ticket.proof
        return replace(ticket, notebook=this_notebook())

    def _returning(self, room: Json, mine: dict[int, Ticket]) -> Ticket | None:
        """The seat that this kernel has joined, or the one this notebook had before a restart."""
        for ticket in mine.values():
            if ticket.proof == _joined.get(ticket.room) and ticket.hold():
                return ticket
        ours = [each for each in mine.values() if each.notebook == (this_notebook() or "")]
        if len(ours) == 1 and not ours[0].held_here and ours[0].hold():
            return ours[0]
        return None

    def _sit(self, room: Json, id: str, name: str) -> Ticket | None:
        try:  # before sitting down, or someone who cannot play would fill the room
            start = Match.from_dict(room.get("opening")).state
        except ValueError as error:
            text = f"This room's game cannot be played here. {error}"
            raise OnlineError(text, "unknown-game") from None
        if not fits(room, start):
            raise OnlineError(rules_differ(start.game, "the starting position"), "rules-differ")
        ticket = Ticket(self.server.home, self._store, room["room"])
        ticket.hold()
        try:
            ticket.save(id)  # first, so that no crash can leave a seat whose secret nobody has
            self._ask("sit", room=ticket.room, secret=ticket.secret, name=name)
        except BaseException as error:
            ticket.release()
            if not (isinstance(error, OnlineError) and error.code == "full"):
                raise
            ticket.discard()
            room |= self._ask("look", room=ticket.room)  # to say who won the race
            return None
        return ticket

    def _resume(self, room: Json, id: str, mine: dict[int, Ticket]) -> Ticket | None:
        vacant = [ticket for ticket in mine.values() if ticket.vacant()]
        if len(vacant) == 2:
            first, second = (f'bw.join("{id}", side="{side}")' for side in room["sides"])
            text = f"Both seats of room {id} are yours. Say which one: {first} or {second}."
            text = "Both seats are yours. Which one?" if self._buttons else text
            raise OnlineError(text, "ambiguous", tuple(room["sides"]))
        hosted = [ticket for ticket in mine.values() if ticket.held_here]
        return next((ticket for ticket in vacant + hosted if ticket.hold()), None)

    def _find(self, id: str, key: str, *, playing: bool) -> tuple[Json, list[Ticket]]:
        """The room that an ID means to this user, and the user's tickets to it."""
        tickets = Ticket.saved(self.server.home, self._store, id, key)
        known = [self._look("look", room=room) for room in sorted({each.room for each in tickets})]
        proofs = {each.proof for each in tickets}
        mine = [room for room in known if room and proofs & {_proof(room, 0), _proof(room, 1)}]
        current = next((room for room in mine if key or room["id"] == id), None)
        current = current or self._look("find", id=id)
        rooms = [current] if current and current["room"].startswith(key) else []
        older = [room for room in mine if room is not current]
        at_it = current and any(each.held_here and each.room == current["room"] for each in tickets)
        if not (rooms and (at_it or not playing)):
            rooms += [room for room in older if not room["finished"]]
        rooms = rooms or older
        if not rooms:
            raise OnlineError(self._why_no_room(id), "unknown-room")
        if len(rooms) > 1:
            choices = "; ".join(_choice(id, room, room in older) for room in rooms)
            raise OnlineError(f"ID {id} has been reused. Give a long ID: {choices}.", "ambiguous")
        return rooms[0], [ticket for ticket in tickets if ticket.room == rooms[0]["room"]]

    def _how_to_watch(self, id: str) -> str:
        usual = Server.named(None, None)
        server = f', server="{self.server.address}"' if self.server.address != usual.address else ""
        token = ", with the same token=" if self.server.token != usual.token else ""
        return f'To follow the match, use bw.watch("{id}"{server}){token}.'

    def _why_no_room(self, id: str) -> str:
        text = f"There is no room {id} {self.server.where}. Check the ID with its host."
        if self.server.address == LOCAL:
            return f"{text} If the room is on a relay, give the whole invitation, with its @."
        return text if self.server.in_app else f"{text} Check the relay too."

    def _look(self, type: str, **fields: Any) -> Json | None:
        try:
            return self._ask(type, **fields)
        except OnlineError as error:
            if error.code == "unknown-room":
                return None
            raise

    def _ask(self, type: str | None, **fields: Any) -> Json:
        """Send a request, and again after a transient failure. With no `type`, only connect."""
        request = {"type": type, "ref": new_ref(), **fields}
        deadline = time.monotonic() + CONNECT_TIMEOUT
        while True:
            try:
                connection = self._connection = self._connection or self.server.dial()
                return connection.ask(request, "room") if type else {"store": connection.store}
            except OnlineError as error:
                absent = type is None and error.code == "unreachable"
                if absent or not error.transient or time.monotonic() > deadline:
                    raise
                self._hang_up()
                time.sleep(0.1)

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


def _proof(room: Json, seat: int) -> str | None:
    return player["proof"] if (player := room["players"][seat]) else None


def _names(room: Json) -> str:
    return " and ".join(player["name"] for player in room["players"] if player)


def _choice(id: str, room: Json, older: bool) -> str:
    which = "your earlier" if older else "the new"
    return f'"{long_id(id, room["room"])}" for {which} {room["game"]} room ({_names(room)})'


def _seat_playing(side: object, room: Json) -> int:
    sides = [each.lower() for each in room["sides"]]
    if (word := str(side).strip().lower()) in sides:
        return sides.index(word)
    choices = " or ".join(map(repr, room["sides"]))
    raise OnlineError(f"side takes {choices} in {room['game']}, not {reprlib.repr(side)}.")


def _why_no_seat(room: Json, id: str, seats: list[int], mine: dict[int, Ticket]) -> str:
    if room["players"][GUEST] is None and GUEST in seats:
        return f"The match in room {id} ended before anyone joined."
    if len(seats) == 1:
        side = room["sides"][seats[0]].title()
        problem = f"{side}'s seat in room {id} is taken by {room['players'][seats[0]]['name']}."
    else:
        problem = f"Room {id} is full, with {_names(room)}."
    if mine:
        problem += " Your seat is open in another kernel: close its board or shut it down first."
    return problem
