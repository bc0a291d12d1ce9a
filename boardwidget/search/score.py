"""The scale that every search scores on, and how a score reads.

A win `n` plies from the root is `WIN - n`, a loss is its negative, and a draw is 0.
Evaluations lie far inside that, so a finished game outscores any of them.
"""

import math
import reprlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from ..rules import Outcome

Bound = Literal["exact", "lower", "upper"]

WIN = 10**15
_PROVEN = WIN // 2
_AS_GIVEN = WIN // 10


@dataclass(frozen=True, slots=True)
class Payoff(Outcome):
    """An ending that is worth a number to MAX, as a leaf of a `GameTree` is."""

    value: float = 0


def win_score(plies: int) -> int:
    """The score of a win that many plies from the root. Negative plies give a loss."""
    return WIN - plies if plies > 0 else -WIN - plies


def win_in(score: float | None) -> int | None:
    """The inverse of `win_score`, or None for an evaluation."""
    if score is None or not _PROVEN < abs(score) < WIN:
        return None
    return round(WIN - score if score > 0 else -WIN - score)


def final_score(outcome: Outcome, side: str, ply: int) -> float:
    """What a game that ends `ply` plies from the root is worth to `side`."""
    if outcome.winner is None:
        return outcome.value if isinstance(outcome, Payoff) else 0
    return win_score(ply if outcome.winner == side else -ply)


def below_wins(value: Any) -> float:
    """An evaluation as a score. Values past 10**14 are compressed, keeping their order."""
    if (type(value) is int or type(value) is float) and abs(value) <= _AS_GIVEN:
        return value
    if not hasattr(value, "__float__") or value != value:
        raise ValueError(f"A position's value must be a number, not {reprlib.repr(value)}.")
    size = float(min(abs(value), sys.float_info.max))
    if size > _AS_GIVEN:
        size = _AS_GIVEN * (1 + math.log(size / _AS_GIVEN) / 1000)
    return size if value >= 0 else -size


def expectation(values: Sequence[float], chances: Sequence[float]) -> float:
    """The mean of `values`, each weighted by its chance."""
    mean = math.fsum([value * chance for value, chance in zip(values, chances, strict=True)])
    # Rounding errors are taken out, since a tie decides which move is best and what is pruned.
    simple = Fraction(mean).limit_denominator(100_000)
    if abs(simple - mean) > 1e-14 * max(map(abs, values)):
        return mean
    return int(simple) if simple.denominator == 1 else float(simple)


def rough_chance(score: float) -> float:
    """A chance of winning for a score of unknown scale: 0 is even, and +10 is about 73%."""
    if plies := win_in(score):
        return float(plies > 0)
    return 0.5 + 0.49 * math.tanh(score / 20)  # only a proof is certain


def number(score: float) -> str:
    """A score in a few characters, with its sign."""
    if math.isinf(score):
        text = "∞"
    elif 1000 <= abs(score) < 100_000:
        text = f"{abs(score):.0f}"
    elif abs(score) < 1:
        text = f"{abs(score):{'.2f' if abs(score) >= 0.005 else '.1g'}}"
    else:
        text = f"{abs(score):.3g}"
    return f"+{text}" if score > 0 else f"−{text}" if score < 0 else "0"


def plain_number(score: float) -> str:
    """A number as a textbook writes it: with no plus sign, and in full if it has a short form."""
    text = f"{score:.15g}"
    if len(text.lstrip("-0.")) > 7 and score % 1:
        text = f"{score:.2f}" if abs(score) >= 1 else f"{score:.3g}"
    return text.replace("-", "−").replace("inf", "∞")


def chance_text(chance: float) -> str:
    """Such as "0.25" or "1/3"."""
    fraction = Fraction(chance).limit_denominator(100)
    recurs = 100 % fraction.denominator and math.isclose(fraction, chance)
    return str(fraction) if recurs else f"{chance:.3g}"


def amount(score: float | None) -> str:
    """A score as the object of a sentence: "+3", "a win in 5"."""
    plies = win_in(score)
    return f"a {'win' if plies > 0 else 'loss'} in {abs(plies)}" if plies else words(score)


def proves(score: float | None, bound: Bound) -> int | None:
    """`win_in`, unless the bound leaves room for another result."""
    plies = win_in(score)
    return None if plies and bound == ("upper" if plies > 0 else "lower") else plies


def words(
    score: float | None, bound: Bound = "exact", write: Callable[[float], str] = number
) -> str:
    """A score as people say it: "+3", "≤ +3", "wins in 5", "wins within 5", "no win before 5"."""
    if score is None:
        return ""
    if not (plies := win_in(score)):
        return {"exact": "", "lower": "≥ ", "upper": "≤ "}[bound] + write(score)
    if not proves(score, bound):
        return f"no {'win' if plies > 0 else 'loss'} before {abs(plies)}"
    verb = "wins" if plies > 0 else "loses"
    return f"{verb} {'in' if bound == 'exact' else 'within'} {abs(plies)}"
