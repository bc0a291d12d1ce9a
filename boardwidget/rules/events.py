"""What a move does, as data and as a sentence."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from . import moves

Kind = Literal[
    "placed",
    "dropped",
    "moved",
    "pushed",
    "blocked",
    "flipped",
    "captured",
    "returned",
    "vanished",
    "cleared",
    "passed",
]
PLACEMENTS = ("placed", "dropped")  # a new piece comes to `square`
SLIDES = ("moved", "pushed")  # a piece goes from `square` to `to`
REMOVALS = ("captured", "returned", "vanished")  # the piece on `square` leaves the board

_SENTENCES: dict[Kind, str] = {
    "placed": "{side} plays {square}",
    "dropped": "{side} drops a piece to {square}",
    "moved": "{side} moves {square} to {to}",
    "pushed": "{side}'s {square} is pushed to {to}",
    "blocked": "{side}'s {square} is blocked by {to}",
    "flipped": "{side}'s {square} is flipped",
    "captured": "{side}'s {square} is captured",
    "returned": "{side}'s {square} is pushed off and returns to the hand",
    "vanished": "{side}'s {square} vanishes",
    "cleared": "The board is full, so the round is tied and the board clears",
    "passed": "{side} passes",
}


@dataclass(frozen=True, slots=True)
class Event:
    """One thing, of some `kind`, that happens to the piece of `side` on `square`.

    `to` is where a moved or pushed piece lands, or the occupied square that stops a blocked one.
    A "flipped" piece was `side`'s, and is now the opponent's. A "cleared" event empties the whole
    board; it names the mark that filled it. A "passed" event has no square.

    >>> [(each.kind, each.square) for each in bw.Oustwit().start().play("c3").events("c4")]
    [('placed', 'c4'), ('pushed', 'c3')]
    """

    kind: Kind
    side: str
    square: str = ""
    to: str | None = None

    def __str__(self) -> str:
        return _SENTENCES[self.kind].format(side=self.side.title(), square=self.square, to=self.to)


def describe(events: Iterable[Event]) -> str:
    """The events of a move as sentences. Pieces that are flipped or captured together share one."""
    sentences = []
    for (kind, side), group in groupby(events, lambda event: (event.kind, event.side)):
        alike = list(group)
        if kind in ("flipped", "captured") and len(alike) > 1:
            *others, last = (event.square for event in alike)
            sentences.append(f"{side.title()}'s {', '.join(others)} and {last} are {kind}.")
        else:
            sentences += [f"{event}." for event in alike]
    return " ".join(sentences)


def infer(
    move: str, mover: str, before: Mapping[str, str], after: Mapping[str, str], gravity: bool
) -> tuple[Event, ...]:
    """The events of `move`, read off who holds each square before and after it."""
    named, board = moves.squares(move), dict(before)
    events = [] if named else [Event("passed", mover)]
    if len(named) == 2:
        start, end = named
        if start in before and after.get(start) != before[start] == after.get(end):
            events.append(Event("moved", before[start], start, end))
            if end in before and after.get(start) == before[end]:  # the two change places
                events.append(Event("moved", before[end], end, start))
                board[start] = before[end]
            else:
                events += [Event("captured", before[end], end)] if end in before else []
                del board[start]
            board[end] = before[start]
    for square in sorted(after.keys() - board.keys(), key=lambda each: (each not in named, each)):
        kind: Kind = "dropped" if gravity and square == move else "placed"
        events.append(Event(kind, after[square], square))
    for square, owner in board.items():
        if square not in after:
            events.append(Event("vanished" if owner == mover else "captured", owner, square))
        elif after[square] != owner:
            events.append(Event("flipped", owner, square))
    return tuple(events)
