"""Options as people pass them, checked."""

import math
import reprlib
from numbers import Integral, Real
from typing import Any


def choice(option: str, value: object, choices: tuple[str, ...]) -> str:
    """The one of `choices` that `value` names, however it was typed."""
    if (word := str(value).strip().lower()) in choices:
        return word
    raise ValueError(
        f"{option} takes {' or '.join(map(repr, choices))}, not {reprlib.repr(value)}."
    )


def whole(option: str, value: Any, least: int = 1, most: int = 10**15) -> int:
    """`value` as an int, if it is a whole number in range. 1e6 is as good as 1_000_000."""
    integral = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not integral or not least <= value <= most:
        span = f"{least} up" if most == 10**15 else f"{least} to {most:,}"
        raise ValueError(f"{option} takes a whole number from {span}, not {reprlib.repr(value)}.")
    return int(value)


def number(option: str, value: Any, most: float = math.inf) -> float:
    """`value` as a float, if it is a finite number from 0 to `most`."""
    real = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if not real or not 0 <= value <= most:
        span = "0 up" if most == math.inf else f"0 to {most:g}"
        raise ValueError(f"{option} takes a number from {span}, not {reprlib.repr(value)}.")
    return float(value)


def whole_or_none(option: str, value: Any) -> int | None:
    return None if value is None else whole(option, value)
