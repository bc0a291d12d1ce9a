"""A game as it was played."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

from ..draw.board import picture
from ..draw.diagram import diagram
from ..files import write_whole
from ..rules import Game, IllegalMove, Outcome, State, as_state, caption, drawable
from ..rules.editing import note_rules
from ..rules.moves import moves_pieces
from ..rules.options import whole_or_none
from . import file
from . import text as text_form
from .notation import MAX_PLIES, TAG, TOO_LONG, Token, main_line, parse, take_move, write_moves


@dataclass(frozen=True, repr=False)
class Match:
    """An immutable record of a game. Make one with `from_moves` or `load`, or take a board's.

    >>> match = bw.Match.from_moves("tictactoe", "a1 b1 a2 b2")
    >>> match.play("a3").status
    'X wins: three in a line.'
    """

    moves: tuple[str, ...]
    states: tuple[State, ...] = field(hash=False)  # the start, then the state after each move
    players: tuple[str | None, str | None] = (None, None)  # names, in the order of game.sides
    move_limit: int | None = None
    concession: Outcome | None = None  # an ending that the moves do not show
    kinds: file.Kinds = field(default=(None, None), compare=False)  # who played each side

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
        """The match that some moves make. Raises IllegalMove, which names the move.

        Args:
            game: A game or its name, or the position to start from.
            moves: Text such as "1. c3 d4", or a sequence of moves.
            players: A name or None for each side.
            move_limit: The plies after which the game is drawn.
        """
        start = as_state(game)
        note_rules(type(start.game))
        if not isinstance(moves, str):
            tokens: Iterable[Token] = (Token("word", move) for move in moves)
        elif TAG.search(_checked_text(moves)):
            raise IllegalMove("This text has tags as well as moves. Read it with Match.from_text.")
        else:
            tokens = parse(moves, start.game).tokens
        return cls((), (start,), players, move_limit)._extended(tokens)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Match:
        """The match in the file at `path`, which `save` wrote."""
        return cls.from_dict(file.MATCH_FILE.read(path))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match as JSON. If this fails, an earlier file at `path` is left as it was."""
        write_whole(path, file.dumps(self.to_dict()))

    @classmethod
    def from_dict(cls, data: Any) -> Match:
        """The match that `data`, the content of a match file, describes."""
        start = file.checked_start(data)
        players = tuple(data["players"].get(side) for side in start.game.sides)
        moves = (Token("word", move) for move in data["moves"])
        match = cls._replayed(start, moves, players, data["move_limit"])
        file.require_same_rules(data, match.states)
        ending = data["ending"]
        if ending and ending["reason"] in file.CONCESSIONS and not match.outcome:
            match = match.resign(match.game.opponent(ending["winner"]), ending["reason"])
        if ending != file.ending(match.outcome):
            problem = f"The file's ending does not follow from its moves. {match.status}"
            raise ValueError(problem + file.edited(match.game))
        stated = [data.get("kinds", {}).get(side) for side in start.game.sides]
        return replace(match, kinds=file.migrated_kinds(stated, players))

    def to_dict(self) -> dict[str, Any]:
        """The content of the match's file."""
        return file.content(
            self.states, self.moves, self.players, self.kinds, self.move_limit, self.outcome
        )

    @classmethod
    def from_text(cls, text: str, game: Game | State | str | None = None) -> Match:
        """The match in a text that `to_text` wrote. Bare moves are read as a match of `game`."""
        parts = text_form.read(_checked_text(text), game)
        match = cls._replayed(parts.start, parts.tokens, parts.players, parts.move_limit)
        if parts.plies not in (None, len(match.moves)):
            raise ValueError(
                f"This text should have {parts.plies} plies, and has {len(match.moves)}. "
                "Copy all of it, or delete its Plies line if you changed the moves."
            )
        if not match.outcome and parts.result in ("1-0", "0-1"):
            reason = (parts.termination or "resignation").lower()
            if reason in file.CONCESSIONS:
                match = match.resign(match.game.sides[parts.result == "1-0"], reason)
        if parts.result not in (None, "*", text_form.result(match.game, match.outcome)):
            problem = f"The result {parts.result} does not follow from the moves. {match.status}"
            raise ValueError(problem + file.edited(match.game))
        return replace(match, kinds=parts.kinds)

    def to_text(self) -> str:
        """The whole match in the manner of PGN, to paste into a message."""
        return _checked_text(text_form.write(self.to_dict(), self.game, self.outcome))

    @classmethod
    def _replayed(
        cls, start: State, moves: Iterable[Token], players: Any, move_limit: int | None
    ) -> Match:
        try:
            return cls.from_moves(start, players=players, move_limit=move_limit)._extended(moves)
        except IllegalMove as error:
            raise IllegalMove(f"{error}{file.edited(start.game)}") from None

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def people(self) -> tuple[str, ...]:
        """The sides that people are known to have played."""
        kinds = zip(self.game.sides, self.kinds, strict=True)
        return tuple(side for side, kind in kinds if kind == "person")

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
            raise IllegalMove(TOO_LONG)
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

    def _extended(self, tokens: Iterable[Token]) -> Match:
        most = MAX_PLIES * (2 if moves_pieces(self.state.legal_moves()) else 1)  # "a1-a2" is two
        words = main_line(tokens)
        moves, states = list(self.moves), list(self.states)
        while words:
            if len(words) > most or len(moves) == MAX_PLIES:
                raise ValueError(TOO_LONG)
            try:
                if len(moves) == self.move_limit:
                    raise IllegalMove(f"The game was drawn at its limit of {len(moves)} plies.")
                moves.append(take_move(states[-1], words))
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


def _checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"Expected text, not {type(text).__name__}.")
    if len(text) > file.MATCH_FILE.max_bytes:
        raise ValueError(file.MATCH_FILE.too_big)
    return text


def as_match(source: Match | State | Game | str) -> Match:
    """`source` itself, or a match that is about to start from it."""
    return source if isinstance(source, Match) else Match.from_moves(source)
