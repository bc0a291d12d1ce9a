"""A review as a still picture: one position, beside the graph of the chances."""

import textwrap
from collections.abc import Sequence

from .board import board
from .position import Position
from .svg import escape, sheet
from .theme import COLORS, INK, SIDE_COLORS

_WIDTH, _BOARD, _LEFT, _GRAPH, _TALL = 640, 220, 252, 372, 110


def review(position: Position, title: str, text: str, graph: str) -> str:
    words = "".join(
        f'<text y="{154 + 16 * row}">{escape(line)}</text>'
        for row, line in enumerate(textwrap.wrap(text, 58, max_lines=5))
    )
    content = (
        f'<g transform="translate(16 16)">{board(position, _BOARD)}</g>'
        f'<g transform="translate({_LEFT} 16)" font-size="12">{graph}'
        f'<text y="134" font-size="13" font-weight="bold">{escape(title)}</text>{words}</g>'
    )
    return sheet(_WIDTH, 252, title, content)


def graph(
    sides: Sequence[str], chances: Sequence[float | None], grades: Sequence[str], shown: int
) -> str:
    """The first side's chance in each position, with a dot for each poor move."""
    points = [
        (round(_GRAPH * ply / len(grades)), round(_TALL * (1 - (chance or 0))))
        for ply, chance in enumerate(chances)
    ]
    curve = " ".join(f"{x},{y}" for x, y in points)
    dots = "".join(
        f'<circle cx="{x}" cy="{y}" r="4" fill="{COLORS[grade]}" stroke="#fff"/>'
        for grade, (x, y) in zip(grades, points[1:], strict=True)
        if grade != "good"
    )
    first, second = (escape(side.title()) for side in sides)
    return (
        f'<polygon points="0,{_TALL} {curve} {_GRAPH},{_TALL}" fill="{SIDE_COLORS[0]}55"/>'
        f'<polygon points="0,0 {curve} {_GRAPH},0" fill="{SIDE_COLORS[1]}55"/>'
        f'<polyline points="{curve}" fill="none" stroke="{INK}" stroke-width="1.5"/>'
        f'<path d="M0 {_TALL // 2}H{_GRAPH}M{points[shown][0]} 0V{_TALL}" stroke="{INK}" '
        f'stroke-dasharray="3 3" opacity=".5"/>{dots}'
        f'<text x="5" y="14">{second}</text><text x="5" y="{_TALL - 6}">{first}</text>'
    )
