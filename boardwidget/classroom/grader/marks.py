"""Part marks, and the weights that make one score of them.

A part earns the share of its cases in which the search showed that it does that part, and half of
that if it got the part wrong anywhere. Nothing is earned for want of a fault.
"""

from __future__ import annotations

import math
import re
import reprlib
from collections.abc import Mapping, Sequence

from .attempt import Attempt

Weights = Mapping[str, float] | str


def part_named(text: str, parts: Mapping[str, float]) -> str:
    """The one of `parts` that `text` names, however it was typed."""
    name = " ".join(re.findall(r"[^\s_-]+", str(text).lower()))
    if name not in parts:
        raise ValueError(f"{reprlib.repr(text)} is not a part. They are: {', '.join(parts)}.")
    return name


def read_weights(weights: Weights, parts: Mapping[str, float]) -> dict[str, float]:
    """A share for each of `parts`, from a mapping or from text such as "depth=1, pruning=2"."""
    if isinstance(weights, str):
        entries = (re.split("[=:]", each, maxsplit=1) for each in re.split("[,;\n]", weights))
        pairs: list[tuple[str, str | float]] = [
            (name.strip(), "".join(rest)) for name, *rest in entries if name.strip() or rest
        ]
    elif isinstance(weights, Mapping):
        pairs = list(weights.items())
    else:
        raise TypeError(f'weights takes a dictionary, such as {{"depth": 2}}, not {weights!r}.')
    given: dict[str, float] = {}
    for name, weight in pairs:
        if (part := part_named(name, parts)) in given:
            raise ValueError(f"weights names {part} twice.")
        try:
            given[part] = float(weight)
        except (TypeError, ValueError):
            given[part] = math.nan
        if not 0 <= given[part] < math.inf:
            raise ValueError(f"The weight of {part} must be a number from 0 up, not {weight!r}.")
    if not (total := sum(given.values())):
        raise ValueError(f"weights must give some part more than 0: {', '.join(parts)}.")
    return {part: given.get(part, 0) / total for part in parts}


def mark(shown: Sequence[Attempt], among: Sequence[Attempt], *, faulty: bool) -> float:
    share = len(set(shown) & set(among)) / max(len(among), 1)
    return share / 2 if faulty else share
