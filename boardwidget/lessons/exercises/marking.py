"""Part marks for an attempt, and the first step at which it leaves the search."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...draw.text import printable
from ...search.score import plain_number
from .attempt import Attempt, Value
from .question import Place, Question

_ROUNDING = 0.005 + 1e-9  # an expectation may be given to two decimal places


class Slip(NamedTuple):
    """A wrong step: a node's "value", the "cut" of the branch to it, or a value left "blank"."""

    node: str
    kind: Literal["value", "cut", "blank"]
    why: str


@dataclass(frozen=True, repr=False)
class Marks:
    """What `mark` found. It is true if all of the answer is right.

    Attributes:
        parts: From 0 to 1 for the root's "value", the other "nodes" and the "pruning".
        slip: The first step that is wrong, with its `node` and `why`, or None.
    """

    parts: Mapping[str, float]
    slip: Slip | None

    @property
    def passed(self) -> bool:
        return all(share == 1 for share in self.parts.values())

    @property
    def score(self) -> float:
        """The mean of the parts, from 0 to 1."""
        return sum(self.parts.values()) / len(self.parts)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if not self.slip:
            return printable("✓ Full marks.")
        parts = ", ".join(f"{name} {_percent(share)}" for name, share in self.parts.items())
        return printable(f"✗ {_percent(self.score)} ({parts}). {self.slip.why}")


def _percent(share: float) -> str:
    return f"{math.floor(100 * share + 1e-9)}%"


def mark(question: Question, attempt: Attempt) -> Marks:
    def right(place: Place) -> bool:
        return _is_right(question, place, attempt.values.get(place.name))

    root, *others = question.places.values()
    parts = {"value": float(right(root))}
    # A value for a node that is never searched counts as a wrong one.
    nodes = [it for it in others if it.children and (it.node or it.name in attempt.values)]
    if attempt.whole and nodes:
        parts["nodes"] = sum(map(right, nodes)) / len(nodes)
    if question.prunes or attempt.pruned:
        # The share of either's leaves that both have, so cutting nothing or all gains little.
        pruned = {leaf for place in others if not place.node for leaf in place.leaves}
        either = pruned | attempt.pruned
        parts["pruning"] = len(pruned & attempt.pruned) / len(either) if either else 1.0
    return Marks(parts, next(_slips(question, attempt, root), None))


def _is_right(question: Question, place: Place, given: Value | None) -> bool:
    if not (place.node and given):
        return False
    soft, node = place.values[0], place.node
    # A bound is right where the search itself has only that bound.
    if not {"exact": True, "upper": soft <= node.alpha, "lower": soft >= node.beta}[given.bound]:
        return False
    rounded = question.has_chance and not math.isclose(soft, round(soft, 2))
    return any(
        math.isclose(given.number, each, rel_tol=1e-12, abs_tol=_ROUNDING if rounded else 0)
        for each in place.values
    )


def _slips(question: Question, attempt: Attempt, place: Place) -> Iterator[Slip]:
    """What is wrong at or below a searched node, in the order of the search."""
    for index, child in enumerate(place.children):
        skipped = child.leaves <= attempt.pruned
        written = [each for each in child.walk() if each.name in attempt.values]
        if child.node and skipped:
            yield Slip(child.name, "cut", _why_searched(question, place, index))
        elif child.node:
            yield from _slips(question, attempt, child) if child.children else ()
        elif skipped and written:
            why = f"{written[0].name} is never searched, so it has no value."
            yield Slip(written[0].name, "value", why)
        elif not skipped:
            # Until the student has passed this branch, naming it would give the cut away.
            passed = written or place.name in attempt.values or not attempt.whole
            why = _why_cut(question, place, child)
            yield Slip(child.name, "cut", why) if passed else _first_blank(question, attempt)
    given = attempt.values.get(place.name)
    if not given and (attempt.whole or place is question.root):
        yield _first_blank(question, attempt)
    elif given and not _is_right(question, place, given):
        yield Slip(place.name, "value", _why_not(question, attempt, place, given))


def _first_blank(question: Question, attempt: Attempt) -> Slip:
    """The next value to fill in, going by the student's cuts alone."""

    def blanks(place: Place) -> Iterator[str]:
        if place.children and not place.leaves <= attempt.pruned:
            for child in place.children if attempt.whole else ():
                yield from blanks(child)
            if place.name not in attempt.values:
                yield place.name

    name = next(blanks(question.root), "A")
    cut = " Give it one, or cut its branch." if question.prunes and name != "A" else ""
    return Slip(name, "blank", f"{name} has no value yet.{cut}")


def _why_searched(question: Question, parent: Place, index: int) -> str:
    child = parent.children[index]
    assert parent.node and child.node
    opening = f"The branch to {child.name} should not be cut."
    if not question.prunes:
        return f"{opening} {question.algorithm.title()} looks at every leaf."
    if question.search.role(parent.node.state) == "chance":
        return f"{opening} Any outcome of {parent.name} could move its expectation."
    if not index:
        return f"{opening} A search that comes to {parent.name} always tries its first branch."
    alpha, beta = child.node.alpha, child.node.beta
    window = _window(parent, parent.children[index - 1], alpha, beta)
    equal = (
        " They are equal, and this exercise does not prune on equality." if alpha == beta else ""
    )
    return f"{opening} {window}{equal} A cut needs {question.cut_rule}."


def _why_cut(question: Question, parent: Place, child: Place) -> str:
    assert parent.node
    window = question.search.window(parent.node)
    assert window
    last = parent.children[len(parent.node.children) - 1]
    return (
        f"The branch to {child.name} should be cut. {_window(parent, last, *window)} "
        f"So {question.cut_rule}. {question.search.why_pruned(parent.node)[1]}"
    )


def _window(parent: Place, after: Place, alpha: float, beta: float) -> str:
    window = f"α = {plain_number(alpha)} and β = {plain_number(beta)}"
    return f"At {parent.name}, after {after.name}, {window}."


def _why_not(question: Question, attempt: Attempt, place: Place, given: Value) -> str:
    node = place.node
    assert node
    opening, role = f"{place.name} is not {given}.", question.search.role(node.state)
    if given.bound != "exact" and _is_right(question, place, Value(given.number)):
        side = "most" if given.bound == "upper" else "least"
        return f"{opening} The number is right, but the search does not leave it as 'at {side}'."
    if role == "chance":
        return f"{opening} It is {question.search.averaging(node)}."
    searched = [child for child in place.children if child.node]
    # The student's own values below are right by now, and may be those of a fail-hard search.
    own = [attempt.values.get(each.name, Value(each.values[0])).number for each in searched]
    pick = "MAX takes the highest" if role == "max" else "MIN takes the lowest"
    which = "that were searched" if node.pruned else "below it"
    return f"{opening} {pick} of the values {which}: {', '.join(map(plain_number, own))}."
