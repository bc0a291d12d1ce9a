"""Everything there is to know about a table at one moment."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ..ai.player import Player
from ..record import Match
from ..rules import State

if TYPE_CHECKING:
    from ..ai.search import Search


@dataclass(frozen=True)
class Seat:
    """Who plays a side: a person at this board, a program, or someone elsewhere."""

    kind: Literal["person", "program", "remote"] = "person"
    name: str | None = None
    player: Player | None = None


@dataclass(frozen=True, eq=False)
class Snapshot:
    match: Match
    seats: Mapping[str, Seat]
    revision: int = 0  # grows whenever an offer made earlier would be stale
    ply: int = 0  # the history cursor
    paused: bool = False
    stepping: bool = False  # one move may be made although paused
    error: BaseException | None = None  # why the program on turn has not moved
    note: str = ""
    hint: str | None = None
    searches: Mapping[int, Search] = field(default_factory=dict)
    pondering: Search | None = None  # the search for the next move, so far

    @property
    def shown(self) -> State:
        return self.match.states[self.ply]

    @property
    def at_end(self) -> bool:
        return self.ply == len(self.match.moves)

    @property
    def on_turn(self) -> Seat | None:
        """The seat to move, or None once the match is over."""
        return None if self.match.outcome else self.seats[self.match.state.turn]

    @property
    def people(self) -> tuple[str, ...]:
        """The sides that are played by hand at this board."""
        return tuple(side for side, seat in self.seats.items() if seat.kind == "person")

    @property
    def thinking(self) -> bool:
        """Whether a program should be choosing a move."""
        seat = self.on_turn
        free = self.error is None and (self.stepping or not self.paused)
        return seat is not None and seat.kind == "program" and free
