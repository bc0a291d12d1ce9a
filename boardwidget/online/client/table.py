"""A table whose match is a room's. Moves go to the referee, and come back through the log."""

from __future__ import annotations

import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from ...ai.player import Player
from ...play.archive import bounded
from ...play.seating import seat_for
from ...play.snapshot import Seat, Snapshot
from ...play.table import Table
from ...record import Match
from ...rules import IllegalMove, State
from ..errors import OnlineError
from ..protocol.messages import MAX_NAME, clean_name
from .link import Link
from .room import Room

if TYPE_CHECKING:
    from ...ai.search import Search

TIMEOUT = 60.0  # seconds that a cell waits for the referee


class RoomTable(Table):
    """The link's thread changes the snapshot, and another thread tells the listeners, so that
    they are free to move and to wait."""

    _all: ClassVar[list[RoomTable]] = []

    def __init__(self, link: Link) -> None:
        super().__init__(link.view.match)
        self.link, self.view, self.room = link, link.view, Room(self)
        self._name = self.view.me and self.view.me.name
        self._program: Seat | None = None  # it goes with the seat, whichever side that plays
        self._introducing: Future[None] | None = None  # which the program waits for
        self._sending: tuple[str, Future[None]] | None = None
        self._search: tuple[int, str, Search] | None = None  # behind the move that is being sent
        self._news = threading.Event()
        self._teller = threading.Thread(target=self._tell, name="boardwidget-room", daemon=True)
        self._teller.start()
        link.listener = self._follow
        self._follow()
        self._all.append(self)

    def introduce(self, name: str | None = None) -> None:
        """Tell the room this seat's name and program, if it believes otherwise."""
        self._name = self._name if name is None else clean_name(name)
        if future := self._introduce(self._program):
            self._finish(future)
        else:
            self._catch_up_siblings()

    def close(self) -> None:
        super().close()
        with suppress(ValueError):
            self._all.remove(self)
        self.link.close()
        self._news.set()
        if self._teller is not threading.current_thread():
            self._teller.join(0.25)

    def allowed(self, snapshot: Snapshot) -> set[str]:
        view, playing = self.view, snapshot.on_turn is not None
        seated = view.seat is not None
        actions = {
            "undo": view.can_undo and not view.offer,
            "resign": seated and playing,
            "attach": seated,
            "pause": playing and self._program,
            "inspect": not (playing and snapshot.people),
        }
        usual = super().allowed(snapshot) & {"play", "review", "online"}
        return usual | {action for action, possible in actions.items() if possible}

    def hint(self) -> int:
        raise OnlineError("Hints are off in an online game. Review it once it is over.")

    def play(self, move: str) -> None:
        self._require_seat()
        if "play" not in self.allowed(self.snapshot):
            self.catch_up()  # the opponent's move may be on its way
        with self._acting():
            self.offer(None, move)
            assert self._sending is not None
            _, future = self._sending
        try:
            self._finish(future)
        except OnlineError as error:
            if error.code in ("illegal", "turn", "stale"):
                raise IllegalMove(str(error)) from None
            raise

    def undo(self) -> None:
        """Ask the opponent to let this seat take back its last move."""
        self.ask("offer", what="undo")

    def resign(self, side: str | None = None) -> None:
        self._require_own(side, "forfeit")
        self.ask("forfeit")

    def restart(self, start: State | None = None) -> None:
        if start is not None:
            raise OnlineError("A room keeps its start. Host a new room for another position.")
        self.ask("offer", what="rematch")

    def attach(self, side: str, player: str | Player) -> None:
        self._require_own(side, "attach a program")
        with self._acting() as now:
            seat = seat_for(player, now.match.game, None, self.seed)
            program = seat if seat.kind == "program" else None
            future = self._introduce(program)
            self._program, self._introducing = program, future if program else None
            self._revise(now.match, seats=self._seats(), note=self._note())
        if future:
            future.add_done_callback(self._introduced)
            if self.view.connected:
                self._finish(future)
                self._introduced(future)  # the callback may not have run yet

    def ask(self, type: str, **fields: Any) -> None:
        """Make a request about the position on the board, and wait for the referee."""
        self._require_seat()
        if not self.view.connected:
            raise OnlineError("The connection is lost. Try again once it is back.", "unreachable")
        self._finish(self.link.request(type, **{"revision": self.view.revision} | fields))

    def catch_up(self) -> None:
        if self.view.connected:
            with suppress(OnlineError):
                wait([self.link.catch_up()], timeout=5)

    def _require_seat(self) -> None:
        self._require_open()
        if self.view.seat is None:
            raise OnlineError("This board only watches. Use bw.join to play.", "no-seat")

    def _require_own(self, side: str | None, action: str) -> None:
        self._require_seat()
        if side is not None and self.view.match.game.side(side) != self.view.side:
            raise OnlineError(f"You can {action} only for your own side, {self.view.side!r}.")

    def _introduce(self, program: Seat | None) -> Future[None] | None:
        label = program and clean_name((program.name or "bot")[:MAX_NAME])
        me = self.view.me
        if not me or ((me.name, me.program) == (self._name, label) and not self._program):
            return None
        return self.link.request("player", name=self._name, program=label)

    def _introduced(self, future: Future[None]) -> None:
        """No program plays unless the opponent has been told of it."""
        with self._changed:
            if future is self._introducing and not self._closed:
                self._introducing, note = None, self._note()
                if error := future.exception():
                    self._program, note = None, f"The program was not attached. {error}"
                self._revise(self.snapshot.match, seats=self._seats(), note=note)
        self._news.set()

    def _finish(self, future: Future[None]) -> None:
        deadline = time.monotonic() + TIMEOUT
        while not wait([future], timeout=0.5).done:  # short, so that Ctrl-C works on Windows
            if time.monotonic() > deadline:
                raise TimeoutError(
                    f"The referee has not answered for {TIMEOUT:g} seconds. The board will keep "
                    f"sending this until it does. {self.view.trouble}".strip()
                )
        future.result()
        with self._changing():  # tell the listeners now, unless another thread is at it
            pass
        self._catch_up_siblings()

    def _catch_up_siblings(self) -> None:
        """A cell that drives both seats finds both boards up to date."""
        for table in self._all.copy():
            if table is not self and table.link.room == self.link.room:
                table.catch_up()

    def _submit(self, move: str, search: Search | None = None) -> None:
        match = self.snapshot.match
        move = match.play(move).moves[-1]
        if self._sending and self.snapshot.people:
            if self._sending[0] == move:
                return
            raise IllegalMove(f"Your move {self._sending[0]} is still on its way.")
        future = self.link.request("move", revision=self.view.revision, move=move)
        self._sending = move, future
        self._search = (len(match.moves), move, search) if search else None
        future.add_done_callback(partial(self._answered, self.view.revision))
        if not self.view.connected:
            self._update(note=self._note())

    def _answered(self, revision: int, future: Future[None]) -> None:
        with self._changed:
            if self._sending and self._sending[1] is future:
                self._sending = None
            if (error := future.exception()) and not self._closed:
                if self.snapshot.thinking and revision == self.view.revision:
                    self._fail(error)
                else:
                    self._update(note=f"Your move was refused. {error}")
        self._news.set()

    def _follow(self) -> None:
        with self._changed:
            before, view, now = self.view, self.link.view, self.snapshot
            self.view = view
            changes: dict[str, Any] = {"seats": self._seats()}
            if view.revision != before.revision:
                self._sending = None
                if view.round != before.round:
                    changes |= {"ply": len(view.match.moves), "searches": {}}
                elif self._search and view.match.moves[self._search[0] :][:1] == (self._search[1],):
                    ply, _, search = self._search
                    changes["searches"] = bounded({**now.searches, ply: search})
                self._search = None
            if view.revision != before.revision or view.seat != before.seat:
                self._revise(view.match, note=self._note(), **changes)
            else:  # a program that is thinking goes on
                self._update(match=view.match, note=self._note(), **changes)
        self._news.set()

    def _seats(self) -> dict[str, Seat]:
        view, seats = self.view, {}
        for seat, (side, player) in enumerate(zip(view.sides, view.players, strict=True)):
            if player and seat == view.seat and not self._introducing:
                seats[side] = self._program or Seat("person", player.name)
            else:
                seats[side] = Seat("remote", player.label if player else None)
        return {side: seats[side] for side in view.match.game.sides}

    def _note(self) -> str:
        if self._sending and not self.view.connected:
            return f"{self.view.note} Your move {self._sending[0]} will be sent."
        return self.view.note

    def _seated(self, match: Match, seats: Mapping[str, Seat]) -> Match:
        return match  # the names and the move limit are the room's

    def _heard(self) -> bool:
        return self._courier == threading.get_ident() or not (self._courier or self._outbox)

    def _tell(self) -> None:
        while self._news.wait() and not self._closed:
            self._news.clear()
            with self._changing():
                pass
