"""A review as a still picture: one position, beside the graph of the chances."""

import textwrap
from collections.abc import Sequence

from .board import board
from .position import Position
from .svg import escape, paragraph, sheet
from .theme import COLORS, INK

GRAPH_WIDTH, GRAPH_HEIGHT = 372, 110
_WIDTH, _BOARD, _LEFT = 640, 220, 252


def review(position: Position, title: str, text: str, graph: str) -> str:
    words = paragraph(textwrap.wrap(text, 58, max_lines=5), 154, 16)
    content = (
        f"{board(position, _BOARD, 16, 16)}"
        f'<g transform="translate({_LEFT} 16)" font-size="12">{graph}'
        f'<text y="134" font-size="13" font-weight="bold">{escape(title)}</text>{words}</g>'
    )
    return sheet(_WIDTH, 252, title, content)


def graph(
    position: Position, chances: Sequence[float | None], grades: Sequence[str], shown: int
) -> str:
    """The first side's chance in each position, with a dot for each poor move."""
    width, height, middle = GRAPH_WIDTH, GRAPH_HEIGHT, GRAPH_HEIGHT // 2
    points = [
        (round(4 + (width - 8) * ply / len(grades)), round(4 + (height - 8) * (1 - (chance or 0))))
        for ply, chance in enumerate(chances)
    ]
    curve = " ".join(f"{x},{y}" for x, y in points)
    # Each half shows only its own part of the area between the curve and the middle.
    halves = "".join(
        f'<svg y="{top}" width="{width}" height="{middle}" viewBox="0 {top} {width} {middle}">'
        f'<polygon points="4,{middle} {curve} {width - 4},{middle}" fill="{color["fill"]}66"/>'
        "</svg>"
        for top, color in zip((0, middle), position.looks["colors"], strict=True)
    )
    dots = "".join(
        f'<circle cx="{x}" cy="{y}" r="4" fill="{COLORS[grade]}" stroke="#fff"/>'
        for grade, (x, y) in zip(grades, points[1:], strict=True)
        if grade != "good"
    )
    first, second = (escape(side.title()) for side in position.sides)
    return (
        f'{halves}<polyline points="{curve}" fill="none" stroke="{INK}" stroke-width="1.5"/>'
        f'<path d="M0 {middle}H{width}M{points[shown][0]} 0V{height}" stroke="{INK}" '
        f'stroke-dasharray="3 3" opacity=".5"/>{dots}<text x="5" y="14">▲ {first} ahead</text>'
        f'<text x="5" y="{height - 6}">▼ {second} ahead</text>'
    )
