import math
import random
from itertools import combinations

import numpy as np
import pytest

from boardwidget.classroom.tournament import elo


def test_three_points_in_four_are_191_elo():
    one, other = elo.ratings(2, {(0, 1): [(1.5, 0.5)] * 5000})
    assert one.elo - other.elo == pytest.approx(191, abs=1)


@pytest.mark.parametrize("scores", [[(2, 0), (1, 1), (2, 0)], [(6, 4), (20, 0), (9, 1)]])
def test_the_sampled_intervals_match_numerical_integration(scores):
    results = dict(zip(combinations(range(3), 2), ([each] for each in scores), strict=True))
    axis = np.linspace(-12, 12, 801)
    first, second = np.meshgrid(axis, axis, indexing="ij")
    ratings = [first, second, -first - second]
    squares = sum(each**2 for each in ratings)
    density = (4 * (300 * math.log(10) / 400) ** 2 + squares) ** -3
    for (one, other), [(won, lost)] in results.items():
        expected = 1 / (1 + np.exp(ratings[other] - ratings[one]))
        density = density * expected**won * (1 - expected) ** lost
    below = density.sum(axis=1).cumsum() / density.sum()
    low, high = np.interp([0.025, 0.975], below, axis) * 400 / math.log(10)
    found = elo.ratings(3, results)[0]
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.1 * (high - low))


def test_a_wide_field_is_not_squeezed():
    rng, held = random.Random(1), []
    for _ in range(4):
        truth = [rng.gauss(0, 400) for _ in range(24)]
        results = {}
        for one, other in combinations(range(24), 2):
            expected = 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))
            wins = [sum(rng.random() < expected for _ in range(2)) for _ in range(10)]
            results[one, other] = [(each, 2 - each) for each in wins]
        found = zip(elo.ratings(24, results), truth, strict=True)
        held += [each.low <= true - sum(truth) / 24 <= each.high for each, true in found]
    assert sum(held) / len(held) > 0.88


def test_a_ladder_of_clean_sweeps_is_finite_and_in_order():
    found = elo.ratings(8, {pair: [(2, 0)] * 1000 for pair in combinations(range(8), 2)})
    assert found == sorted(found, reverse=True)
    assert all(each.low <= each.elo <= each.high for each in found)


def test_draws_narrow_the_interval():
    drawn, _ = elo.ratings(2, {(0, 1): [(1, 1)] * 50})
    mixed, _ = elo.ratings(2, {(0, 1): [(2, 0), (0, 2)] * 25})
    assert 0 < 2 * drawn.high < mixed.high
