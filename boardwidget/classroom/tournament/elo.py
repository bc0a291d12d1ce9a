"""Elo ratings by the Bradley-Terry model, with intervals from a Bayesian bootstrap."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_SAMPLES = 400
# Half an opening won twice and half of one lost twice, for every two players. This keeps a clean
# sweep finite, and its interval open.
_PRIOR = Counter({(2.0, 0.0): 0.5, (0.0, 2.0): 0.5})

# For two players' indices: how many openings gave them each pair of points.
Tallies = Mapping[tuple[int, int], Sequence[tuple[float, float]]]


class Rating(NamedTuple):
    elo: int
    low: int
    high: int


def ratings(players: int, tallies: Tallies) -> list[Rating]:
    """Each player's rating, with a 95% interval. The ratings average 0.

    `tallies[i, j]`, for every i < j, has the points that each took from each opening. The games of
    one opening are resampled together, since its bias is in both.
    """
    counts = {pair: _PRIOR + Counter(points) for pair, points in tallies.items()}
    rng = random.Random(0)

    def fit(resample: bool) -> list[float]:
        points = [[0.0] * players for _ in range(players)]
        for (one, other), outcomes in counts.items():
            for (ones, others), count in sorted(outcomes.items()):
                weight = rng.gammavariate(count, 1) + 1e-9 if resample else count
                points[one][other] += weight * ones
                points[other][one] += weight * others
        return _fit(points)

    tail = _SAMPLES // 40
    samples = map(sorted, zip(*(fit(True) for _ in range(_SAMPLES)), strict=True))
    return [
        Rating(round(elo), round(spread[tail]), round(spread[-1 - tail]))
        for elo, spread in zip(fit(False), samples, strict=True)
    ]


def _fit(points: list[list[float]]) -> list[float]:
    """The likeliest ratings, where i took `points[i][j]` from j, by Newman's iteration."""
    everyone = range(len(points))
    strength = [1.0 for _ in everyone]
    for _ in range(200):
        change = 0.0
        for one in everyone:
            own = strength[one]
            won = sum([points[one][j] * strength[j] / (own + strength[j]) for j in everyone])
            lost = sum([points[j][one] / (own + strength[j]) for j in everyone])
            strength[one] = won / lost
            change = max(change, abs(strength[one] / own - 1))
        if change < 1e-4:
            break
    elos = [400 * math.log10(each) for each in strength]
    mean = sum(elos) / len(elos)
    return [elo - mean for elo in elos]


def swiss_ratings(players: int, games: Sequence[tuple[int, int, float]]) -> list[Rating]:
    """Ratings from few games each: (one player, the other, the first one's points).

    Most pairs never meet, so each player starts with a win and a loss against an average one. Its
    interval comes from the curvature of the likelihood, and so is rough.
    """
    results: list[list[tuple[int, float]]] = [[(players, 1), (players, 0)] for _ in range(players)]
    for one, other, points in games:
        results[one].append((other, points))
        results[other].append((one, 1 - points))
    strength = [1.0] * (players + 1)  # the last is the average player's
    for _ in range(200):
        change = 0.0
        for one, played in enumerate(results):
            own = strength[one]
            won = sum([points * strength[j] / (own + strength[j]) for j, points in played])
            lost = sum([(1 - points) / (own + strength[j]) for j, points in played])
            strength[one] = math.sqrt(own * won / lost)  # a half step, which cannot oscillate
            change = max(change, abs(strength[one] / own - 1))
        if change < 1e-4:
            break
    elos = [400 * math.log10(each) for each in strength[:players]]
    mean, found = sum(elos) / players, []
    for own, elo, played in zip(strength, elos, results, strict=False):
        information = sum(own * strength[j] / (own + strength[j]) ** 2 for j, _ in played)
        margin = 1.96 * 400 / math.log(10) / math.sqrt(information)
        found.append(Rating(*(round(elo - mean + each) for each in (0, -margin, margin))))
    return found
