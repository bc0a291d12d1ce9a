"""How a game's pieces and board look, in every picture and widget."""

import re
from collections.abc import Sequence
from typing import TypedDict

from .theme import PIECE_COLORS, Color, contrast


class Looks(TypedDict):
    shapes: list[str]  # for each side: one of theme.SHAPES, or else a glyph
    colors: list[Color]
    dotted: bool  # the second side's pieces carry a dot, as hue alone would tell them apart
    chequered: bool


def looks(sides: Sequence[str], shapes: Sequence[str], chequered: bool) -> Looks:
    first, second = colors = _colors(sides)
    alike = shapes[0] == shapes[1] and contrast(first["fill"], second["fill"]) < 3
    return Looks(shapes=list(map(_shape, shapes)), colors=colors, dotted=alike, chequered=chequered)


def _colors(sides: Sequence[str]) -> list[Color]:
    """A side that is named for a colour has it. Any other is red or blue, whichever is free."""
    first, second = map(_named, sides)
    first = first or PIECE_COLORS["blue" if second == PIECE_COLORS["red"] else "red"]
    if second is None or second == first:
        second = PIECE_COLORS["red" if first == PIECE_COLORS["blue"] else "blue"]
    return [first, second]


def _named(side: str) -> Color | None:
    words = [word for word in re.findall("[a-z]+", side.lower()) if word in PIECE_COLORS]
    return PIECE_COLORS[words[-1]] if words else None


def _shape(shape: str) -> str:
    # Some systems draw a symbol such as the pawn as an emoji, which ignores the side's colour.
    return shape + "\ufe0e" if len(shape) == 1 and "\u2000" <= shape <= "\uffff" else shape
