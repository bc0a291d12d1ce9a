"""What the moves of a review add up to."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypeVar

from ...draw.text import printable
from ...lessons.explain import listed
from ...record import Match
from ...record.notation import move_name
from .lookahead import SHORT_WIN
from .move import Grade, Result, ReviewedMove

T = TypeVar("T")
Moves = Sequence[ReviewedMove]

MOST_LESSONS, _MOST_NAMED = 3, 3
_MARKS: dict[Grade, int] = {"good": 100, "inaccuracy": 70, "mistake": 35, "blunder": 0}
_OPPOSITE: dict[Result | None, Result | None] = {"win": "loss", "loss": "win", "draw": "draw"}
_HABITS = {
    "missed": ("Look for a forced win", "Before each move, ask what you could force."),
    "allowed": ("Check the reply", "Before each move, ask what your opponent could then force."),
    "quiet": ("Compare quiet moves", "When nothing is forced, weigh two or three moves."),
}


@dataclass(frozen=True)
class Takeaway:
    """One thing for a side to learn, and the indexes of the moves that show it."""

    title: str
    text: str
    indexes: tuple[int, ...]

    def __str__(self) -> str:
        return printable(f"{self.title}. {self.text}")


class Summary:
    def __init__(self, match: Match, moves: Moves) -> None:
        self.accuracy = {side: accuracy(moves, side) for side in match.game.sides}
        self.lessons = {side: lessons(moves, side) for side in match.game.sides}
        self.turning_point = index = turning_point(match, moves)
        self.no_turning_point = why_no_turning_point(match, moves) if index is None else ""


def chances(match: Match, judged: Moves) -> list[float | None]:
    """The first side's chance in each position of the match, as far as `judged` tells."""
    return _by_position(match, judged, lambda move: (move.before, move.after), lambda p: 1 - p)


def results(match: Match, judged: Moves) -> list[Result | None]:
    """The first side's proved result in each position of the match, where there is one."""
    return _by_position(match, judged, lambda move: move.proved, _OPPOSITE.get)


def _by_position(
    match: Match, judged: Moves, read: Callable[[ReviewedMove], tuple[T, T]], flip: Callable[[T], T]
) -> list[T | None]:
    """`read` gives the mover's value before and after a move, and `flip` the opponent's."""
    seen = [(move.side, read(move)[0]) for move in judged]
    seen += [(move.side, read(move)[1]) for move in judged[-1:]]
    known = [value if side == match.game.sides[0] else flip(value) for side, value in seen]
    return [*[None] * (len(match.states) - len(known)), *known]


def accuracy(moves: Moves, side: str) -> float | None:
    """The mean mark of a side's moves, out of 100. None if no choice of theirs mattered."""
    own = [each for each in moves if each.side == side and each.label == each.grade]
    return round(fmean(_MARKS[each.grade] for each in own)) if own else None


def lessons(moves: Moves, side: str) -> tuple[Takeaway, ...]:
    """A side's slips by their kind, the costliest first. Theory is no lesson."""
    kinds: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for index, each in enumerate(moves):
        if each.side == side and each.fault and "theory" not in each.tags:
            # How a long line ends says little of why it was overlooked.
            line = each.line if each.fault == "missed" else each.refutation
            kinds[each.fault, each.pattern if len(line) <= SHORT_WIN else ""].append(index)

    def cost(kind: tuple[str, str]) -> int:
        return sum(100 - _MARKS[moves[index].grade] for index in kinds[kind])

    worst = sorted(kinds, key=cost, reverse=True)[:MOST_LESSONS]
    return tuple(_takeaway(moves, *kind, kinds[kind]) for kind in worst)


def _takeaway(moves: Moves, fault: str, pattern: str, indexes: list[int]) -> Takeaway:
    title, tip = _HABITS[fault]
    if pattern:
        title = f"Use {pattern}" if fault == "missed" else f"Watch for {pattern}"
        tip = moves[indexes[0]].tip
    names = [move_name(index, moves[index].move) for index in indexes[:_MOST_NAMED]]
    if more := len(indexes[_MOST_NAMED:]):
        names.append(f"{more} more")
    verb = {"missed": "Missed", "allowed": "Allowed", "quiet": "Ground was lost"}[fault]
    return Takeaway(title, f"{tip} {verb} at {listed(names)}.", tuple(indexes))


def turning_point(match: Match, moves: Moves) -> int | None:
    """The loser's worst mistake of those from which they never recovered.

    To recover is to get back to an even game, or to where they stood before the mistake.
    """
    if not (match.outcome and match.outcome.winner):
        return None
    best_since, fatal = 0.0, []
    for index, each in reversed(list(enumerate(moves))):
        by_loser = each.side != match.outcome.winner
        best_since = max(best_since, each.after if by_loser else 1 - each.after)
        if by_loser and each.grade in ("mistake", "blunder") and best_since < min(each.before, 0.5):
            fatal.append(index)
    return max(sorted(fatal), key=lambda index: moves[index].drop, default=None)


def why_no_turning_point(match: Match, moves: Moves) -> str:
    outcome = match.outcome
    if not (outcome and outcome.winner):
        return f"No turning point: the game {'was drawn' if outcome else 'is not over'}."
    loser = match.game.opponent(outcome.winner)
    name, own = loser.title(), [each for each in moves if each.side == loser]
    last = (chances(match, moves)[-1] or 0) if moves else 0.5
    if match.concession and (last if loser == match.game.sides[0] else 1 - last) >= 0.25:
        reason = f"{name} {'resigned' if outcome.reason == 'resignation' else 'forfeited'}"
        return f"No turning point: {reason} with the game still open."
    if any(each.grade in ("mistake", "blunder") for each in own):
        return f"No turning point: {name} slipped, but no one slip decided the game."
    if own and all(each.proved[0] == "loss" for each in own):
        return f"No turning point: {name} was lost by force before making a move."
    return f"No turning point: {name} made no clear mistake, and was outplayed little by little."
