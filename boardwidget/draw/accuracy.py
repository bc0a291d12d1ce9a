"""An exam's report as a still picture."""

from collections.abc import Sequence
from textwrap import wrap

from .board import board
from .position import Position
from .svg import escape, paragraph, sheet
from .theme import COLORS, FRAME, INK

_WIDTH, _MARGIN, _ROW = 560, 16, 20
_BAR_LEFT, _BAR_WIDTH, _BOARD, _BOARDS = 116, 376, 120, 4
_BARS_KEY = "The black line is the share for random moves."
_BOARDS_KEY = "The worst mistakes. ? is the move played, and ✓ keeps the result."


def picture(
    summary: str, bars: Sequence[tuple[str, float, float, str]], worst: Sequence[Position]
) -> str:
    """A bar is a label, the player's share, the share for random moves, and the first as text."""
    heading = wrap(summary, 70, break_on_hyphens=False)
    parts = [paragraph(heading, 26, 18, f' x="{_MARGIN}" font-size="13" font-weight="bold"')]
    y = 20 + 18 * len(heading)
    for label, score, random, text in bars:
        parts.append(
            f'<text x="{_MARGIN}" y="{y + 11}">{escape(label)}</text>'
            f'<path d="M{_BAR_LEFT} {y + 7}h{_BAR_WIDTH}" stroke="{FRAME}" stroke-width="12"/>'
            f'<path d="M{_BAR_LEFT} {y + 7}h{score * _BAR_WIDTH:.0f}" stroke="{COLORS["blue"]}" '
            f'stroke-width="12"/><path d="M{_BAR_LEFT + random * _BAR_WIDTH:.0f} {y - 1}v16" '
            f'stroke="{INK}" stroke-width="2"/>'
            f'<text x="{_WIDTH - _MARGIN}" y="{y + 11}" text-anchor="end">{text}</text>'
        )
        y += _ROW
    parts.append(f'<text x="{_BAR_LEFT}" y="{y + 10}">{_BARS_KEY}</text>')
    y += 24
    if worst:
        parts.append(f'<text x="{_MARGIN}" y="{y + 14}">{_BOARDS_KEY}</text>')
        for index, position in enumerate(worst[:_BOARDS]):
            x = _MARGIN + index * (_BOARD + _MARGIN)
            parts.append(board(position, _BOARD, x, y + 24))
            parts.append(f'<text x="{x}" y="{y + _BOARD + 40}">{escape(position.status)}</text>')
        y += _BOARD + 54
    return sheet(_WIDTH, y, summary, "".join(parts))
