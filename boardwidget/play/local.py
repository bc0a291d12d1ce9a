"""The authority of a game in this process: the rules themselves."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

from ..record import Match
from ..rules import Game, State
from ..solver.levels import level_of
from .authority import Authority
from .seating import PlayerSpec, limit_between_programs, seat_for
from .snapshot import Action, Ruling, Seat, people

Limit = int | Literal["auto"] | None
Names = tuple[str | None, str | None]


class LocalAuthority(Authority):
    """A match keeps the names and the limit that it came with. A new game gets those given here."""

    def __init__(
        self,
        match: Match,
        players: Sequence[PlayerSpec] = ("human", "human"),
        move_limit: Limit = "auto",
        seed: int | None = None,
        names: Names | None = None,
    ) -> None:
        if not isinstance(players, tuple | list) or len(players) != 2:
            raise ValueError('players takes one player for each side, such as ("human", "hard").')
        match = replace(match, players=names or match.players)
        if move_limit != "auto":
            match = replace(match, move_limit=move_limit)
        self.start = match.states[0]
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
        }
        permitted = frozenset(each for each in get_args(Action) if not impossible.get(each))
        return Ruling(
            match=match,
            start=self.start,
            seats=seats,
            permitted=permitted,
            game_id=self.game_id,
            version=self._version,
        )

    def move(self, move: str) -> None:
        before = self._match
        after, side = before.play(move), before.state.turn
        name, movers = self._named(side).name, self._movers[side]
        if not movers or movers[-1][1] != name:
            movers.append((len(before.moves), name))
        self._record(after)

    def undo(self) -> None:
        """Take back a resignation, or moves until it is a person's turn again."""
        if (ply := self._undo_ply()) is None:
            raise ValueError("There is no move to undo.")
        for movers in self._movers.values():
            movers[:] = [(since, name) for since, name in movers if since < ply]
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

    def _begin(self, match: Match) -> None:
        self.game_id = secrets.token_hex(16)
        self._limit = match.move_limit or self._own_limit
        self._names = dict(zip(match.game.sides, match.players, strict=True))
        # Who has moved for each side, and from which ply.
        self._movers: dict[str, list[tuple[int, str | None]]] = {side: [] for side in self._names}
        for ply, state in enumerate(match.states[:-1]):
            if not self._movers[state.turn] and (name := self._names[state.turn]):
                self._movers[state.turn].append((ply, name))
        self._match = match
        self._record(match)

    def _record(self, match: Match) -> None:
        """Keep `match`, with the names and the limit of these seats unless it was over already."""
        was_over, self._match, self._version = self._match.outcome, match, object()
        if was_over and match.outcome:
            return
        limit = self._limit
        if match.outcome:
            limit = match.move_limit
        elif limit == "auto":
            limit = None if people(self._seats) else limit_between_programs(len(match.moves))
        first, second = map(self._credit, match.game.sides)
        self._match = replace(match, players=(first, second), move_limit=limit)

    def _named(self, side: str) -> Seat:
        """A person has the record's name for that side, but does not play on under a level's."""
        seat, name = self._seats[side], self._names[side]
        if seat.kind != "person" or (level_of(name) and not self._match.outcome):
            return seat
        return Seat("person", name)

    def _credit(self, side: str) -> str | None:
        """The record's name for a side: everyone who has moved for it, and who sits there now."""
        names = [name for _, name in self._movers[side]]
        if not self._match.outcome or not names:
            names += filter(None, [self._named(side).name])
        if len(distinct := list(dict.fromkeys(names))) < 2:
            return next(iter(distinct), None)
        return ", then ".join(name or "Human" for name in distinct)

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
