"""The page that every picture is drawn on, and how it gets into a notebook."""

import html
import re
from base64 import b64encode
from collections.abc import Iterable
from itertools import count

from .text import visible
from .theme import INK, PAPER


def escape(text: str) -> str:
    """`text` as text, in SVG or HTML."""
    return html.escape(visible(text))


def sheet(width: int, height: int, title: str, content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="11" '
        f'fill="{INK}"><title>{escape(title)}</title>'
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>{content}</svg>'
    )


def paragraph(lines: Iterable[str], top: int, spacing: int, attributes: str = "") -> str:
    """Lines of text, one below another."""
    rows = zip(count(top, spacing), lines, strict=False)
    return "".join(f'<text y="{y}"{attributes}>{escape(line)}</text>' for y, line in rows)


def size(svg: str) -> tuple[float, float]:
    """The width and height of a `sheet`."""
    if not (box := re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', svg)):
        raise ValueError("This picture does not state its size.")
    return float(box[1]), float(box[2])


class Svg(str):
    """SVG text that displays as a picture."""

    @property
    def uri(self) -> str:
        return f"data:image/svg+xml;base64,{b64encode(self.encode()).decode()}"

    def img(self, description: str, css_class: str = "bw-picture") -> str:
        """The picture as an element, which even an untrusted notebook shows."""
        alt = escape(description)
        return f'<img class="{css_class}" alt="{alt}" src="{self.uri}" style="max-width:100%">'

    def __repr__(self) -> str:
        return "<SVG picture>"

    def _repr_svg_(self) -> str:
        return str(self)
