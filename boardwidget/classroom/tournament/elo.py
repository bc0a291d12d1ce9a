"""Elo ratings and their intervals, from a Bayesian Bradley-Terry model.

The true ratings are taken to be normally distributed, with a spread that is itself learned from the
games. So a clean sweep has a finite rating, and a wide field is not squeezed together. The
intervals are quantiles of the posterior, which is sampled by the Metropolis method.

Inside this module a rating is in natural units: the logarithm of a player's strength.
"""

import random
from collections.abc import Mapping, Sequence
from math import exp, inf, log, sqrt
from statistics import fmean, quantiles
from typing import NamedTuple

_ELO = 400 / log(10)  # Elo points in one natural unit
_USUAL_SPREAD = 300 / _ELO  # the standard deviation expected of a field before it plays,
_SPREAD_WEIGHT = 4  # which counts for as much as this many players
_BURN_IN = 200  # sweeps that tune the steps, and are not kept

# For two players' indices: the points that each took from each opening that they played.
Results = Mapping[tuple[int, int], Sequence[tuple[float, float]]]


class Rating(NamedTuple):
    elo: int
    low: int
    high: int


def ratings(players: int, results: Results) -> list[Rating]:
    """Each player's most likely rating, and its 95% interval. The ratings average 0."""
    model = _Model(players, results)
    samples = model.sample(sweeps=min(4000, 1000 + 100_000 // players))
    variance = fmean(map(_field_variance, samples))
    found = []
    for best, column in zip(model.most_likely(variance), zip(*samples, strict=True), strict=True):
        low, *_, high = quantiles(column, n=40)
        # After nothing but clean sweeps, the peak of the posterior can lie outside its quantiles.
        bounds = best, min(low, best), max(high, best)
        found.append(Rating(*(round(_ELO * each) for each in bounds)))
    return found


class _Model:
    def __init__(self, players: int, results: Results) -> None:
        weight = 1 / _dispersion(results)
        self.points = [0.0] * players
        self.opponents: list[list[tuple[int, float]]] = [[] for _ in range(players)]
        for (one, other), openings in sorted(results.items()):
            won, lost = (weight * sum(points) for points in zip(*openings, strict=True))
            self.points[one] += won
            self.points[other] += lost
            self.opponents[one].append((other, won + lost))
            self.opponents[other].append((one, won + lost))

    def most_likely(self, variance: float) -> list[float]:
        """The best ratings for a field of this variance, by Newton's method on each in turn."""
        ratings = [0.0] * len(self.points)
        for _ in range(500):
            before = ratings[:]
            for one, opponents in enumerate(self.opponents):
                slope, curvature = self.points[one] - ratings[one] / variance, 1 / variance
                for other, games in opponents:
                    expected = 1 / (1 + exp(ratings[other] - ratings[one]))
                    slope -= games * expected
                    curvature += games * expected * (1 - expected)
                ratings[one] += max(-1, min(1, slope / curvature))
            ratings = _centred(ratings)
            if all(abs(new - old) < 1e-6 for new, old in zip(ratings, before, strict=True)):
                break
        return ratings

    def sample(self, sweeps: int) -> list[list[float]]:
        """Draws from the posterior. A sweep moves each player, and then stretches the field."""
        rng, count = random.Random(0), len(self.points)
        ratings, samples = self.most_likely(_USUAL_SPREAD**2), []
        steps = [0.5] * count + [0.5 / sqrt(count)]  # the last is the stretch's

        def propose(index: int) -> float:
            """A step that is never tiny, since a tiny one explores nothing."""
            draw = 2 * rng.random() - 1
            return steps[index] * (draw + 0.5 if draw > 0 else draw - 0.5)

        def accept(index: int, gain: float) -> bool:
            accepted = gain >= 0 or rng.random() < exp(gain)
            if sweep < _BURN_IN:  # tunes each step until about a third are accepted
                steps[index] *= 1.1 if accepted else 0.95
            return accepted

        for sweep in range(_BURN_IN + sweeps):
            strengths = list(map(exp, ratings))
            total, squares = 0.0, sum(each * each for each in ratings)
            for one, opponents in enumerate(self.opponents):
                step, old = propose(one), strengths[one]
                new = old * exp(step)
                new_squares = squares + step * (2 * (ratings[one] - total / count) + step)
                new_squares -= step * step / count
                gain = _log_prior(new_squares, count) - _log_prior(squares, count)
                gain += self.points[one] * step
                for other, games in opponents:
                    gain -= games * log((new + strengths[other]) / (old + strengths[other]))
                if accept(one, gain):
                    ratings[one] += step
                    strengths[one], total, squares = new, total + step, new_squares
            ratings = _centred(ratings)
            if sweep % 2:  # it costs more than all the other moves together
                factor = exp(step := propose(count))
                stretched = [factor * each for each in ratings]
                gain = self._log_posterior(stretched) - self._log_posterior(ratings)
                if accept(count, gain + (count - 1) * step):  # the last term is the Jacobian
                    ratings = stretched
            samples.append(ratings[:])
        return samples[_BURN_IN:]

    def _log_posterior(self, ratings: list[float]) -> float:
        if max(map(abs, ratings)) > 100:  # 17,000 Elo; much more would overflow
            return -inf
        strengths = list(map(exp, ratings))
        total = _log_prior(sum(each * each for each in ratings), len(ratings))
        for one, opponents in enumerate(self.opponents):
            total += self.points[one] * ratings[one]
            for other, games in opponents:
                if other > one:
                    total -= games * log(strengths[one] + strengths[other])
        return total


def _log_prior(squares: float, players: int) -> float:
    """For ratings with this sum of squares about their mean, averaged over every spread."""
    return -(_SPREAD_WEIGHT + players - 1) / 2 * log(_SPREAD_WEIGHT * _USUAL_SPREAD**2 + squares)


def _field_variance(ratings: Sequence[float]) -> float:
    squares = _SPREAD_WEIGHT * _USUAL_SPREAD**2 + sum(each * each for each in ratings)
    return squares / (_SPREAD_WEIGHT + len(ratings) - 1)


def _dispersion(results: Results) -> float:
    """How much results vary between openings, as a multiple of what independent wins would.

    Draws lower it, and so do openings that favour one side, since each is played from both.
    """
    seen = expected = 3.0  # as if six even openings had varied just as independent wins do
    for openings in results.values():
        games = sum(map(sum, openings))
        if len(openings) > 1:
            share = sum(won for won, _ in openings) / games
            seen += sum((won - share * (won + lost)) ** 2 for won, lost in openings)
            expected += share * (1 - share) * games**2 / (games - 1) * (1 - 1 / len(openings))
    return seen / expected


def _centred(ratings: list[float]) -> list[float]:
    mean = sum(ratings) / len(ratings)
    return [each - mean for each in ratings]
