"""The things that a learner can be asked, and how an answer is judged."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce

from ..draw.position import Drawing
from ..draw.text import printable
from ..rules import Event, State
from ..rules.moves import PASS, squares
from ..search.evaluate import winning_move, winning_moves
from .explain import effect, explain

OFF = "off"  # where a piece ends up when it leaves the board
LONGEST_SHOWN = 6  # plies; of a longer refutation, only the first reply is played out

Picks = tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Feedback:
    """What the learner is told, and the moves that are played out to show it.

    `right` is None while a prediction still needs more answers.
    """

    right: bool | None
    text: str
    moves: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return printable({True: "✓ ", False: "✗ ", None: ""}[self.right] + self.text)


@dataclass(frozen=True)
class Hint:
    text: str
    drawings: tuple[Drawing, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Task(ABC):
    """One question about one position, with the author's texts."""

    state: State
    text: str
    own_hints: tuple[str, ...] = ()
    success: str = ""
    advice: str = ""  # for any wrong answer that has no remark of its own
    remarks: Mapping[str, str] = field(default_factory=dict)
    marks: tuple[str, ...] = ()

    @property
    @abstractmethod
    def answers(self) -> tuple[Picks, ...]:
        """Every right answer. All have the same number of picks."""

    @abstractmethod
    def judge(self, picks: Picks) -> Feedback: ...

    @abstractmethod
    def _generated_hints(self) -> tuple[Hint, ...]: ...

    @property
    def hints(self) -> tuple[Hint, ...]:
        """The author's hints, then ever plainer ones. The last gives the answer."""
        return (*map(Hint, self.own_hints), *self._generated_hints())

    @property
    def solution(self) -> Picks:
        """The first right answer."""
        return next(iter(self.answers), ())

    def read(self, text: str) -> str:
        """The pick that `text` names, however it was typed. Raises IllegalMove."""
        return self.state.game.square(text)

    def drawings(self, picks: Picks) -> tuple[Drawing, ...]:
        return _rings(self.marks, "yellow")

    def after(self, moves: tuple[str, ...]) -> State:
        return reduce(lambda state, move: state.play(move), moves, self.state)

    def _remark(self, pick: str) -> str:
        return self.remarks.get(pick, self.advice)


@dataclass(frozen=True, kw_only=True)
class Find(Task):
    """Find a move. `lines` holds the play that follows a move, right or wrong."""

    goal: tuple[str, ...]
    lines: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def answers(self) -> tuple[Picks, ...]:
        return tuple((move,) for move in self.goal)

    def read(self, text: str) -> str:
        return self.state.parse_move(text)

    def judge(self, picks: Picks) -> Feedback:
        (move,) = picks
        return self._accept(move) if move in self.goal else self._refute(move)

    def _accept(self, move: str) -> Feedback:
        after, reply = self.state.play(move), self.lines.get(move, ())
        eventful = after.outcome or len(self.state.events(move)) > 1
        story = effect(self.state, move) if eventful else f"{move} it is."
        answer = f"{after.turn.title()} answers {reply[0]}." if reply else ""
        return Feedback(True, _joined(self.success or story, answer), (move, *reply))

    def _refute(self, move: str) -> Feedback:
        after = self.state.play(move)
        line = self.lines.get(move) or self._winning_reply(after)
        moves = (move, *line)
        if len(line) > 1 and wins(self.state, self.after(moves)):
            return Feedback(False, f"{move} wins too, but there is a faster way.", (move,))
        if wins(self.state, after):
            remark = self.remarks.get(move, "But this step asks for something else.")
        else:
            remark = self._remark(move)
        shown = moves if len(moves) <= LONGEST_SHOWN else moves[:2]
        story = explain(self.state, move, line) if line else effect(self.state, move)
        return Feedback(False, _joined(story, remark), shown)

    def _winning_reply(self, after: State) -> tuple[str, ...]:
        """A reply that wins at once. None is shown if the right move allows one too."""
        avoidable = is_safe(self.state, self.state.play(self.goal[0]))
        return winning_moves(after)[:1] if avoidable and after.turn != self.state.turn else ()

    def _generated_hints(self) -> tuple[Hint, ...]:
        move = self.goal[0]
        outcome = self.state.play(move).outcome
        involved = {each.square for each in self.state.events(move) if each.kind != "vanished"}
        involved |= {each for each in outcome.squares if self.state.at(each)} if outcome else set()
        if pieces := sorted(involved - {"", move} | set(squares(move)[:-1])):
            clue = Hint(f"Look at {', '.join(pieces)}.", _rings(pieces, "yellow"))
        elif move == PASS:
            clue = Hint("You need not touch the board.")
        else:
            file = [each for each in self.state.legal_moves() if each[0] == move[0]]
            clue = Hint(f"Look along file {move[0]}.", _rings(file, "yellow"))
        return clue, Hint(f"Play {move}.", _rings([move], "green"))


@dataclass(frozen=True, kw_only=True)
class Point(Task):
    """Click one of `targets`. Nothing is played."""

    targets: tuple[str, ...]

    @property
    def answers(self) -> tuple[Picks, ...]:
        return tuple((square,) for square in self.targets)

    def judge(self, picks: Picks) -> Feedback:
        (square,) = picks
        if square in self.targets:
            return Feedback(True, self.success or f"{square} it is.")
        owner = self.state.at(square)
        what = f"{owner.title()}'s {square}" if owner else f"the empty {square}"
        return Feedback(False, _joined(f"It is not {what}.", self._remark(square)))

    def _generated_hints(self) -> tuple[Hint, ...]:
        return (Hint(f"Click {self.targets[0]}.", _rings(self.targets[:1], "green")),)


@dataclass(frozen=True, kw_only=True)
class Predict(Task):
    """Say where each of `pieces` stands after `move`, and then see it played."""

    move: str
    pieces: tuple[str, ...]

    @cached_property
    def _events(self) -> dict[str, Event]:
        events = self.state.events(self.move)
        if events[-1:] and events[-1].kind == "cleared":
            return dict.fromkeys(self.pieces, events[-1])
        return {each.square: each for each in events if each.kind != "placed"}

    @property
    def answers(self) -> tuple[Picks, ...]:
        return (tuple(map(self._destination, self.pieces)),)

    def read(self, text: str) -> str:
        return OFF if str(text).strip().lower() == OFF else super().read(text)

    def question(self, picks: Picks) -> str:
        return f"Where does {self._named(self.pieces[len(picks)])} end up?"

    def judge(self, picks: Picks) -> Feedback:
        guesses = zip(self.pieces, picks, self.solution, strict=True)
        if missed := [piece for piece, guess, truth in guesses if guess != truth]:
            remarks = dict.fromkeys(map(self._remark, missed))
            text = _joined(*map(self._what_happens, missed), *remarks)
        else:
            text = self.success or _joined(*map(self._what_happens, self.pieces))
        return Feedback(not missed, text, (self.move,))

    def drawings(self, picks: Picks) -> tuple[Drawing, ...]:
        guessed = [_movement(*pair, "yellow") for pair in zip(self.pieces, picks, strict=False)]
        asked = _rings(self.pieces[len(picks) :][:1], "yellow", "?")
        return (*super().drawings(picks), *guessed, *asked)

    def _generated_hints(self) -> tuple[Hint, ...]:
        fates = list(zip(self.pieces, self.solution, strict=True))
        staying = [piece for piece, end in fates if piece == end]
        clue = f"These do not move: {', '.join(staying)}." if staying else "Nothing stays put."
        journeys = tuple(_movement(piece, end, "green") for piece, end in fates)
        return Hint(clue), Hint(_joined(*map(self._what_happens, self.pieces)), journeys)

    def _destination(self, piece: str) -> str:
        event = self._events.get(piece)
        if event is None or event.kind == "blocked":
            return piece
        return event.to or OFF

    def _what_happens(self, piece: str) -> str:
        if event := self._events.get(piece):
            return f"{event}."
        return f"{self._named(piece)} stays where it is."

    def _named(self, piece: str) -> str:
        return f"{(self.state.at(piece) or '').title()}'s {piece}"


def wins(before: State, after: State) -> bool:
    return after.outcome is not None and after.outcome.winner == before.turn


def is_safe(before: State, after: State) -> bool:
    """Whether a move neither loses nor lets the opponent win at once."""
    if after.outcome:
        return after.outcome.winner in (before.turn, None)
    return after.turn == before.turn or winning_move(after) is None


def _movement(piece: str, end: str, color: str) -> Drawing:
    if end in (OFF, piece):
        return Drawing(piece, None, color, "off" if end == OFF else "stays")
    return Drawing(piece, end, color)


def _rings(squares: Iterable[str], color: str, label: str = "") -> tuple[Drawing, ...]:
    return tuple(Drawing(square, None, color, label) for square in squares)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
