"""The authority of a game in a room. Requests go to the referee, and come back through the log."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from ...play.authority import Authority, Reply
from ...play.snapshot import Action, Ruling, Seat
from ...rules import IllegalMove, State
from ..errors import OnlineError
from ..protocol import MAX_NAME
from ..protocol.log import Occupant
from ..protocol.messages import clean_name
from .link import Link

REFEREE_TIMEOUT = 60.0  # seconds that a cell waits for a reply

_in_this_kernel: WeakSet["RoomAuthority"] = WeakSet()


class RoomAuthority(Authority):
    def __init__(self, link: Link) -> None:
        self.link, self.view = link, link.view
        self._name = self.view.me.name if self.view.me else None
        self._program: Seat | None = None  # it goes with the seat, whichever side that plays
        self._announcement: Reply = None  # the program waits until the room is told of it
        self._sent: tuple[int, str, Future[None]] | None = None  # a revision, its move, the reply
        _in_this_kernel.add(self)

    def ruling(self) -> Ruling:
        view = self.view = self.link.view
        self.game_id = f"{self.link.room}-{view.round}"
        own, others = self._own_seat(), dict(zip(view.sides, view.players, strict=True))
        sides = view.match.game.sides
        seats = {side: own if side == view.side else _remote(others[side]) for side in sides}
        seated, playing = view.seat is not None and not view.lost, not view.match.outcome
        unaided = seated and playing and own.kind == "person"
        permitted: dict[Action, object] = {
            "play": seated,
            "attach": seated,
            "undo": seated and view.can_undo and not view.offer,
            "resign": seated and playing,
            "pause": own.kind == "program",
            "inspect": not unaided,
            "analyse": not (seated and playing),
            "review": True,
            "online": True,
        }
        return Ruling(
            match=view.match,
            start=view.match.states[0],
            seats=seats,
            permitted=frozenset(action for action, yes in permitted.items() if yes),
            game_id=self.game_id,
            version=(self.link, view.revision, view.seat, not view.lost, own.kind, own.player),
            room=view,
            room_note=self._note(),
        )

    def refusal(self, action: Action) -> OnlineError | None:
        if action == "hint":
            return OnlineError("Hints are off in an online game. Review it once it is over.")
        if action in ("inspect", "analyse"):
            what = "The inspector" if action == "inspect" else "Analysis"
            return OnlineError(f"{what} is off until your online game ends.")
        if self.view.lost:
            return OnlineError(self.view.note, self.view.lost.code)
        if self.view.seat is None:
            return OnlineError("This board only watches. Join the room to play.", "no-seat")
        return None

    def move(self, move: str) -> Future[None]:
        view = self.view
        move = view.match.play(move).moves[-1]
        if (sending := self._sending()) not in (None, move):
            raise IllegalMove(f"Your move {sending} is still on its way.")
        if not (sending and self._sent):
            if not self._own_seat().player:
                self._program = self._announcement = None  # and with it, the note of its failure
            reply = self.link.request("move", revision=view.revision, move=move)
            self._sent = view.revision, move, reply
        return self._sent[2]

    def undo(self) -> Future[None]:
        """Ask the opponent to let this seat take back its last move."""
        return self.request("offer", what="undo")

    def resign(self, side: str | None) -> Future[None]:
        self._require_seat(side, "forfeit")
        return self.request("forfeit")

    def restart(self, start: State | None) -> Future[None]:
        if start is not None:
            raise OnlineError("A room keeps its start. Host a new room for another position.")
        return self.request("offer", what="rematch")

    def seat(self, side: str, seat: Seat) -> Reply:
        self._require_seat(side, "attach a program")
        program = seat if seat.player else None
        reply = self._announce(program)
        self._program, self._announcement = program, reply if program else None
        if reply:
            reply.add_done_callback(lambda reply: self.link.listener())
        return reply if self.view.connected else None

    def introduce(self, name: str | None) -> Reply:
        """Tell the room this seat's name and program, if it believes otherwise."""
        self._name = self._name if name is None else clean_name(name)
        return self._announce(self._program)

    def request(self, type: str, **fields: Any) -> Future[None]:
        """A request about the position on the board."""
        self._require_seat()
        if not self.view.connected:
            raise OnlineError("The connection is lost. Try again once it is back.", "unreachable")
        return self.link.request(type, **{"revision": self.view.revision} | fields)

    def open(self, on_change: Callable[[], None]) -> None:
        self.link.listener = on_change
        if self.link.view is not self.view:
            on_change()

    def catch_up(self) -> None:
        if self.link.view.connected:
            with suppress(OnlineError):
                wait([self.link.catch_up()], timeout=5)

    def catch_up_others(self) -> None:
        """A cell that drives both seats finds both boards up to date."""
        for other in list(_in_this_kernel):
            if other is not self and other.link.room == self.link.room:
                other.catch_up()

    def wait(self, reply: Future[None]) -> None:
        deadline = time.monotonic() + REFEREE_TIMEOUT
        while not wait([reply], timeout=0.5).done:  # short, so that Ctrl-C works on Windows
            if time.monotonic() > deadline:
                raise TimeoutError(
                    f"The referee has not answered for {REFEREE_TIMEOUT:g} seconds. The board will "
                    f"keep sending this until it does. {self.view.trouble}".strip()
                )
        error, is_move = reply.exception(), self._sent and self._sent[2] is reply
        if is_move and getattr(error, "code", "") in ("illegal", "turn", "stale"):
            raise IllegalMove(str(error))
        reply.result()
        self.catch_up_others()

    def close(self) -> None:
        _in_this_kernel.discard(self)
        self.link.listener = lambda: None
        self.link.close()

    def _require_seat(self, side: str | None = None, action: str = "") -> None:
        if refusal := self.refusal("play"):
            raise refusal
        if side is not None and self.view.match.game.side(side) != self.view.side:
            raise OnlineError(f"You can {action} only for your own side, {self.view.side!r}.")

    def _announce(self, program: Seat | None) -> Reply:
        label = program and clean_name((program.name or "bot")[:MAX_NAME])
        me = self.view.me
        if not me or ((me.name, me.program) == (self._name, label) and not self._program):
            return None
        return self.link.request("player", name=self._name, program=label)

    def _own_seat(self) -> Seat:
        me, announcement = self.view.me, self._announcement
        if announcement and not announcement.done():
            return _remote(me)
        if self._program and not (announcement and announcement.exception()):
            return self._program
        return Seat("person", me.name if me else None)

    def _sending(self) -> str | None:
        """The move that is on its way."""
        if self._sent and self._sent[0] == self.view.revision and not self._sent[2].done():
            return self._sent[1]
        return None

    def _note(self) -> str:
        announcement = self._announcement
        if announcement and announcement.done() and (error := announcement.exception()):
            return f"The program was not attached. {error}"
        if (move := self._sending()) and not (self.view.connected or self.view.lost):
            return f"{self.view.note} Your move {move} will be sent."
        return self.view.note


def _remote(player: Occupant | None) -> Seat:
    return Seat("remote", player.label if player else None)
