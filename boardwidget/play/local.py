"""The authority of a game in this process: the rules themselves."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

from ..record import Match
from ..record.file import PlayerKind
from ..rules import Game, State
from ..solver.levels import level_of, nearest_offered
from .authority import Authority
from .seating import PlayerSpec, limit_between_programs, seat_for
from .snapshot import Action, Mover, Origin, Ruling, Seat, people

Limit = int | Literal["auto"] | None
Names = tuple[str | None, str | None]


class LocalAuthority(Authority):
    """A match keeps the names and the limit that it came with. A new game gets those given here.

    A finished game never changes: undoing its last move begins another, as practice.
    """

    has_rooms = True  # a static page has none to offer

    _match: Match
    _origin: Origin
    _movers: tuple[Mover, ...]
    _level: str | None

    def __init__(
        self,
        match: Match,
        players: Sequence[PlayerSpec] = ("human", "human"),
        move_limit: Limit = "auto",
        seed: int | None = None,
        names: Names | None = None,
        practice: bool = False,
    ) -> None:
        if not isinstance(players, tuple | list) or len(players) != 2:
            raise ValueError('players takes one player for each side, such as ("human", "hard").')
        self.start, self._practice = match.state if practice else match.states[0], practice
        if practice:
            match = Match(match.moves, match.states)
        if names:
            match = replace(match, players=names, kinds=(None, None))
        if move_limit != "auto":
            match = replace(match, move_limit=move_limit)
        self._own_limit, self._own_names = move_limit, names or (None, None)
        self._seats = {
            side: seat_for(player, match.game, seed)
            for side, player in zip(match.game.sides, players, strict=True)
        }
        self._begin(match)

    def ruling(self) -> Ruling:
        match, seats = self._match, {side: self._named(side) for side in self._seats}
        impossible = {
            "undo": self._undo_ply() is None,
            "resign": match.outcome or not people(seats),
            "setup": type(match.game).position is Game.position,
            "online": not self.has_rooms,
        }
        permitted = frozenset(each for each in get_args(Action) if not impossible.get(each))
        return Ruling(
            match=match,
            start=self.start,
            seats=seats,
            permitted=permitted,
            game_id=self.game_id,
            version=self._version,
            origin=self._origin,
            movers=self._movers,
            level=self._level,
        )

    def move(self, move: str) -> None:
        before = self._match
        after, mover = before.play(move), self._seated(before.state.turn)
        earlier = [each for each in self._movers if each.side == mover.side]
        if not earlier or earlier[-1]._replace(since=mover.since) != mover:
            self._movers += (mover,)
        self._record(after)

    def undo(self) -> None:
        """Take back a resignation, or moves until it is a person's turn again."""
        if (ply := self._undo_ply()) is None:
            raise ValueError("There is no move to undo.")
        if self._match.outcome:
            self.game_id, self._origin = secrets.token_hex(16), "practice"
        self._movers = tuple(each for each in self._movers if each.since < ply)
        self._record(self._match.until(ply))

    def resign(self, side: str | None) -> None:
        self._record(self._match.resign(side or resigning_side(self.ruling())))

    def restart(self, start: State | None) -> None:
        match = Match.from_moves(self.start if start is None else start)
        if match.game != self._match.game:
            raise ValueError(f"This board plays {self._match.game!r}, not {match.game!r}.")
        self.start = match.state
        limit = None if self._own_limit == "auto" else self._own_limit
        self._begin(replace(match, players=self._own_names, move_limit=limit))

    def seat(self, side: str, seat: Seat) -> None:
        self._seats[side] = seat
        self._record(self._match)

    def load(self, match: Match) -> None:
        """Go on from `match`, of any game, with the players who are seated.

        A level that is not offered for its game gives way to the nearest that is.
        """
        seats = {}
        for side, seat in zip(match.game.sides, self._seats.values(), strict=True):
            seats[side], level = seat, level_of(seat.player)
            if level and (nearest := nearest_offered(match.game, side, level)) != level:
                seats[side] = seat_for(nearest, match.game, None)
        self._seats, self.start = seats, match.states[0]
        self._begin(match)

    def restore(
        self, match: Match, game_id: str, origin: Origin, movers: Sequence[Mover], level: str | None
    ) -> None:
        """Become a game that was saved."""
        self.game_id, self._origin, self._movers = game_id, origin, tuple(movers)
        self._match, self._level = match, level
        self._record(match)

    def _begin(self, match: Match) -> None:
        self.game_id = secrets.token_hex(16)
        self._origin = "practice" if self._practice else "loaded" if match.moves else "new"
        self._limit: Limit = match.move_limit or ("auto" if self._own_limit == "auto" else None)
        self._names: dict[str, str | None] = {}  # for a person who sits at each side
        self._movers = ()
        for side, name, kind in zip(match.game.sides, match.players, match.kinds, strict=True):
            self._names[side] = name if kind in ("person", None) else None
            plies = (ply for ply, state in enumerate(match.states[:-1]) if state.turn == side)
            if (name or kind) and (since := next(plies, None)) is not None:
                self._movers += (Mover(side, since, kind or "person", name, None),)
        self._match, self._level = match, None
        self._record(match)

    def _record(self, match: Match) -> None:
        """Keep `match`, with who plays it and its limit, unless it was over already."""
        was_over, self._match, self._version = self._match.outcome, match, object()
        if was_over and match.outcome:
            return
        limit = self._limit
        if match.outcome:
            limit = match.move_limit
        elif limit == "auto":
            limit = None if people(self._seats) else limit_between_programs(len(match.moves))
        names, kinds = zip(*map(self._credit, match.game.sides), strict=True)
        self._match = replace(match, players=names, kinds=kinds, move_limit=limit)
        self._level = self._level_faced()

    def _named(self, side: str) -> Seat:
        seat = self._seats[side]
        return Seat("person", self._names[side]) if seat.kind == "person" else seat

    def _seated(self, side: str) -> Mover:
        """Whoever would make the next move for `side`."""
        seat = self._named(side)
        kind: PlayerKind = "program" if seat.player else "person"
        return Mover(side, len(self._match.moves), kind, seat.name, seat.level)

    def _credit(self, side: str) -> tuple[str | None, PlayerKind]:
        """The record's name and kind for a side: all who have moved, and who is about to."""
        movers, seated = [each for each in self._movers if each.side == side], self._seated(side)
        if not movers or (seated.name and not self._match.outcome):
            movers.append(seated)
        names = list(dict.fromkeys(each.name for each in movers))
        name = ", then ".join(each or "Human" for each in names) if names[1:] else names[0]
        return name, "mixed" if len({each.kind for each in movers}) > 1 else movers[0].kind

    def _level_faced(self) -> str | None:
        """The level that a person has played from the usual start, with no stand-in for either."""
        match = self._match
        if self._origin != "new" or match.states[0] != match.game.start():
            return None
        everyone = (*self._movers, *map(self._seated, self._seats))
        roles = {(each.side, each.kind, each.level) for each in everyone}
        if sorted(kind for _, kind, _ in roles) != ["person", "program"]:
            return None
        return next(level for _, kind, level in roles if kind == "program")

    def _undo_ply(self) -> int | None:
        match = self._match
        if match.concession:
            return len(match.moves)
        earlier, turns = reversed(range(len(match.moves))), people(self._seats) or self._seats
        return next((ply for ply in earlier if match.states[ply].turn in turns), None)


def resigning_side(now: Ruling) -> str:
    """Who gives up when no side is named: the only one played here, or else the side to move."""
    here = people(now.seats) or [side for side, seat in now.seats.items() if seat.player]
    return here[0] if len(here) == 1 else now.match.state.turn
