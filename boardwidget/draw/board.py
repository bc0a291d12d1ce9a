"""A position as a still picture."""

import math

from .position import Drawing, Position, coordinates, name
from .svg import escape, sheet
from .theme import COLORS, FRAME, LAST, PAPER, SHAPES, SIDE_COLORS, SQUARE, STROKE, WINNING

WIDTH, _MARGIN = 240, 22


def picture(position: Position) -> str:
    return framed(position, position.status, board(position, WIDTH) + legend(position))


def framed(position: Position, title: str, content: str) -> str:
    """A page with coordinates, round `content` whose origin is the board's top left corner."""
    group = f'<g transform="translate({_MARGIN} 10)" text-anchor="middle">'
    page = f"{group}{_coordinates(position.size)}{content}</g>"
    return sheet(WIDTH + 2 * _MARGIN, 19 + _baseline(position), title, page)


def legend(position: Position) -> str:
    """What stands under the board: the hands, and a line of status."""
    hands = "".join(
        f'<g transform="translate({28 + 120 * side} {WIDTH + 29})">'
        f'<g transform="scale(.16)">{pieces(position, side)}</g>'
        f'<text x="11" y="4" text-anchor="start">{count} in hand</text></g>'
        for side, count in enumerate(position.hands)
        if count is not None
    )
    status = position.status
    squeeze = f' textLength="{WIDTH + 32}" lengthAdjust="spacingAndGlyphs"' * (len(status) > 42)
    place = f'x="{WIDTH // 2}" y="{_baseline(position)}"'
    return f'{hands}<text {place} font-size="12"{squeeze}>{escape(status)}</text>'


def board(position: Position, width: float) -> str:
    """The squares and pieces alone, as an SVG group `width` wide, for use in a larger picture."""
    size, blinking = position.size, position.blinking
    parts = [squares(size, tints(position))]
    for side in (0, 1):
        own = sorted(at for at, owner in position.pieces.items() if owner == side)
        if steady := [centre(square, size) for square in own if square != blinking]:
            parts.append(pieces(position, side, *steady))
        if blinking and blinking in own:
            parts.append(f'<g opacity=".35">{pieces(position, side, centre(blinking, size))}</g>')
    parts += [_drawing(drawing, size) for drawing in position.drawings]
    return f'<g transform="scale({width / (100 * size):.4g})">{"".join(parts)}</g>'


def squares(size: int, tints: str) -> str:
    """The empty board, with squares 100 units wide and `tints` under its lines."""
    edge = 100 * size
    rules = "".join(f"M{at} 0V{edge}M0 {at}H{edge}" for at in range(0, edge + 1, 100))
    return (
        f'<path d="M0 0h{edge}v{edge}H0z" fill="{SQUARE}"/>{tints}'
        f'<path d="{rules}" stroke="{FRAME}" stroke-width="{size * 0.7:.2g}"/>'
    )


def tints(position: Position) -> str:
    """The colour under the last move and the winning pieces."""
    last = {position.last: LAST} if position.last else {}
    return "".join(
        f'<path d="M{x - 50} {y - 50}h100v100h-100z" fill="{color}"/>'
        for square, color in (last | dict.fromkeys(position.winning, WINNING)).items()
        for x, y in [centre(square, position.size)]
    )


def centre(square: str, size: int) -> tuple[int, int]:
    file, rank = coordinates(square)
    return 100 * file + 50, 100 * (size - rank) - 50


def pieces(position: Position, side: int, *centres: tuple[int, int]) -> str:
    """A side's piece at each of `centres`, or else at the origin."""
    shape, color = SHAPES[position.shapes[side]], SIDE_COLORS[side]
    path = "".join(f"M{x} {y}{shape.path}" for x, y in centres or [(0, 0)])
    stroke = f'none" stroke="{color}" stroke-width="{STROKE}" stroke-linecap="round'
    return f'<path d="{path}" fill="{stroke if shape.stroked else color}"/>'


def _baseline(position: Position) -> int:
    return WIDTH + (35 if None in position.hands else 55)


def _drawing(drawing: Drawing, size: int) -> str:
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


def _coordinates(size: int) -> str:
    cell = WIDTH / size
    return "".join(
        f'<text x="{(at + 0.5) * cell:.0f}" y="{WIDTH + 14}">{name(at, 0)[0]}</text>'
        f'<text x="-10" y="{WIDTH - (at + 0.5) * cell + 4:.0f}">{at + 1}</text>'
        for at in range(size)
    )
