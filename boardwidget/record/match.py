"""A game as it was played."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike
from typing import Any

from ..draw.board import picture
from ..draw.diagram import diagram
from ..rules import Game, IllegalMove, Outcome, State, as_state, caption, drawable
from ..rules.options import whole_or_none
from . import file
from .notation import read_moves, write_moves

MAX_PLIES = 100_000
_TOO_LONG = f"A record holds at most {MAX_PLIES:,} plies."


@dataclass(frozen=True, repr=False)
class Match:
    """An immutable record. Make one with `from_moves` or `load`, or take it from a board."""

    moves: tuple[str, ...]
    states: tuple[State, ...] = field(hash=False)  # the start, then the state after each move
    players: tuple[str | None, str | None] = (None, None)  # names, in the order of game.sides
    move_limit: int | None = None
    concession: Outcome | None = None  # an ending that the moves do not show

    def __post_init__(self) -> None:
        limit = vars(self)["move_limit"] = whole_or_none("move_limit", self.move_limit)
        if limit and limit < len(self.moves):
            raise ValueError(f"move_limit is {limit}, but the match has {len(self.moves)} plies.")
        if len(self.players) != 2 or not all(isinstance(each, str | None) for each in self.players):
            raise ValueError("players takes two names, one for each side.")

    @classmethod
    def from_moves(
        cls,
        game: Game | State | str,
        moves: str | Iterable[str] = (),
        *,
        players: tuple[str | None, str | None] = (None, None),
        move_limit: int | None = None,
    ) -> Match:
        """The match that `moves`, as text or a sequence, make from a position or a game's start."""
        if isinstance(moves, str):
            if len(moves) > file.MAX_BYTES:
                raise ValueError(file.TOO_BIG)
            moves = read_moves(moves)
        return cls((), (as_state(game),), players, move_limit)._extended(moves)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Match:
        """The match in a file that `save` wrote."""
        return cls.from_dict(file.read(path))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match as JSON. If this fails, an earlier file at `path` is left as it was."""
        file.write(path, file.dumps(self.to_dict()))

    @classmethod
    def from_dict(cls, data: Any) -> Match:
        """The match that `data`, the content of a match file, describes."""
        start = file.checked_start(data)
        players = tuple(data["players"].get(side) for side in start.game.sides)
        match = cls.from_moves(start, data["moves"], players=players, move_limit=data["move_limit"])
        ending = data["ending"]
        if ending and ending["reason"] in file.CONCESSIONS and not match.outcome:
            match = match.resign(match.game.opponent(ending["winner"]), ending["reason"])
        if ending != file.ending(match.outcome):
            raise ValueError(f"The file's ending does not follow from its moves. {match.status}")
        return match

    def to_dict(self) -> dict[str, Any]:
        """The content of the match's file."""
        return file.content(self.states[0], self.moves, self.players, self.move_limit, self.outcome)

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def state(self) -> State:
        """The position after the last move."""
        return self.states[-1]

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended: by the rules, by resignation, or at the move limit."""
        if ending := self.state.outcome or self.concession:
            return ending
        if self.move_limit is not None and len(self.moves) >= self.move_limit:
            return Outcome(None, "move limit")
        return None

    @property
    def status(self) -> str:
        """Whose turn it is, or how the match ended."""
        return self.game.verdict(self.outcome) if self.outcome else caption(self.state)

    @property
    def text(self) -> str:
        """The moves as `from_moves` reads them: "1. c3 d4 2. e2"."""
        return write_moves(self.moves)

    def play(self, move: str) -> Match:
        """The match with one more move. Raises IllegalMove."""
        self._require_unfinished()
        if len(self.moves) >= MAX_PLIES:
            raise IllegalMove(_TOO_LONG)
        move = self.state.parse_move(move)
        return replace(
            self, moves=(*self.moves, move), states=(*self.states, self.state.play(move))
        )

    def resign(self, side: str, reason: str = "resignation") -> Match:
        """The match lost by `side`, through "resignation" or "forfeit"."""
        self._require_unfinished()
        if reason not in file.CONCESSIONS:
            raise ValueError(f"reason takes {' or '.join(map(repr, file.CONCESSIONS))}.")
        return replace(self, concession=Outcome(self.game.opponent(side), reason))

    def until(self, ply: int) -> Match:
        """The match as it stood after `ply` moves."""
        if not 0 <= ply <= len(self.moves):
            raise ValueError(f"ply takes 0 to {len(self.moves)}, not {ply}.")
        return replace(self, moves=self.moves[:ply], states=self.states[: ply + 1], concession=None)

    def _require_unfinished(self) -> None:
        if self.outcome:
            raise IllegalMove(f"The game is over. {self.status}")

    def _extended(self, words: Iterable[str]) -> Match:
        words = list(islice(words, MAX_PLIES + 1))
        if len(words) > MAX_PLIES:
            raise ValueError(_TOO_LONG)
        moves, states = list(self.moves), list(self.states)
        for word in words:
            try:
                if len(moves) == self.move_limit:
                    raise IllegalMove(f"The game was drawn at its limit of {len(moves)} plies.")
                moves.append(states[-1].parse_move(word))
            except IllegalMove as error:
                raise IllegalMove(f"Move {len(moves) + 1} of the record: {error}") from None
            states.append(states[-1].play(moves[-1]))
        return replace(self, moves=tuple(moves), states=tuple(states), players=(*self.players,))

    def __str__(self) -> str:
        return f"{diagram(drawable(self.state, status=self.status))}\n{self.text}".rstrip()

    def __repr__(self) -> str:
        return f"<Match of {self.game.name} at ply {len(self.moves)}. {self.status}>"

    def _repr_svg_(self) -> str:
        return picture(
            drawable(self.state, self.moves[-1] if self.moves else None, status=self.status)
        )


def as_match(source: Match | State | Game | str) -> Match:
    """`source` itself, or a match that is about to start from it."""
    return source if isinstance(source, Match) else Match.from_moves(source)
