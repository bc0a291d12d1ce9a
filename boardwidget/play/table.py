"""The live game: it takes offers of moves, and runs the programs that play it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial, wraps
from threading import Event, RLock
from typing import Any, Concatenate, ParamSpec

from ..rules import IllegalMove, State
from ..search.search import Search
from .authority import Authority, Reply
from .dispatcher import Dispatcher, Listener
from .job import Job
from .searches import OfferedMove, searches_after
from .seating import PlayerSpec, choose_hint, choose_move, seat_for
from .snapshot import Action, Snapshot, people
from .waiting import Waiters

_Arguments = ParamSpec("_Arguments")
_FRESH = {"stepping": False, "error": None, "note": "", "hint": None, "pondering": None}


class StaleOffer(IllegalMove):
    """A move that was chosen for a position which has since changed."""


def _command(
    method: Callable[Concatenate["Table", _Arguments], Reply],
) -> Callable[Concatenate["Table", _Arguments], None]:
    """Run a method under the lock, wait for any reply that it returns, and then run listeners."""

    @wraps(method)
    def run(table: "Table", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
        try:
            with table._lock:
                table._require_open()
                authority, reply = table.authority, method(table, *args, **kwargs)
            table._dispatcher.flush()
            if reply:
                try:
                    authority.wait(reply)
                finally:
                    table._follow()
                    table._dispatcher.flush()
        except KeyboardInterrupt:  # wherever it was raised, finish the change
            with table._lock:
                table._update()
            table._follow()
            raise

    return run


class Table:
    """One game at a time, and its two seats. Every method may be called from any thread.

    Programs start to think at `open`, so that listeners can subscribe first.
    """

    def __init__(
        self,
        authority: Authority,
        pace: float = 0.8,
        seed: int | None = None,
        clicked: bool = False,
    ) -> None:
        self.authority, self.pace, self.seed = authority, pace, seed
        self._lock = RLock()
        self._jobs: dict[str, Job] = {}  # at most one "move" and one "hint"
        self._waiters = Waiters(self._poll, lambda: self._dispatcher.caught_up, self._run_jobs)
        self._offered: OfferedMove | None = None
        self._open = self.closed = self._asked_to_pause = False
        ruling = authority.ruling()
        first = Snapshot(**vars(ruling), ply=len(ruling.match.moves), clicked=clicked)
        self._dispatcher = Dispatcher(first, self._on_idle, self._listener_failed)

    @property
    def snapshot(self) -> Snapshot:
        return self._dispatcher.latest

    @property
    def pace(self) -> float:
        return self._pace

    @pace.setter
    def pace(self, seconds: float) -> None:
        if not (isinstance(seconds, int | float) and 0 <= seconds <= 3600):
            raise ValueError(f"pace takes 0 to 3600 seconds between moves, not {seconds!r}.")
        self._pace = seconds

    def subscribe(self, listener: Listener) -> None:
        with self._lock:
            self._dispatcher.listeners += (listener,)

    def unsubscribe(self, listener: Listener) -> None:
        with self._lock:
            listeners = self._dispatcher.listeners
            self._dispatcher.listeners = tuple(each for each in listeners if each != listener)

    def open(self) -> None:
        self._open = True
        self.authority.open(self._follow)
        self._start_program()

    def close(self) -> None:
        with self._lock:
            self.closed, self._dispatcher.listeners = True, ()
            jobs, self._jobs = self._jobs, {}
        self._waiters.wake()
        for job in jobs.values():
            job.close()
        self.authority.close()

    def use(self, authority: Authority) -> None:
        """Ask another authority from now on, as on joining or leaving a room."""
        earlier = self.authority
        try:
            self._swap(authority)
        finally:
            (earlier if self.authority is authority else authority).close()

    @_command
    def _swap(self, authority: Authority) -> None:
        self.authority, self._asked_to_pause = authority, False
        authority.open(self._follow)
        self._sync(paused=False)

    @_command
    def ask(self, request: Callable[[], Reply]) -> Reply:
        """Make a request of the authority, and return once it stands."""
        reply = request()
        self._sync()
        return reply

    def require(self, action: Action) -> None:
        if action not in self.snapshot.allowed:
            raise self.authority.refusal(action) or ValueError("That is not possible just now.")

    @_command
    def offer(self, revision: int, move: str) -> None:
        """Take a click, unless the table has moved on from the `revision` that it was made in."""
        if revision != self.snapshot.revision:
            raise StaleOffer("The position changed before that move arrived.")
        self._submit(self._require_person(move), clicked=True)

    def play(self, move: str) -> None:
        """Move for the person on turn, and return once the move stands."""
        if "play" not in self.snapshot.allowed:
            self.authority.catch_up()  # the opponent's move may be on its way
        self.ask(lambda: self.authority.move(self._require_person(move)))

    @_command
    def undo(self) -> Reply:
        reply, now = self.authority.undo(), self.snapshot
        if not reply:  # two programs are paused, as they would only play the move again
            moves = self.authority.ruling().match.moves
            kept = searches_after(now.searches, moves, None)  # even if it begins another game
            self._sync(paused=now.paused or not now.people, ply=len(moves), searches=kept)
        return reply

    def resign(self, side: str | None = None) -> None:
        self.ask(lambda: self.authority.resign(side))

    @_command
    def restart(self, start: State | None = None) -> Reply:
        reply = self.authority.restart(start)
        self._sync(paused=self._asked_to_pause)
        return reply

    def attach(self, side: str, player: PlayerSpec) -> None:
        game = self.snapshot.match.game
        side, seat = game.side(side), seat_for(player, game, self.seed)
        self.ask(lambda: self.authority.seat(side, seat))

    @_command
    def seek(self, ply: int) -> None:
        """Move the history cursor. Like a slider, it stops at the ends."""
        if (ply := max(0, min(ply, len(self.snapshot.match.moves)))) != self.snapshot.ply:
            self._update(ply=ply)

    @_command
    def pause(self) -> None:
        self._asked_to_pause = True
        self._new_revision(paused=True)

    @_command
    def resume(self) -> None:
        """Let the programs play on. One that failed tries again."""
        self._asked_to_pause = False
        self._update(paused=False, error=None)

    @_command
    def step(self) -> None:
        """Have the program on turn make one move, and stay paused."""
        now = self.snapshot
        if not now.on_turn or now.on_turn.kind != "program":
            raise ValueError(f"No program is on turn. {now.match.status}")
        self._asked_to_pause = True
        self._new_revision(paused=True, stepping=True)

    @_command
    def hint(self) -> None:
        """Start to look for a good move, to appear in the snapshot."""
        now = self.snapshot
        if "hint" not in now.allowed:
            problem = "There is no hint now: it is for a person on turn at this board."
            raise self.authority.refusal("hint") or ValueError(problem)
        if not isinstance(now.hint, str):
            show = partial(self._on_hint, now)
            find = partial(choose_hint, now, self.seed)
            self._jobs["hint"] = Job(lambda stop: show(find(stop)), on_error=show)
            self._update(hint="")

    def notify(self, text: str) -> None:
        """Show a note on the board until the next move."""
        with self._lock:
            if text != self.snapshot.note:
                self._update(note=text)
                self._dispatcher.flush_later()

    def wait(
        self, timeout: float | None = None, until: Callable[[Snapshot], object] | None = None
    ) -> Snapshot:
        """Block until a person here is to move or the match is over, or else `until` holds."""
        return self._waiters.wait(timeout, until)

    def _poll(self) -> Snapshot:
        self._require_open()
        self._start_program()  # an observer that waits must not hold up the reply
        return self.snapshot

    def _run_jobs(self) -> None:
        self._dispatcher.flush()
        for job in list(self._jobs.values()):
            job.run()

    def _require_open(self) -> None:
        if self.closed:
            raise ValueError("This board is closed.")

    def _require_person(self, move: str) -> str:
        now = self.snapshot
        if refusal := self.authority.refusal("play"):
            raise refusal
        if now.on_turn and now.on_turn.kind != "person":
            side, name = now.match.state.turn.title(), now.on_turn.name or "another player"
            raise IllegalMove(f"It is {side}'s turn, and {name} plays {side}.")
        return move

    def _submit(self, move: str, **changes: Any) -> None:
        """Offer a move to the authority, for someone who does not wait for the reply."""
        before, reply = self.snapshot, self.authority.move(move)
        self._sync(**changes)
        if reply:
            reply.add_done_callback(partial(self._on_reply, before))

    def _on_reply(self, before: Snapshot, reply: Future[None]) -> None:
        with self._lock:
            if (error := reply.exception()) and before.game_id == self.snapshot.game_id:
                if before.thinking and before.revision == self.snapshot.revision:
                    self._fail(error)
                else:
                    self._update(note=f"Your move was refused. {error}")
        self._follow()

    def _follow(self) -> None:
        """Take up the authority's ruling, from a thread that may not run listeners."""
        with self._lock:
            self._sync()
        self._dispatcher.flush_later()

    def _sync(self, **changes: Any) -> None:
        """Make the authority's ruling the next snapshot."""
        now, ruling = self.snapshot, self.authority.ruling()
        changes |= vars(ruling)
        if ruling.version == now.version:
            if any(getattr(now, name) != value for name, value in changes.items()):
                self._update(**changes)
            return
        plies = len(ruling.match.moves)
        if ruling.game_id != now.game_id:
            changes = {"searches": {}} | changes | {"ply": plies, "clicked": False}
        else:
            changes["searches"] = searches_after(now.searches, ruling.match.moves, self._offered)
        changes.setdefault("ply", plies if now.at_end else min(now.ply, plies))
        if people(ruling.seats) and not now.people:
            changes["paused"] = self._asked_to_pause  # the pause of an undo was for two programs
        self._offered = None
        self._new_revision(**changes)

    def _new_revision(self, **changes: Any) -> None:
        """Make every offer, and every search under way, stale."""
        self._cancel()
        self._update(**_FRESH | changes, revision=self.snapshot.revision + 1)

    def _update(self, **changes: Any) -> None:
        self._dispatcher.publish(replace(self.snapshot, **changes))
        self._waiters.wake()

    def _cancel(self) -> None:
        while self._jobs:
            self._jobs.popitem()[1].cancel()

    def _listener_failed(self, error: BaseException) -> None:
        self.notify(f"An observer raised {error!r}")

    def _on_idle(self) -> None:
        self._waiters.wake()
        self._start_program()

    def _start_program(self) -> None:
        """Start the program on turn, once the listeners have had their chance to stop it."""
        with self._lock:
            now = self.snapshot
            due = self._open and not self.closed and now.thinking and "move" not in self._jobs
            if due and self._dispatcher.caught_up:
                watched = now.match.moves and not now.people and not now.stepping
                self._jobs["move"] = Job(
                    partial(self._think, now),
                    self.pace if watched else 0,
                    lambda error: self._apply_if_current(now, partial(self._fail, error)),
                )

    def _think(self, now: Snapshot, stop_event: Event) -> None:
        def submit() -> None:
            self._offered = OfferedMove(len(now.match.moves), move, search) if search else None
            self._submit(move)

        move, search = choose_move(now, stop_event, partial(self._on_progress, now))
        self._apply_if_current(now, submit)

    def _on_progress(self, before: Snapshot, search: Search) -> None:
        self._apply_if_current(before, partial(self._update, pondering=search))

    def _on_hint(self, before: Snapshot, hint: str | BaseException) -> None:
        self._apply_if_current(before, partial(self._update, hint=hint))

    def _apply_if_current(self, before: Snapshot, change: Callable[[], None]) -> None:
        """Make a job's change, unless the table has moved on: a late answer is dropped."""
        with self._lock:
            if before.revision != self.snapshot.revision or self.closed:
                return
            change()
        self._dispatcher.flush()

    def _fail(self, error: BaseException) -> None:
        self._cancel()
        self._update(error=error, stepping=False, pondering=None)
