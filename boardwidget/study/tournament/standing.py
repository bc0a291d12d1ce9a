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
