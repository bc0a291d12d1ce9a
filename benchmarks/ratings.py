"""How often a rating's 95% interval holds the true rating, in simulated tournaments.

    python benchmarks/ratings.py [INTERVALS [SEED]]

True ratings are normal, with the spread as their standard deviation. Each figure counts at least
INTERVALS intervals (1,000 by default), and its target is 92 to 98%.
"""

import math
import random
import sys
from collections import Counter
from functools import cache
from itertools import combinations

from boardwidget.classroom.tournament import elo, swiss

PLAYERS, SPREADS = (2, 3, 8, 24, 64), (100, 200, 400)


def opening(rng, gap, draws):
    """The points from two games. `draws` is the share of games drawn between equal players."""
    expected = 1 / (1 + 10 ** (-gap / 400))
    drawn = 4 * draws * expected * (1 - expected)
    chances = [expected - drawn / 2, drawn, 1 - expected - drawn / 2]
    won = sum(rng.choices([1, 0.5, 0], chances, k=2))
    return won, 2 - won


def round_robin(rng, truth, openings=10, draws=0):
    return {
        (one, other): [opening(rng, truth[one] - truth[other], draws) for _ in range(openings)]
        for one, other in combinations(range(len(truth)), 2)
    }


def swiss_rounds(rng, truth):
    points, met, byes, results = Counter(range(len(truth))), set(), [], {}
    for _ in range(math.ceil(math.log2(len(truth)))):
        pairs, bye = swiss.pair([name for name, _ in points.most_common()], met, byes)
        for one, other in pairs:
            met.add(frozenset((one, other)))
            results[one, other] = [won_lost := opening(rng, truth[one] - truth[other], 0)]
            points.update(dict(zip((one, other), won_lost, strict=True)))
        if bye is not None:
            byes.append(bye)
            points[bye] += 2
    return results


FORMATS = {
    "Swiss": swiss_rounds,
    "round robin": round_robin,
    "round robin, 40% draws": lambda rng, truth: round_robin(rng, truth, draws=0.4),
}


@cache
def ratings(players, results):
    """Small tournaments often end alike."""
    return elo.ratings(players, dict(results))


def coverage(play, players, spread, intervals, seed):
    rng, held = random.Random(f"{seed} {players} {spread}"), []
    ratings.cache_clear()
    # A result that has come up before costs nothing, so tiny tournaments are played more often.
    while ratings.cache_info().misses * players < intervals and len(held) < 20 * intervals:
        truth = [rng.gauss(0, spread) for _ in range(players)]
        results = tuple((pair, tuple(sorted(each))) for pair, each in play(rng, truth).items())
        mean = sum(truth) / players
        for rating, true in zip(ratings(players, results), truth, strict=True):
            held.append(rating.low <= true - mean <= rating.high)
    return sum(held) / len(held)


if __name__ == "__main__":
    intervals, seed = map(int, [*sys.argv[1:], *["1000", "1"][len(sys.argv) - 1 :]])
    print(f"{'spread':36}", *(f"{spread:6}" for spread in SPREADS))
    for name, play in FORMATS.items():
        for players in PLAYERS:
            shares = [coverage(play, players, spread, intervals, seed) for spread in SPREADS]
            print(f"{name:24} {players:3} players", *(f"{s:6.1%}" for s in shares), flush=True)
