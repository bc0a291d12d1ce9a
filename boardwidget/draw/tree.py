"""A tree of positions as a still picture."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .board import board
from .position import Position
from .svg import escape, paragraph, sheet
from .theme import COLORS, LINE, MUTED

_WIDE, _TALL, _NOTE, _GAP, _PITCH, _THUMB, _MARGIN = 68, 84, 104, 6, 112, 48, 14
_BEST, _EDGE = COLORS["good"], f'stroke="{LINE}"'
_ROUND = 'stroke-width="14" stroke-linecap="round"'


@dataclass(slots=True)
class Box:
    """A card or a note. `offset` is from its parent's centre to its own."""

    svg: str
    width: int
    edge: str = _EDGE
    children: list[Box] = field(default_factory=list)
    offset: float = 0

    def arrange(self) -> list[tuple[float, float]]:
        """Pack the children as close as their outlines allow, and return this one's outline."""
        outline: list[tuple[float, float]] = []
        for child in self.children:
            own = child.arrange()
            gaps = (taken[1] + _GAP - new[0] for taken, new in zip(outline, own, strict=False))
            child.offset = max(gaps, default=0)
            for row, (left, right) in enumerate(own):
                left = outline[row][0] if row < len(outline) else left + child.offset
                outline[row : row + 1] = [(left, right + child.offset)]
        middle = self.children[-1].offset / 2 if self.children else 0
        for child in self.children:
            child.offset -= middle
        below = [(left - middle, right - middle) for left, right in outline]
        return [(-self.width / 2, self.width / 2), *below]

    def straighten(self, x: float) -> None:
        """Centre rows that have one parent under the root, so that a line does not drift aside."""
        reach = self.children[-1].offset if self.children else 0
        for child in self.children:
            child.offset -= max(-reach, min(reach, x))
        if len(parents := [child for child in self.children if child.children]) == 1:
            parents[0].straighten(x + parents[0].offset)

    def extent(self) -> tuple[float, float]:
        edges = [child.offset + edge for child in self.children for edge in child.extent()]
        return min([-self.width / 2, *edges]), max([self.width / 2, *edges])

    def draw(self) -> str:
        """This box and those below it, round its own centre line."""
        bend = (_TALL + _PITCH) // 2
        return self.svg + "".join(
            f'<path d="M0 {_TALL}C0 {bend} {child.offset:g} {bend} {child.offset:g} {_PITCH}" '
            f'fill="none" {child.edge}/>'
            f'<g transform="translate({child.offset:g} {_PITCH})">{child.draw()}</g>'
            for child in self.children
        )


def card(
    position: Position | None,
    name: str,
    value: str,
    *,
    dot: str,
    pill: str,
    bound: bool,
    best: bool,
    ringed: bool,
    figures: str = "",
) -> Box:
    """A position and its value. `dot` is the mover's colour, and `pill` that of a proven value.

    `figures` is a line of small print, for which the board shrinks.
    """
    half = _WIDE // 2
    border = f'"{_BEST}" stroke-width="2"' if best else f'"{LINE}"'
    dashed = ' stroke-dasharray="4 2"' if bound else ""
    style = f' font-style="italic" fill="{MUTED}"' if bound else ""
    if pill:
        style = ' font-size="10" fill="#fff"'
        pill = f'<path d="M{10 - half} 73H{half - 10}" stroke="{pill}" {_ROUND}/>'
    if len(value) > 11:
        style += f' textLength="{_WIDE - 12}" lengthAdjust="spacingAndGlyphs"'
    dot = f'<circle cy="{_TALL + 1}" r="4" fill="{dot}"/>' if dot else ""
    thumb = _THUMB - 12 if figures else _THUMB
    figures = figures and f'<text y="64" font-size="10" fill="{MUTED}">{escape(figures)}</text>'
    svg = (
        f'<rect x="{-half}" width="{_WIDE}" height="{_TALL}" rx="7" fill="#fff" '
        f'stroke={border}{dashed}/><text y="13" font-weight="bold">{escape(name)}</text>'
        f"{board(position, thumb, -thumb // 2, 17) if position else ''}{figures}"
        f'{pill}<text y="77"{style}>{escape(value)}</text>{dot}{_ring(_WIDE) if ringed else ""}'
    )
    return Box(svg, _WIDE, f'stroke="{_BEST}" stroke-width="2.5"' if best else _EDGE)


def note(title: str, text: str, *, pruned: bool = False, ringed: bool = False) -> Box:
    """A note on the moves that a row does not show."""
    width = _NOTE if pruned else _WIDE
    wrapped = textwrap.wrap(text, 17, max_lines=4, placeholder="…")
    lines = paragraph(wrapped, 36, 13, ' font-size="10"')
    svg = (
        f'<rect x="{-width // 2}" width="{width}" height="{_TALL}" rx="7" fill="none" '
        f'{_EDGE} stroke-dasharray="3 3"/><g fill="{MUTED}"><text y="20" font-weight="bold">'
        f"{escape(title)}</text>{lines}</g>{_ring(width) if ringed else ''}"
    )
    return Box(svg, width, f'{_EDGE} stroke-dasharray="3 3"' if pruned else _EDGE)


class Panel(NamedTuple):
    """A drawn tree, with its corner at the origin."""

    svg: str
    width: int
    height: int


def arranged(top: Box) -> Panel:
    rows = len(top.arrange())
    top.straighten(0)
    left, right = top.extent()
    svg = f'<g transform="translate({-left:g} 0)" text-anchor="middle">{top.draw()}</g>'
    return Panel(svg, round(right - left), (rows - 1) * _PITCH + _TALL)


def _ring(width: int) -> str:
    return (
        f'<rect class="marked" x="{-width // 2 - 3}" y="-3" width="{width + 6}" '
        f'height="{_TALL + 6}" rx="10" fill="none" stroke="{COLORS["blunder"]}" stroke-width="3"/>'
    )


def trees(panels: Sequence[tuple[str, list[str], Panel]]) -> str:
    """Trees in a row on one sheet, each under its title and a few lines of text."""
    widths = [max(tree.width, 8 * len(title), 420 // len(panels)) for title, _, tree in panels]
    texts = [
        [part for line in lines for part in textwrap.wrap(line, width // 6)]
        for (_, lines, _), width in zip(panels, widths, strict=True)
    ]
    top = 44 + 15 * max(map(len, texts))
    height = top + max(tree.height for _, _, tree in panels) + _MARGIN + 4
    parts: list[str] = []
    x = _MARGIN
    for (title, _, tree), width, lines in zip(panels, widths, texts, strict=True):
        if parts:
            parts.append(f'<path d="M{x - _MARGIN} 10V{height - 10}" stroke="{LINE}"/>')
        parts += [f'<text x="{x}" y="26" font-size="14" font-weight="bold">{escape(title)}</text>']
        parts += [
            f'<text x="{x}" y="{44 + 15 * row}" fill="{MUTED}">{escape(line)}</text>'
            for row, line in enumerate(lines)
        ]
        left = x + (width - tree.width) // 2
        parts.append(f'<g transform="translate({left} {top})">{tree.svg}</g>')
        x += width + 2 * _MARGIN
    label = ", and ".join(title for title, _, _ in panels)
    return sheet(x - _MARGIN, height, label, "".join(parts))
