"""What `check` found, as text and as a page."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

from ...ai.search import Node
from ...ai.views.picture import side_by_side
from ...draw.board import picture
from ...draw.svg import Svg
from ...rules import State, drawable


@dataclass(frozen=True)
class Failure:
    """The smallest position on which a search went wrong. A killed search leaves no trees."""

    state: State
    depth: int
    problem: str
    hint: str = ""
    yours: Node | None = None
    right: Node | None = None
    difference: tuple[str, ...] = ()  # the moves that lead to where the trees first differ


@dataclass(frozen=True, repr=False)
class Report:
    """The verdict on a search. It is true if the search passed."""

    name: str
    algorithm: str
    positions: int  # how many it got right
    failure: Failure | None = None
    advice: str = ""

    @property
    def passed(self) -> bool:
        return self.failure is None

    def __bool__(self) -> bool:
        return self.passed

    def _headline(self) -> str:
        if self.passed:
            return f"Passed: {self.name} is a right {self.algorithm} on {self.positions} positions."
        return f"Failed: {self.name} is not yet a right {self.algorithm}."

    def __str__(self) -> str:
        lines = [self._headline(), self.advice]
        if failure := self.failure:
            where = f"The smallest position that fails, at depth {failure.depth}:"
            lines += [failure.problem, failure.hint, where, str(failure.state), repr(failure.state)]
        return "\n".join(filter(None, lines))

    __repr__ = __str__

    def _repr_html_(self) -> str:
        parts = [f"<p><strong>{escape(self._headline())}</strong> {escape(self.advice)}</p>"]
        if failure := self.failure:
            parts += [
                f"<p>{escape(failure.problem)} {escape(failure.hint)}</p>",
                f"<p>The smallest position that fails, at depth {failure.depth}:<br>"
                f"<code>{escape(repr(failure.state))}</code></p>",
                Svg(picture(drawable(failure.state))).img("The position that fails"),
            ]
        if failure and failure.yours and failure.right:
            trees = [("Your search", failure.yours), (f"A right {self.algorithm}", failure.right)]
            side = escape(failure.state.turn.title())
            parts += [
                f"<p>The first difference is marked. Values are for {side}, "
                "and come from a made-up <code>evaluate</code>.</p>",
                Svg(side_by_side(trees, marked=failure.difference)).img(
                    "Your tree, and a right one"
                ),
            ]
        color = "#1b8a4b" if self.passed else "#d6453d"
        return (
            '<div class="tex2jax_ignore mathjax_ignore" '
            f'style="border-inline-start:4px solid {color};padding:4px 12px">{"".join(parts)}</div>'
        )
