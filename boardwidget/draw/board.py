"""A position as a still picture. Within a board, a square is 100 units wide."""

import math
from collections.abc import Sequence

from .position import Drawing, Position, coordinates, name
from .svg import escape, sheet
from .theme import COLORS, DARK_SQUARE, FRAME, INK, LAST, PAPER, SHAPES, SQUARE, STROKE, WINNING

WIDTH, _MARGIN = 240, 22  # WIDTH is the longer side of the board


def picture(position: Position) -> str:
    return framed(position, position.status, _surface(position), legend(position))


def framed(position: Position, title: str, surface: str, below: str) -> str:
    """A page with `surface`, which is in the board's units, its coordinates, and a legend."""
    files, ranks = position.size
    cell = WIDTH / max(files, ranks)
    left = (WIDTH - cell * files) / 2
    labels = [
        (left + (at + 0.5) * cell, _height(position) + 14, name(at, 0)[0]) for at in range(files)
    ]
    labels += [
        (left - 10, round((ranks - at - 0.5) * cell) + 4, f"{at + 1}") for at in range(ranks)
    ]
    page = (
        f'<g transform="translate({_MARGIN} 10)" text-anchor="middle">'
        + "".join(f'<text x="{x:.0f}" y="{y}">{label}</text>' for x, y, label in labels)
        + f"{_scaled(surface, cell, left, 0)}{below}</g>"
    )
    return sheet(WIDTH + 2 * _MARGIN, 19 + _baseline(position), title, page)


def legend(position: Position) -> str:
    """What stands under the board: the hands, and a line of status."""
    hands = "".join(
        f'<g transform="translate({28 + 120 * side} {_height(position) + 29})">'
        f'<g transform="scale(.16)">{pieces(position, side)}</g>'
        f'<text x="11" y="4" text-anchor="start">{count} in hand</text></g>'
        for side, count in enumerate(position.hands)
        if count is not None
    )
    attributes = f'x="{WIDTH // 2}" y="{_baseline(position)}" font-size="12"'
    if len(position.status) > 42:
        attributes += f' textLength="{WIDTH + 32}" lengthAdjust="spacingAndGlyphs"'
    return f"{hands}<text {attributes}>{escape(position.status)}</text>"


def board(position: Position, width: float, x: float = 0, y: float = 0) -> str:
    """The squares and pieces alone, centred in a square `width` wide whose corner is at x, y."""
    cell = width / max(position.size)
    left, top = ((width - cell * count) / 2 for count in position.size)
    return _scaled(_surface(position), cell, x + left, y + top)


def squares(position: Position, tints: str) -> str:
    """The empty board, with `tints` under its lines."""
    files, ranks = position.size
    wide, tall = 100 * files, 100 * ranks
    rules = "".join(f"M{at} 0V{tall}" for at in range(100, wide, 100))
    rules += "".join(f"M0 {at}H{wide}" for at in range(100, tall, 100))
    dark = [name(file, rank) for file in range(files) for rank in range(file % 2, ranks, 2)]
    chequers = _filled(position, dark, DARK_SQUARE) if position.looks["chequered"] else ""
    return (
        f'<path d="M0 0h{wide}v{tall}H0z" fill="{SQUARE}"/>{chequers}{tints}'
        f'<path d="{rules}" stroke="{FRAME}" stroke-width="{max(files, ranks) * 0.7:.2g}"/>'
    )


def tints(position: Position) -> str:
    """The colour under the last move and the winning pieces."""
    return _filled(position, position.last, LAST) + _filled(position, position.winning, WINNING)


def centre(square: str, size: tuple[int, int]) -> tuple[int, int]:
    file, rank = coordinates(square)
    return 100 * file + 50, 100 * (size[1] - rank) - 50


def pieces(position: Position, side: int, *centres: tuple[int, int]) -> str:
    """A side's piece at each of `centres`, or else at the origin."""
    looks, centres = position.looks, centres or ((0, 0),)
    shape, color = looks["shapes"][side], looks["colors"][side]
    fill, edge = color["fill"], color["edge"]

    def path(outline: str, paint: str) -> str:
        return f'<path d="{"".join(f"M{x} {y}{outline}" for x, y in centres)}" {paint}/>'

    def stroke(paint: str, width: int) -> str:
        line = f'stroke="{paint}" stroke-width="{width}" stroke-linecap="round"'
        return "" if paint == "none" else line

    if shape not in SHAPES:
        font = 'font-size="72" text-anchor="middle" paint-order="stroke"'
        glyphs = "".join(f'<text x="{x}" y="{y + 26}">{escape(shape)}</text>' for x, y in centres)
        drawn = f'<g {font} fill="{fill}" {stroke(edge, 6)}>{glyphs}</g>'
    elif SHAPES[shape].stroked:
        strokes = filter(None, (stroke(edge, STROKE + 6), stroke(fill, STROKE)))
        drawn = "".join(path(SHAPES[shape].path, f'fill="none" {each}') for each in strokes)
    else:
        drawn = path(SHAPES[shape].path, f'fill="{fill}" {stroke(edge, 3)}'.strip())
    if side and looks["dotted"]:
        drawn += path("m0-7a7 7 0 1 0 .1 0z", f'fill="{PAPER}" {stroke(INK, 3)}')
    return drawn


def _surface(position: Position) -> str:
    size, blinking = position.size, position.blinking
    parts = [squares(position, tints(position))]
    for side in (0, 1):
        own = sorted(at for at, owner in position.pieces.items() if owner == side)
        if steady := [centre(square, size) for square in own if square != blinking]:
            parts.append(pieces(position, side, *steady))
        if blinking and blinking in own:
            parts.append(f'<g opacity=".35">{pieces(position, side, centre(blinking, size))}</g>')
    return "".join(parts + [_drawing(drawing, size) for drawing in position.drawings])


def _scaled(surface: str, cell: float, left: float, top: float) -> str:
    shift = f"translate({left:.4g} {top:.4g}) " if abs(left) + abs(top) > 0.1 else ""
    return f'<g transform="{shift}scale({cell / 100:.4g})">{surface}</g>'


def _filled(position: Position, squares: Sequence[str], color: str) -> str:
    centres = (centre(square, position.size) for square in squares)
    path = "".join(f"M{x - 50} {y - 50}h100v100h-100z" for x, y in centres)
    return path and f'<path d="{path}" fill="{color}"/>'


def _height(position: Position) -> int:
    return round(WIDTH * position.size[1] / max(position.size))


def _baseline(position: Position) -> int:
    return _height(position) + (35 if None in position.hands else 55)


def _drawing(drawing: Drawing, size: tuple[int, int]) -> str:
    color = COLORS[drawing.color]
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
