"""A student's answer to a question, read from what they typed."""

from __future__ import annotations

import math
import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...search.score import Bound, plain_number
from .question import Question

_NUMBER = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?"
_VALUE = re.compile(rf"(?:(≤|<=|≥|>=|=) ?)?({_NUMBER})(?: ?/ ?([1-9]\d*))?")
_BOUNDS: dict[str, Bound] = {"≤": "upper", "<=": "upper", "≥": "lower", ">=": "lower"}
_LONGEST_VALUE = 30


class Value(NamedTuple):
    number: float
    bound: Bound = "exact"

    @classmethod
    def read(cls, typed: object, name: str) -> Value:
        """A number, or text such as "-2", "2,5", "7/3" or "≤ 4"."""
        text = re.sub(
            r"[−–] ?|- ", "-", " ".join(unicodedata.normalize("NFKC", str(typed)).split())
        )
        if hasattr(typed, "__float__") and not isinstance(typed, bool | str):
            with suppress(OverflowError, TypeError):
                text = repr(float(typed))
        if len(text) <= _LONGEST_VALUE and (
            found := _VALUE.fullmatch(text.replace("\N{FRACTION SLASH}", "/"))
        ):
            number = float(found[2].replace(",", ".")) / int(found[3] or 1)
            if math.isfinite(number):
                return cls(number + 0.0, _BOUNDS.get(found[1], "exact"))
        raise ValueError(
            f"{name} takes a number, such as 4, -2.5 or 7/3, not {reprlib.repr(typed)}."
        )

    def __str__(self) -> str:
        return {"exact": "", "upper": "≤", "lower": "≥"}[self.bound] + plain_number(self.number)


@dataclass(frozen=True)
class Attempt:
    """`whole` says whether every node's value was asked for, or only the root's."""

    values: Mapping[str, Value]
    pruned: frozenset[int]
    whole: bool

    @classmethod
    def read(cls, question: Question, value: Any, pruned: Any, values: Any) -> Attempt:
        """From the arguments of `mark`."""
        if not (values is None or hasattr(values, "items")):
            raise TypeError(f"values takes a dict, such as {{'B': 3}}, not {reprlib.repr(values)}.")
        found: dict[str, Value] = {}
        given = [("A", value), *(() if values is None else values.items())]
        for key, typed in given:
            place = question.places.get(name := str(key).strip().upper())
            if not (place and place.children):
                raise ValueError(f"The tree has no node with the letter {reprlib.repr(key)}.")
            if _is_blank(typed):
                continue
            if found.setdefault(name, new := Value.read(typed, name)) != new:
                raise ValueError(f"{name} is given two values: {found[name]} and {new}.")
        return cls(found, _leaves(question, pruned), whole=values is not None)


def _is_blank(typed: object) -> bool:
    """An empty cell of a spreadsheet arrives as NaN."""
    return (
        typed is None or (isinstance(typed, float) and math.isnan(typed)) or not f"{typed}".strip()
    )


def _leaves(question: Question, pruned: Any) -> frozenset[int]:
    """From numbers, ranges such as "4-6", and the letters of nodes that are cut off whole."""
    if _is_blank(pruned):
        return frozenset()
    parts = pruned if isinstance(pruned, Iterable) and not isinstance(pruned, str) else [pruned]
    text = unicodedata.normalize("NFKC", " ".join(map(str, parts))).upper()
    text = re.sub(
        r"\s*(?:[-–−]|\bTO\b)\s*(?=\d)", "-", re.sub(r"LEAF|LEAVES|\bAND\b|NONE", " ", text)
    )
    found: set[int] = set()
    last = len(question.root.leaves)
    for word in re.findall(r"[^\s,;()\[\]{}]+", text.removesuffix(".")):
        span = re.fullmatch(r"(\d{1,9})(?:\.0|-(\d{1,9}))?", word)
        if word in question.places:
            found |= question.places[word].leaves
        elif span and 1 <= int(span[1]) <= int(span[2] or span[1]) <= last:
            found.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        else:
            raise ValueError(
                f"pruned takes leaves by number, from 1 at the left to {last}, or nodes by letter, "
                f"not {reprlib.repr(word)}."
            )
    return frozenset(found)
