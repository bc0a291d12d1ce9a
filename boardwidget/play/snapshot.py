"""Everything there is to know about a table at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ..record import Match
from ..record.file import PlayerKind
from ..rules import State
from ..search.player import Player
from ..search.search import Search
from ..solver.levels import AI

Action = Literal[
    "play", "hint", "undo", "resign", "restart", "attach", "pause",
    "setup", "inspect", "review", "analyse", "online",
]  # fmt: skip
# How a local game began: with no moves made, from a match with some, or as practice.
Origin = Literal["new", "loaded", "practice"]


@dataclass(frozen=True)
class Seat:
    """Who plays a side: a person at this board, a program, or someone elsewhere."""

    kind: Literal["person", "program", "remote"] = "person"
    name: str | None = None
    player: Player | None = None

    @property
    def level(self) -> str | None:
        """The level that sits here, unless an option has changed its strength."""
        ai = self.player
        if type(ai) is AI and ai.traps and not (ai.seconds or ai.nodes):
            return str(ai.level)
        return None


class Mover(NamedTuple):
    """Someone who has moved for a side of a local game, from the ply `since`."""

    side: str
    since: int
    kind: PlayerKind
    name: str | None
    level: str | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruling:
    """What an authority says of its game."""

    match: Match
    start: State  # where a new game would begin
    seats: Mapping[str, Seat]
    permitted: frozenset[Action]
    game_id: str  # another for each new game
    version: object  # another whenever an offer made earlier would be stale
    origin: Origin | None = None  # None unless the game is a local one
    movers: tuple[Mover, ...] = ()
    level: str | None = None  # the level in whose record the game counts
    room: Any = None  # an online room's `RoomState`
    room_note: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Snapshot(Ruling):
    revision: int = 0  # grows with each version, of whichever authority
    ply: int = 0  # the history cursor
    clicked: bool = False  # a person has played in this game by hand, so it is saved
    paused: bool = False
    stepping: bool = False  # one move may be made although paused
    error: BaseException | None = None  # why the program on turn has not moved
    note: str = ""
    hint: str | BaseException | None = None  # a move, "" while it is looked for, or what failed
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
        return people(self.seats)

    @property
    def thinking(self) -> bool:
        """Whether a program should be choosing a move."""
        seat = self.on_turn
        free = self.error is None and (self.stepping or not self.paused)
        return seat is not None and seat.kind == "program" and free and "play" in self.permitted

    @cached_property
    def allowed(self) -> frozenset[Action]:
        """What the authority permits, less what makes no sense just now."""
        seat = self.on_turn
        by_hand = seat and seat.kind == "person"
        sensible: dict[Action, object] = {
            "play": by_hand,
            "hint": by_hand,
            "pause": seat and (self.paused or not self.people),
            "review": not seat and self.match.moves,
        }
        return frozenset(action for action in self.permitted if sensible.get(action, True))


def people(seats: Mapping[str, Seat]) -> tuple[str, ...]:
    """The sides that are played by hand at this board."""
    return tuple(side for side, seat in seats.items() if seat.kind == "person")
