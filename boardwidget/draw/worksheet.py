"""An exercise or its key, as a figure or as a page to print."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from .gametree import TreeNode, panel
from .svg import escape, paragraph, sheet
from .theme import MUTED

PAPERS = {"a4": (1123, 794), "letter": (1056, 816)}  # sideways, in pixels
_NARROWEST, _LINE, _LARGEST = 560, 19, 1.4
_CHARACTER = 0.52  # its mean width, as a share of the font's size


@dataclass(frozen=True)
class Worksheet:
    title: str
    text: str
    tree: TreeNode
    blanks: Sequence[str] = ()  # on a page, each has a line to write on

    def figure(self) -> str:
        tree, margin = panel(self.tree), 14
        width = max(tree.width, _NARROWEST, round(9.5 * len(self.title))) + 2 * margin
        heading, top = self._heading(width - 2 * margin, 26)
        content = _placed(heading, margin, 0) + _placed(tree.svg, (width - tree.width) / 2, top)
        return sheet(width, top + tree.height, self.title, content)

    def page(self, paper: str, student: str, footer: str) -> str:
        """The tree is as large as fits between the heading and the lines to write on."""
        (width, height), tree, margin = PAPERS[paper], panel(self.tree), 48
        inner, bottom = width - 2 * margin, height - margin
        size = min(20, inner / max(len(student), 1) / 0.7)
        name = f'<text y="{margin + 12}" font-size="{size:.1f}">{escape(student)}</text>'
        rule = f'<path d="M0 {margin + 22}h{inner}" stroke="{MUTED}"/>'
        heading, top = self._heading(inner, margin + 50)
        first = bottom - 36 * len(self.blanks)
        rows = range(first, bottom, 36)
        lines = "".join(f'<path d="M170 {y + 3}H{inner}" stroke="{MUTED}"/>' for y in rows)
        blanks = paragraph(self.blanks, first, 36, ' font-size="14"')
        foot = f'<text y="{bottom + 6}" font-size="10" fill="{MUTED}">{escape(footer)}</text>'
        room = first - 24 - top
        scale = min(_LARGEST, inner / tree.width, room / tree.height)
        left, top = (width - scale * tree.width) / 2, top + round(room - scale * tree.height) // 3
        words = _placed(name + rule + heading + blanks + lines + foot, margin, 0)
        return sheet(width, height, self.title, words + _placed(tree.svg, left, top, scale))

    def _heading(self, width: int, top: int) -> tuple[str, int]:
        """The title and the text, and where they end."""
        lines = textwrap.wrap(self.text, int(width / (13 * _CHARACTER)))
        title = f'<text y="{top}" font-size="16" font-weight="bold">{escape(self.title)}</text>'
        text = paragraph(lines, top + 22, _LINE, ' font-size="13"')
        return title + text, top + 8 + _LINE * len(lines)


def _placed(svg: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:.1f} {y:g}) scale({scale:.3f})">{svg}</g>'
