"""The live game: it takes offers of moves, and prompts the programs that sit at it."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any

from ..ai.player import Player, Searcher
from ..record import Match
from ..rules import Game, IllegalMove, State
from .archive import bounded
from .job import THREADS, Job
from .publisher import Publisher
from .seating import Limit, adviser, seat_for, seated
from .snapshot import Seat, Snapshot

if TYPE_CHECKING:
    from ..ai.search import Search


class StaleOffer(IllegalMove):
    """A move that was chosen for a position which has since changed."""


class Table(Publisher):
    """One match and its two seats. Every method may be called from any thread.

    Programs start to think at `open`, so that listeners can subscribe first.
    """

    def __init__(
        self,
        match: Match,
        players: Sequence[str | Player] = ("human", "human"),
        *,
        pace: float = 0.8,
        move_limit: Limit = "auto",
        seed: int | None = None,
        names: tuple[str | None, str | None] | None = None,
    ) -> None:
        if not isinstance(players, tuple | list) or len(players) != 2:
            raise ValueError('players takes one player for each side, such as ("human", "hard").')
        self.pace, self.seed = pace, seed
        match = replace(match, players=names or match.players)
        if move_limit != "auto":
            match = replace(match, move_limit=move_limit)
        # A match keeps the names and the limit that it came with. A new game gets the table's own.
        self._own = move_limit, names or (None, None)
        self._limit: Limit = match.move_limit or move_limit
        self._names = dict(zip(match.game.sides, match.players, strict=True))
        self._jobs: dict[str, Job] = {}  # at most one "move" and one "hint"
        self._open = self._closed = False
        seats = {
            side: seat_for(player, match.game, name, seed)
            for (side, name), player in zip(self._names.items(), players, strict=True)
        }
        super().__init__(Snapshot(seated(match, seats, self._limit), seats, ply=len(match.moves)))

    @property
    def pace(self) -> float:
        return self._pace

    @pace.setter
    def pace(self, seconds: float) -> None:
        if not (isinstance(seconds, int | float) and 0 <= seconds <= 3600):
            raise ValueError(f"pace takes 0 to 3600 seconds between moves, not {seconds!r}.")
        self._pace = seconds

    def open(self) -> None:
        with self._changing():
            self._open = True

    def close(self) -> None:
        with self._changed:
            self._closed, self._listeners = True, ()
            jobs, self._jobs = self._jobs, {}
            self._changed.notify_all()
        for job in jobs.values():
            job.close()

    def allowed(self, snapshot: Snapshot) -> set[str]:
        """The actions that a board should offer."""
        seat = snapshot.on_turn
        by_hand = seat is not None and seat.kind == "person"
        actions = {
            "play": by_hand,
            "hint": by_hand,
            "undo": self._undo_ply(snapshot) is not None,
            "resign": seat and snapshot.people,
            "pause": seat and (snapshot.paused or not snapshot.people),
            "setup": type(snapshot.match.game).position is not Game.position,
            "review": not seat and snapshot.match.moves,
        }
        always = {"attach", "inspect", "online", "restart"}
        return always | {action for action, possible in actions.items() if possible}

    def offer(self, revision: int | None, move: str) -> None:
        """Take the move of the person on turn, unless the table has moved on from `revision`."""
        with self._acting() as now:
            if revision not in (None, now.revision):
                raise StaleOffer("The position changed before that move arrived.")
            if now.on_turn and now.on_turn.kind != "person":
                side, name = now.match.state.turn.title(), now.on_turn.name or "another player"
                raise IllegalMove(f"It is {side}'s turn, and {name} plays {side}.")
            self._submit(move)

    def play(self, move: str) -> None:
        """Move for the person on turn, and return once the move stands."""
        self.offer(None, move)

    def undo(self) -> None:
        """Take back a resignation, or moves until it is a person's turn again."""
        with self._acting() as now:
            if (ply := self._undo_ply(now)) is None:
                raise ValueError("There is no move to undo.")
            self._revise(now.match.until(ply), ply=ply, paused=now.paused or not now.people)

    def resign(self, side: str | None = None) -> None:
        with self._acting() as now:
            lone_person = now.people[0] if len(now.people) == 1 else None
            self._revise(now.match.resign(side or lone_person or now.match.state.turn))

    def restart(self, start: State | None = None) -> None:
        with self._acting() as now:
            match = now.match.until(0) if start is None else Match.from_moves(start)
            if match.game != now.match.game:
                raise ValueError(f"This board plays {now.match.game!r}, not {match.game!r}.")
            self._limit, names = self._own
            self._names = dict(zip(match.game.sides, names, strict=True))
            people = {side: Seat("person", self._names[side]) for side in now.people}
            self._revise(match, ply=0, searches={}, seats={**now.seats, **people})

    def attach(self, side: str, player: str | Player) -> None:
        with self._acting() as now:
            side = now.match.game.side(side)
            seat = seat_for(player, now.match.game, self._names[side], self.seed)
            self._revise(now.match, seats={**now.seats, side: seat})

    def seek(self, ply: int) -> None:
        """Move the history cursor. Like a slider, it stops at the ends."""
        with self._changing() as now:
            if (ply := max(0, min(ply, len(now.match.moves)))) != now.ply:
                self._update(ply=ply)

    def pause(self) -> None:
        with self._acting() as now:
            self._revise(now.match, paused=True)

    def resume(self) -> None:
        """Let the programs play on. One that failed tries again."""
        with self._acting():
            self._update(paused=False, error=None)

    def step(self) -> int:
        """Have the program on turn make one move, and stay paused. Returns the revision."""
        with self._acting() as now:
            if not now.on_turn or now.on_turn.kind != "program":
                raise ValueError(f"No program is on turn. {now.match.status}")
            self._cancel()
            self._update(paused=True, stepping=True, error=None)
            return now.revision

    def hint(self) -> int:
        """Start to look for a good move, to appear in the snapshot. Returns the revision."""
        with self._acting() as now:
            if "hint" not in self.allowed(now):
                raise ValueError("There is no hint now: it is for a person on turn at this board.")
            if "hint" not in self._jobs:
                self._update(note="Looking for a good move…")
                self._jobs["hint"] = Job(partial(self._advise, now.match.state))
            return now.revision

    def wait(
        self, timeout: float | None = None, until: Callable[[Snapshot], object] | None = None
    ) -> Snapshot:
        """Block until a person here is to move or the match is over, or else `until` holds."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            with self._changed:
                self._require_open()
                now = self.snapshot
                if now.error:
                    raise now.error
                done = until(now) if until else not now.on_turn or now.on_turn.kind == "person"
                left = deadline - time.monotonic()
                if done and (self._heard() or left <= 0):
                    return now
                stalled = not until and not done and now.paused and not now.stepping
                if left <= 0 or (stalled and (timeout is None or not THREADS)):
                    why = "The board is paused." if stalled else f"Waited {timeout:g} seconds."
                    raise TimeoutError(f"{why} {now.match.status}")
                if self._heard():
                    self._settled()  # an observer that waits must not hold up the reply
                if THREADS:
                    self._changed.wait(min(left, 0.5))  # short, so that Ctrl-C works on Windows
                    continue
            for job in list(self._jobs.values()):
                job.run()

    def _acting(self) -> AbstractContextManager[Snapshot]:
        self._require_open()
        return self._changing()

    def _require_open(self) -> None:
        if self._closed:
            raise ValueError("This board is closed.")

    def _submit(self, move: str, search: Search | None = None) -> None:
        """Make a move that has passed the checks of revision and seat. Called under the lock."""
        now = self.snapshot
        match = now.match.play(move)
        if search:
            self._revise(match, searches=bounded({**now.searches, len(now.match.moves): search}))
        else:
            self._revise(match)

    def _revise(self, match: Match, **changes: Any) -> None:
        """Replace the match, which makes every offer and every search under way stale."""
        now, plies = self.snapshot, len(match.moves)
        self._cancel()
        changes.setdefault("ply", plies if now.at_end else min(now.ply, plies))
        if plies < len(now.match.moves):
            changes.setdefault("searches", {at: s for at, s in now.searches.items() if at < plies})
        fresh = {"stepping": False, "error": None, "note": "", "hint": None, "pondering": None}
        match = self._seated(match, changes.get("seats", now.seats))
        self._update(**fresh | changes, match=match, revision=now.revision + 1)

    def _seated(self, match: Match, seats: Mapping[str, Seat]) -> Match:
        return seated(match, seats, self._limit)

    def _cancel(self) -> None:
        while self._jobs:
            self._jobs.popitem()[1].cancel()

    def _undo_ply(self, now: Snapshot) -> int | None:
        if now.match.concession:
            return len(now.match.moves)
        earlier = reversed(range(len(now.match.moves)))
        turns = now.people or now.match.game.sides
        return next((ply for ply in earlier if now.match.states[ply].turn in turns), None)

    def _settled(self) -> None:
        now = self.snapshot
        if self._open and not self._closed and now.thinking and "move" not in self._jobs:
            watched = now.match.moves and not now.people and not now.stepping
            self._jobs["move"] = Job(partial(self._think, now), self.pace if watched else 0)

    def _think(self, now: Snapshot, stop: Event) -> None:
        state = now.match.state
        player = now.seats[state.turn].player
        assert player is not None
        try:
            search = None
            if isinstance(player, Searcher):
                search = player.search(state, stop=stop, report=partial(self._report, stop))
            move = state.parse_move(search.move if search else player(state))
            state.play(move)  # a fault in a user's own rules must show too
        except BaseException as error:  # sys.exit() in a bot is an error like any other
            self._unless(stop, partial(self._fail, error))
        else:
            self._unless(stop, partial(self._submit, move, search))

    def _fail(self, error: BaseException) -> None:
        self._cancel()
        self._update(error=error, stepping=False, pondering=None)

    def _report(self, stop: Event, search: Search) -> None:
        self._unless(stop, partial(self._update, pondering=search))

    def _advise(self, state: State, stop: Event) -> None:
        try:
            hint = adviser(state.game, self.seed).search(state, stop=stop).move
        except Exception as error:
            self._unless(stop, partial(self._fail, error))
        else:
            self._unless(stop, partial(self._update, hint=hint, note=f"Try {hint}."))

    def _unless(self, stop: Event, change: Callable[[], None]) -> None:
        """Make a job's change, unless it was cancelled: a late answer never lands."""
        with self._changing():
            if not (stop.is_set() or self._closed):
                change()
