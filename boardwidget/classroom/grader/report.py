"""What `check` found, as text and as a page, and the weights that make one score of its parts."""

from __future__ import annotations

import math
import os
import re
import reprlib
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...draw.board import picture
from ...draw.svg import Svg, escape
from ...draw.text import plural, printable
from ...rules import Game, State, drawable
from ...rules.catalog import entry_of
from ...search.evaluate import Evaluate
from ...search.node import Node
from ...search.views.picture import side_by_side

Weights = Mapping[str, float] | str


def percent(share: float) -> str:
    return f"{_floor(share, 2):.0%}"


def _floor(share: float, places: int) -> float:
    """Rounded down, so that only full marks read as full."""
    scale = math.pow(10, places)
    return math.floor(share * scale + 1e-9) / scale


@dataclass(frozen=True)
class Failure:
    """The smallest position on which a search went wrong. A killed search leaves no trees."""

    state: State
    depth: int | None = None  # for a search that is given one
    problem: str = ""
    hint: str = ""
    yours: Node | None = None
    right: Node | None = None
    difference: tuple[str, ...] = ()  # the moves that lead to where the trees first differ
    evaluate: Evaluate | None = None  # what the search was given
    moves: tuple[str, ...] = ()  # from the game's start to `state`
    playouts: int | None = None  # for a search that is given them
    rules: str = ""  # of a game that the grader made up

    def saying(self, problem: str, hint: str = "") -> Failure:
        return replace(self, problem=problem, hint=hint)

    @property
    def where(self) -> str:
        """The sentence that leads to the position."""
        if self.playouts:
            made_up = f"a made-up game. {self.rules} To start that game:"
            game = made_up if self.rules else "this position:"
            return f"It was given {plural(self.playouts, 'playout')} in {game}"
        depth = f", at depth {self.depth}" if self.depth else ""
        return f"The smallest position that shows it{depth}:"

    @property
    def code(self) -> str:
        """An expression for the position, which runs after `import boardwidget as bw`."""
        if self.rules:
            return "report.failure.state.game.start()"
        game = self.state.game
        entry = entry_of(game)  # a game of the user's own is defined where the code will run
        prefix = entry.constructor.removesuffix(entry.class_name) if entry else ""
        if type(game).position is not Game.position:
            return prefix + State.__repr__(self.state)
        return f"bw.Match.from_moves({prefix}{game!r}, {' '.join(self.moves)!r}).state"


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. It is true if the search passed, and displays what went wrong."""

    name: str
    algorithm: str
    positions: int  # how many it got right
    failure: Failure | None = None
    advice: str = ""
    parts: Mapping[str, float] = field(default_factory=dict, hash=False)  # each from 0 to 1
    weights: Mapping[str, float] = field(default_factory=dict, hash=False)  # they sum to 1

    def __post_init__(self) -> None:
        parts = self.parts or dict.fromkeys(self.weights, float(self.passed))
        object.__setattr__(self, "parts", {name: _floor(each, 2) for name, each in parts.items()})

    @property
    def passed(self) -> bool:
        return self.failure is None

    @property
    def score(self) -> float:
        """The weighted mean of the parts, from 0 to 1."""
        return _floor(sum(self.weights[name] * share for name, share in self.parts.items()), 3)

    def require(self, *parts: str) -> None:
        """Raise AssertionError, with this report, unless the search has full marks.

        Args:
            parts: The parts that must have full marks, such as "depth". By default, all.
        """
        named = [part_named(part, self.parts) for part in parts]
        if any(self.parts[part] < 1 for part in named) if named else not self.passed:
            raise AssertionError(self)

    def __bool__(self) -> bool:
        return self.passed

    def _headline(self) -> str:
        if self.passed:
            return f"Passed: {self.name} is a right {self.algorithm} on {self.positions} positions."
        return f"Failed: {self.name} is not yet a right {self.algorithm}."

    def _marks(self) -> str:
        parts = ", ".join(f"{name} {percent(share)}" for name, share in self.parts.items())
        return f"Score {percent(self.score)}: {parts}."

    def __str__(self) -> str:
        lines = [self._headline(), self.advice]
        if failure := self.failure:
            board = "" if failure.rules else str(failure.state)  # a made-up game's is empty
            lines += [failure.problem, failure.hint, failure.where, board, failure.code]
            lines.append(self._marks())
        return printable("\n".join(filter(None, lines)))

    __repr__ = __str__

    def _repr_html_(self) -> str:
        # nbgrader gives full marks to a test cell that only shows a value, and none after stderr.
        if os.environ.get("NBGRADER_EXECUTION") and not self.passed:
            print(self._headline(), file=sys.stderr)
        return self.html()

    def html(self) -> str:
        parts = [f"<p><strong>{escape(self._headline())}</strong> {escape(self.advice)}</p>"]
        if failure := self.failure:
            parts += [
                f"<p>{escape(failure.problem)} {escape(failure.hint)}</p>",
                f"<p>{escape(self._marks())}</p>",
                f"<p>{escape(failure.where)}<br><code>{escape(failure.code)}</code></p>",
            ]
            if not failure.rules:
                parts.append(Svg(picture(drawable(failure.state))).img("The position that fails"))
            parts += self._trees(failure)
        color = "#1b8a4b" if self.passed else "#d6453d"
        return (
            '<div class="tex2jax_ignore mathjax_ignore" '
            f'style="border-inline-start:4px solid {color};padding:4px 12px">{"".join(parts)}</div>'
        )

    def _trees(self, failure: Failure) -> list[str]:
        titled = ("Your search", failure.yours), (f"A right {self.algorithm}", failure.right)
        if not (trees := [(title, tree) for title, tree in titled if tree]):
            return []
        side = escape(failure.state.turn.title())
        if failure.playouts:
            caption = f"A card shows how many games went that way, and their mean for {side}."
        else:
            caption = "The difference is marked. " if failure.difference else ""
            caption += f"Values are for {side}, and come from a made-up <code>evaluate</code>."
        drawn = Svg(side_by_side(trees, marked=failure.difference))
        return [f"<p>{caption}</p>", drawn.img("The trees")]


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
