"""A proof: the winner's move in every position that the loser can bring about."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike

from ...display import Displayed
from ...draw.text import plural, printable
from ...rules import Game, State
from ...search.evaluate import winning_move
from ..keys import Orientation
from ..knowledge import knowledge_of
from . import checker, file


@dataclass(frozen=True, repr=False)
class Proof(Displayed):
    """That `winner` wins from `start` within `plies`, whatever the other side does.

    `bw.proof` finds one. It displays as a board on which you defend, and it is a player too.

    Args:
        start: The position that the claim is about.
        winner: The side that wins.
        plies: The longest that the game can last.
        entries: For each position's key, the move and the plies left. Wins in one are left out.

    >>> proof = bw.proof("tictactoe")
    >>> proof.move(proof.start), proof.check().passed
    ('a2', True)
    """

    start: State
    winner: str
    plies: int
    entries: Mapping[str, tuple[str, int]]

    _presenter = "boardwidget.presenters.proof.presenter:ProofPresenter"

    @property
    def game(self) -> Game:
        """The rules that the proof holds under."""
        return self.start.game

    @property
    def line(self) -> tuple[str, ...]:
        """A longest game: the proof against the defence that holds out best against it."""
        return self.line_from(self.start)

    def line_from(self, state: State) -> tuple[str, ...]:
        """The longest game from `state`, a position that the proof leads to."""
        line: list[str] = []
        while not state.outcome and len(line) < self.plies:
            defences = {} if state.turn == self.winner else self.defences(state)
            line.append(max(defences, key=defences.__getitem__) if defences else self.move(state))
            state = state.play(line[-1])
        return tuple(line)

    def move(self, state: State) -> str:
        """The winner's move in `state`: any position that the proof leads to, or its image."""
        self._require(state, self.winner)
        if not (answer := self._answer(state)):
            raise self._not_covered()
        return answer[0]

    def __call__(self, state: State) -> str:
        return self.move(state)

    def defences(self, state: State) -> dict[str, int]:
        """Each of the loser's moves in `state`, with the most plies left, counting that move."""
        self._require(state, self.game.opponent(self.winner))
        defences = {}
        for move in state.legal_moves():
            if (left := self.plies_left(state.play(move))) is None:
                raise self._not_covered()
            defences[move] = left + 1
        return defences

    def plies_left(self, state: State) -> int | None:
        """The longest that the game can last from `state`; None if the proof does not cover it."""
        return self._plies_left(state, self.plies) if state.game == self.game else None

    def check(self) -> checker.ProofReport:
        """Play the proof out against every defence, by the rules alone."""
        return checker.check(self.start, self.winner, self.plies, self._entry)

    def with_move(self, state: State, move: str | None) -> Proof:
        """A copy that plays `move` in `state`, or has no move there: something to check."""
        self._require(state, self.winner)
        (key, orientation), entries = key_of(state), dict(self.entries)
        if key not in entries:
            raise ValueError("The proof stores no move here: it wins at once, or never comes here.")
        _, plies = entries.pop(key)
        if move is not None:
            entries[key] = orientation.to_key(state.parse_move(move)), plies
        return replace(self, entries=entries)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the proof to the file at `path`, for `Proof.load`."""
        file.write(path, self.start, self.winner, self.plies, self.entries)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Proof:
        """The proof in the file at `path`. It is only a claim until `check` passes it."""
        return cls(*file.read(path))

    def _entry(self, state: State) -> tuple[str, int] | None:
        key, orientation = key_of(state)
        entry = self.entries.get(key)
        return entry and (orientation.to_board(entry[0]), entry[1])

    def _answer(self, state: State) -> tuple[str, int] | None:
        if entry := self._entry(state):
            return entry
        return (move, 1) if (move := winning_move(state)) else None

    def _plies_left(self, state: State, limit: int) -> int | None:
        if state.outcome:
            return 0 if state.outcome.winner == self.winner else None
        if state.turn == self.winner:
            answer = self._answer(state)
            return answer[1] if answer else None
        longest = 0
        for move in state.legal_moves():  # the limit ends a loser's run of moves in a row
            if limit <= 0 or (left := self._plies_left(state.play(move), limit - 1)) is None:
                return None
            longest = max(longest, left + 1)
        return longest

    def _require(self, state: State, turn: str) -> None:
        if not isinstance(state, State):
            advice = " Pass its .state." if hasattr(state, "state") else ""
            raise TypeError(f"Expected a position, not {reprlib.repr(state)}.{advice}")
        if state.game != self.game:
            raise ValueError(f"This proof is for {self.game!r}, not {state.game!r}.")
        if state.outcome:
            raise ValueError(f"The game is over. {self.game.verdict(state.outcome)}")
        if state.turn != turn:
            raise ValueError(
                f"{state.turn.title()} is to move, and this proof plays {self.winner.title()}."
            )

    def _not_covered(self) -> ValueError:
        return ValueError(
            "The proof does not lead to this position. bw.proof(state) looks for one that does."
        )

    def __hash__(self) -> int:
        return hash((self.start, self.winner, self.plies))

    def __repr__(self) -> str:
        within = f"within {plural(self.plies, 'ply', 'plies')}"
        return printable(f"<Proof: {self.winner.title()} wins {self.game.title} {within}>")


def key_of(state: State) -> tuple[str, Orientation]:
    return knowledge_of(state.game).keys.of(state)


def proof_from(state: State, winner: str, entries: Mapping[str, tuple[str, int]]) -> Proof | None:
    """The proof that these entries give of a win from `state`, if they cover it."""
    unmeasured = Proof(state, winner, file.MAX_PLIES, entries)
    plies = unmeasured.plies_left(state)
    return None if plies is None else replace(unmeasured, plies=plies)
