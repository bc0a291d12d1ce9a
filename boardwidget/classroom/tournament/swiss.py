"""Swiss pairing: players with like scores meet, and no two meet twice."""

from collections import deque
from collections.abc import Collection, Sequence

Seat = str | None  # None is the bye
Pair = tuple[Seat, Seat]


def pair(ranked: Sequence[str], met: Collection[frozenset[Seat]]) -> list[tuple[str, Seat]]:
    """Pair each player, best first, with the next that it has not met. None is a bye.

    Nobody meets anybody again, or has a second bye, while each has met under half of the others.
    """
    seats: list[Seat] = [*ranked, None] if len(ranked) % 2 else [*ranked]
    partner: dict[Seat, Seat] = {}
    for at, seat in enumerate(seats):
        if seat not in partner:
            # Those below it first, and then those above, nearest first.
            nearest = [*seats[at + 1 :], *reversed(seats[:at])]
            for one, other in _new_pairs(seat, nearest, partner, met):
                partner[one], partner[other] = other, one
    place = {seat: at for at, seat in enumerate(seats)}
    return [(name, partner[name]) for name in ranked if place[name] < place[partner[name]]]


def _new_pairs(
    seat: Seat, others: list[Seat], partner: dict[Seat, Seat], met: Collection[frozenset[Seat]]
) -> list[Pair]:
    """Pairs that bring `seat` in, and break up as few as possible of those already made."""
    paths: deque[tuple[list[Pair], Seat]] = deque([([], seat)])
    displaced = set[Seat]()
    while paths:
        pairs, single = paths.popleft()
        used = {single, *(each for made in pairs for each in made)}
        for other in others:
            if other in used or frozenset((single, other)) in met:
                continue
            if other not in partner:
                return [*pairs, (single, other)]
            if partner[other] not in displaced:
                displaced.add(partner[other])
                paths.append(([*pairs, (single, other)], partner[other]))
    return [(seat, next(other for other in others if other not in partner))]  # they meet again
