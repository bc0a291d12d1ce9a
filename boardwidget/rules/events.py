"""What a move does, as data and as a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Kind = Literal["placed", "pushed", "blocked", "returned", "vanished", "cleared"]

_SENTENCES: dict[Kind, str] = {
    "placed": "{side} plays {square}",
    "pushed": "{side}'s {square} is pushed to {to}",
    "blocked": "{side}'s {square} is blocked by {to}",
    "returned": "{side}'s {square} is pushed off and returns to the hand",
    "vanished": "{side}'s {square} vanishes",
    "cleared": "The board is full, so the round is tied and the board clears",
}


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happens to the piece of `side` on `square`.

    `to` is where a pushed piece lands, or the occupied square that stops a blocked one.
    A "cleared" event empties the whole board; it names the mark that filled it.
    """

    kind: Kind
    side: str
    square: str
    to: str | None = None

    def __str__(self) -> str:
        return _SENTENCES[self.kind].format(side=self.side.title(), square=self.square, to=self.to)


def describe(events: Iterable[Event]) -> str:
    """The events of a move as sentences."""
    return " ".join(f"{event}." for event in events)
