"""One player's result."""

from typing import NamedTuple


class Standing(NamedTuple):
    """A line of the table. The true rating lies from `low` to `high`, with 95% confidence."""

    name: str
    elo: int
    low: int
    high: int
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int


class Score(NamedTuple):
    """A player's place by points. Players that nothing separates share a rank."""

    rank: int
    name: str
    points: float
    buchholz: float  # the Swiss tie-break: the sum of its opponents' points
    record: tuple[int, int, int, int, int]  # as the last five fields of a Standing
