"""The state of a room, computed from its log by the referee and by each player alike."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from ...play.seating import limit_between_programs
from ...record import Match
from ...rules import Game, Outcome, State
from ...rules.catalog import built_in
from ...rules.moves import PASS
from ..errors import OnlineError
from .messages import Json, decode, encode

HOST, GUEST = 0, 1  # seats: they stay with their players, while sides swap at each rematch


def fingerprint(state: State) -> Json:
    """The field of an entry that lets two copies of a game's class check that they agree.

    It covers the pieces, the turn, the legal moves and the result. A built-in game needs none.
    """
    if type(state.game) in built_in().values():
        return {}
    pieces = [sorted(state.pieces(side)) for side in state.game.sides]
    result = state.outcome and [state.outcome.winner]
    facts = pieces, state.turn, sorted(state.legal_moves()), result
    return {"fingerprint": hashlib.sha256(encode(facts).encode()).hexdigest()[:16]}


def fits(message: Json, state: State) -> bool:
    """Whether `state` is what the sender's copy of the game gave, if `message` says."""
    return not message.get("fingerprint") or fingerprint(state).items() <= message.items()


def rules_differ(game: Game, where: str) -> str:
    return (
        f"The rules differ: two copies of {game.title} disagree about {where}. "
        "Both players, and any relay, need the same class."
    )


@dataclass(frozen=True)
class Occupant:
    name: str
    proof: str
    program: str | None = None

    @property
    def kind(self) -> Literal["person", "program"]:
        return "program" if self.program else "person"

    @property
    def label(self) -> str:
        return f"{self.name} (program: {self.program})" if self.program else self.name


@dataclass(frozen=True)
class Offer:
    seat: int
    what: str  # "undo" or "rematch"


class Log:
    """A room. It changes only through `append`, at a cost that does not grow with its length."""

    _concession: Outcome | None

    def __init__(self, key: str, entries: Iterable[Json]) -> None:
        entries = iter(entries)
        opening = next(entries)
        self.key = key
        self.id: str | None = opening["id"]
        self.entries = [opening]
        self.refs: set[str] = set()  # the requests that have been carried out
        self.proofs: set[str] = set()  # everyone who has ever sat down
        self.players: list[Occupant | None] = [None, None]
        self.guest_has_moved = False
        self.offer: Offer | None = None
        self.declined: int | None = None  # the seat whose offer the last entry turned down
        self.earlier: list[Match] = []  # the matches before the last rematch
        self.revision = 0  # the entry that last changed the match
        self.began = 0  # the entry that began it
        self.misfit = ""  # why the rules in this process cannot follow the log any further
        self.disputed = False  # whether a player has reported a misfit of their own
        self._blank = Match.from_dict(opening["match"]).until(0)
        self._reset()
        if not fits(opening, self._blank.state):
            self.misfit = rules_differ(self._blank.game, "the starting position")
        for entry in entries:
            self.append(entry)

    @classmethod
    def read(cls, key: str, rows: Iterable[tuple[int, str]]) -> Self:
        """The log that a database holds, as (seq, entry as JSON). Raises OnlineError."""
        log = None
        for expected, (seq, text) in enumerate(rows):
            try:
                if seq != expected:
                    raise ValueError("It is missing.")
                entry = decode("entry", text)
                if log is not None:
                    log.append(entry)
                    continue
                if entry["type"] != "open":
                    raise ValueError("It does not open the room.")
            except Exception as error:  # a game's own code may raise anything
                text = f"Entry {expected} of this room's log is damaged. {error}"
                raise OnlineError(text, "damaged") from None
            try:
                log = cls(key, [entry])
            except Exception as error:
                text = f"This room's game cannot be played here. {error}"
                raise OnlineError(text, "unknown-game") from None
        if log is None:
            raise OnlineError("This relay has no record of that room.", "unknown-room")
        return log

    @property
    def disagreement(self) -> str:
        """Why the match cannot go on, if the copies of its game differ."""
        dispute = rules_differ(self._blank.game, "this match") if self.disputed else ""
        return self.misfit or dispute

    def __len__(self) -> int:
        return len(self.entries)

    @cached_property
    def match(self) -> Match:
        first, second = self._final or self.players
        if len(self.earlier) % 2:
            first, second = second, first
        return replace(
            self._blank,
            moves=tuple(self._moves),
            states=tuple(self._states),
            players=(first.label if first else None, second.label if second else None),
            kinds=(first.kind if first else None, second.kind if second else None),
            move_limit=self._limit,
            concession=self._concession,
        )

    @property
    def sides(self) -> tuple[str, str]:
        """The side that each seat plays."""
        first, second = self._blank.game.sides
        return (second, first) if len(self.earlier) % 2 else (first, second)

    def seat_of(self, proof: str | None) -> int | None:
        seats = (seat for seat, each in enumerate(self.players) if each and each.proof == proof)
        return next(seats, None)

    def last_ply_of(self, seat: int) -> int | None:
        """How many moves there were before this seat's latest. A forced pass does not count."""
        for ply in reversed(range(len(self._moves))):
            state = self._states[ply]
            if state.turn == self.sides[seat] and state.legal_moves() != (PASS,):
                return ply
        return None

    def append(self, entry: Json) -> None:
        """Add an entry. One that the rules refuse raises, and changes nothing."""
        declined = None
        match entry:
            case {"type": "dispute"}:
                self.disputed = True
            case {"type": "move" | "undo" | "forfeit" | "rematch"} if self.misfit:
                pass  # the match stays at the last position that was agreed
            case {"type": "move", "seat": seat, "move": move}:
                state = self._states[-1].play(move)
                if fits(entry, state):
                    self._states.append(state)
                    self._moves.append(move)
                else:
                    self.misfit = rules_differ(state.game, f"the position after {move}")
                self.guest_has_moved |= seat == GUEST
            case {"type": "undo", "ply": ply}:
                del self._moves[ply:], self._states[ply + 1 :]
            case {"type": "forfeit", "seat": seat}:
                self._concession = Outcome(self.sides[1 - seat], "forfeit")
            case {"type": "rematch"}:
                self.earlier.append(self.match)
                self.began = len(self)
                self._reset()
            case {"type": "offer", "seat": seat, "what": what}:
                self.offer = Offer(seat, what)
            case {"type": "decline", "seat": seat} if self.offer:
                declined = None if self.offer.seat == seat else self.offer.seat
                self.offer = None
            case {"type": "number", "id": number}:
                self.id = number
            case {"type": "sit", "seat": seat, "name": name, "proof": proof}:
                self.proofs.add(proof)
                self._seat(seat, Occupant(name, proof))
            case {"type": "player", "seat": seat} if sitting := self.players[seat]:
                self._seat(seat, Occupant(entry["name"], sitting.proof, entry["program"]))
            case {"type": "free"}:
                self.offer = None
                self._seat(GUEST, None)
            case _:
                raise ValueError(f"A {entry['type']!r} entry cannot stand here.")
        if entry["type"] in ("move", "undo", "forfeit", "rematch"):
            self.revision, self.offer = len(self), None
        if isinstance(entry.get("ref"), str):
            self.refs.add(entry["ref"])
        self.declined = declined
        self.entries.append(entry)
        vars(self).pop("match", None)

    def _reset(self) -> None:
        self._moves: list[str] = []
        self._states = [self._blank.state]
        self._concession = None
        self._final: list[Occupant | None] | None = None  # who was seated when the match ended
        self._set_limit()

    def _seat(self, seat: int, occupant: Occupant | None) -> None:
        over = self.match.outcome  # a finished match keeps its players and its limit
        self._final = self._final or (list(self.players) if over else None)
        self.players[seat] = occupant
        if not over:
            self._set_limit()

    def _set_limit(self) -> None:
        programs = all(each and each.program for each in self.players)
        usual = limit_between_programs(len(self._moves)) if programs else None
        self._limit = self._blank.move_limit or usual
