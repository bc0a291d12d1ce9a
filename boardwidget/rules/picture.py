"""A position as a still picture and as text. Equal input gives equal output, to the byte."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from . import grid

if TYPE_CHECKING:
    from .game import State

SIDE_COLORS = ("#d6453d", "#2a6fdb")
DRAWING_COLORS = {"green": "#1b8a4b", "red": "#d6453d", "blue": "#2a6fdb", "yellow": "#c98a00"}
PAPER, INK = "#fbf8f1", "#3d3629"

WIDTH, _MARGIN = 240, 22
# Drawn in a square of 100 units around the origin.
_SHAPES = {
    "cross": '<path d="M-24-24 24 24M24-24-24 24" stroke="{0}" stroke-width="13" '
    'stroke-linecap="round"/>',
    "ring": '<circle r="26" fill="none" stroke="{0}" stroke-width="12"/>',
    "disc": '<circle r="35" fill="{0}"/>',
    "diamond": '<rect x="-30" y="-30" width="60" height="60" rx="11" transform="rotate(45)" '
    'fill="{0}"/>',
}


@dataclass(frozen=True, slots=True)
class Drawing:
    """A ring round `square`, with an optional `label`, or an arrow from it `to` another."""

    square: str
    to: str | None = None
    color: str = "green"
    label: str = ""


def caption(state: State) -> str:
    """Whose turn it is, or how the game ended."""
    return state.game.verdict(state.outcome) if state.outcome else f"{state.turn.title()} to move."


def diagram(state: State, status: str | None = None) -> str:
    """The position as text. A blinking mark is in lower case."""
    game = state.game
    initials = [side[0].upper() for side in game.sides]
    letters = dict(zip(game.sides, initials if len(set(initials)) == 2 else "XO", strict=True))

    def letter(square: str) -> str:
        found = letters.get(state.at(square) or "", ".")
        return found.lower() if square == state.blinking else found

    span, width = range(game.size), len(str(game.size))
    rows = [
        f"{rank + 1:>{width}} " + " ".join(letter(grid.name(file, rank)) for file in span)
        for rank in reversed(span)
    ]
    files = " " * width + "".join(f" {grid.name(file, 0)[0]}" for file in span)
    notes = [status or caption(state)]
    if state.blinking:
        notes.append(f"{state.blinking} is blinking.")
    if state.in_hand(state.turn) is not None:
        hands = ", ".join(f"{side.title()} {state.in_hand(side)}" for side in game.sides)
        notes.append(f"In hand: {hands}.")
    return "\n".join([*rows, files, " ".join(notes)])


def picture(
    state: State,
    last: str | None = None,
    drawings: Iterable[Drawing] = (),
    status: str | None = None,
) -> str:
    """The position as SVG. It paints its own background, so it reads on any page."""
    status = status or caption(state)
    return sheet(state, status, board(state, WIDTH, last, drawings) + legend(state, status))


def sheet(state: State, title: str, content: str) -> str:
    """A page with coordinates, round `content` whose origin is the board's top left corner."""
    width, height = WIDTH + 2 * _MARGIN, 19 + _baseline(state)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="11" '
        f'text-anchor="middle" fill="{INK}"><title>{escape(title)}</title>'
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>'
        f'<g transform="translate({_MARGIN} 10)">{_coordinates(state.game.size)}{content}</g></svg>'
    )


def legend(state: State, status: str) -> str:
    """What stands under the board: the hands, and a line of status."""
    hands = "".join(
        f'<g transform="translate({28 + 120 * index} {WIDTH + 29})">'
        f'<g transform="scale(.16)">{piece(state, side)}</g>'
        f'<text x="11" y="4" text-anchor="start">{count} in hand</text></g>'
        for index, side in enumerate(state.game.sides)
        if (count := state.in_hand(side)) is not None
    )
    squeeze = f' textLength="{WIDTH + 32}" lengthAdjust="spacingAndGlyphs"' * (len(status) > 42)
    place = f'x="{WIDTH // 2}" y="{_baseline(state)}"'
    return f'{hands}<text {place} font-size="12"{squeeze}>{escape(status)}</text>'


def board(
    state: State, width: float, last: str | None = None, drawings: Iterable[Drawing] = ()
) -> str:
    """The squares and pieces alone, as an SVG group `width` wide, for use in a larger picture."""
    size = state.game.size
    parts = [squares(size, tints(state, last))]
    for side in state.game.sides:
        for square in sorted(state.pieces(side)):
            x, y = centre(square, size)
            faded = ' opacity=".35"' * (square == state.blinking)
            parts.append(f'<g transform="translate({x} {y})"{faded}>{piece(state, side)}</g>')
    parts += [_drawing(drawing, size) for drawing in drawings]
    return f'<g transform="scale({width / (100 * size):.4g})">{"".join(parts)}</g>'


def squares(size: int, tints: str) -> str:
    """The empty board, with squares 100 units wide and `tints` under its lines."""
    edge = 100 * size
    rules = "".join(f"M{at} 0V{edge}M0 {at}H{edge}" for at in range(0, edge + 1, 100))
    return (
        f'<rect width="{edge}" height="{edge}" fill="#efe6d2"/>{tints}'
        f'<path d="{rules}" stroke="#c4b593" stroke-width="{size / 2:g}"/>'
    )


def tints(state: State, last: str | None) -> str:
    """The colour under the last move and the winning pieces."""
    winning = state.outcome.squares if state.outcome else ()
    colors = ({last: "#f6e3a1"} if last else {}) | dict.fromkeys(winning, "#b9e2b0")
    return "".join(
        f'<rect x="{x - 50}" y="{y - 50}" width="100" height="100" fill="{color}"/>'
        for square, color in colors.items()
        for x, y in [centre(square, state.game.size)]
    )


def centre(square: str, size: int) -> tuple[int, int]:
    file, rank = grid.coordinates(square)
    return 100 * file + 50, 100 * (size - rank) - 50


def piece(state: State, side: str) -> str:
    index = state.game.sides.index(side)
    return _SHAPES[state.game.shapes[index]].format(SIDE_COLORS[index])


def _baseline(state: State) -> int:
    return WIDTH + (35 if state.in_hand(state.turn) is None else 55)


def _drawing(drawing: Drawing, size: int) -> str:
    color = DRAWING_COLORS[drawing.color]
    x, y = centre(drawing.square, size)
    if drawing.to is None:
        return (
            f'<circle cx="{x}" cy="{y}" r="44" fill="none" stroke="{color}" stroke-width="6"/>'
            f'<text x="{x}" y="{y + 12}" font-size="34" font-weight="bold" text-anchor="middle" '
            f'stroke="{PAPER}" stroke-width="6" paint-order="stroke">{escape(drawing.label)}</text>'
        )
    to_x, to_y = centre(drawing.to, size)
    length = round(math.hypot(to_x - x, to_y - y))
    angle = round(math.degrees(math.atan2(to_y - y, to_x - x)))
    return (
        f'<path d="M12-6H{length - 36}V-18L{length - 6} 0 {length - 36} 18V6H12Z" fill="{color}" '
        f'opacity=".85" transform="translate({x} {y}) rotate({angle})"/>'
    )


def _coordinates(size: int) -> str:
    cell = WIDTH / size
    return "".join(
        f'<text x="{(at + 0.5) * cell:.0f}" y="{WIDTH + 14}">{grid.name(at, 0)[0]}</text>'
        f'<text x="-10" y="{WIDTH - (at + 0.5) * cell + 4:.0f}">{at + 1}</text>'
        for at in range(size)
    )
