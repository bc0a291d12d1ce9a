"""A search tree as a still picture. Equal input gives equal output, to the byte."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape

from ...rules import State, grid
from ...rules.picture import INK, PAPER, SIDE_COLORS
from ..search import Node, Search
from . import phrases
from .excerpt import Path, Twig, along, excerpt, opened

_WIDE, _TALL, _NOTE, _GAP, _PITCH, _THUMB, _MARGIN = 68, 84, 104, 6, 112, 48, 14
_FAINT, _LINE, _BEST, _MARK = "#6f6654", "#b9ad92", "#1b7a45", "#b3261e"
_EDGE, _ROUND = f'stroke="{_LINE}"', 'stroke-width="14" stroke-linecap="round"'
# Each is drawn from the centre of a square of 10 units.
_SHAPES = {
    "cross": ("m-2.5-2.5 5 5m0-5-5 5", "stroke"),
    "ring": ("m-2.6 0a2.6 2.6 0 1 0 0-.01", "stroke"),
    "disc": ("m-3.8 0a3.8 3.8 0 1 0 0-.01", "fill"),
    "diamond": ("m0-4.4 4.4 4.4-4.4 4.4-4.4-4.4z", "fill"),
}


def picture(search: Search, depth: int | None = None, twig: Twig | None = None) -> str:
    """One search: its best line, every move to `depth`, or the excerpt `twig`."""
    tree = _Tree(twig or excerpt(search.root, depth, rows=4), search)
    value = phrases.value(search.root, search.solved)
    title = phrases.headline(search) + f" ({value})" * bool(value)
    side = search.state.turn.title()
    lines = [f"{phrases.facts(search)}. Values are for {side}.", search.note, search.coverage]
    return _sheet([(title, lines, tree)])


def side_by_side(trees: Sequence[tuple[str, Node | Search]], marked: Sequence[str] = ()) -> str:
    """Titled trees in a row. Each is open down to the `marked` path of moves, which is ringed.

    Where a tree lacks that node, the ring goes round its pruned moves, or round the last node
    on the way. With nothing marked, each tree is open along its best line.
    """
    panels, path = [], tuple(marked)
    for title, tree in trees:
        search, root = (tree, tree.root) if isinstance(tree, Search) else (None, tree)
        twig = opened(root, along(path) | {path}, path) if path else excerpt(root, None, rows=4)
        panels.append((title, [phrases.count(root.nodes, "position")], _Tree(twig, search, path)))
    return _sheet(panels)


@dataclass(slots=True)
class _Box:
    """A card or a note. `offset` is from its parent's centre to its own."""

    svg: str
    width: int
    edge: str = _EDGE
    children: list[_Box] = field(default_factory=list)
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
        """Pull rows that have one parent back under the root, or one open line is a staircase."""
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


class _Tree:
    def __init__(self, twig: Twig, search: Search | None, marked: Path = ()) -> None:
        self._search, self._marked = search, marked
        self._side = twig.node.state.game.sides.index(twig.node.state.turn)
        top = self._box(twig, best=True)
        rows = len(top.arrange())
        top.straighten(0)
        left, right = top.extent()
        self.width, self.height = round(right - left), (rows - 1) * _PITCH + _TALL
        self.svg = f'<g transform="translate({-left:g} 0)" text-anchor="middle">{top.draw()}</g>'

    def _box(self, twig: Twig, best: bool) -> _Box:
        node, path, marked = twig.node, twig.path, self._marked
        on_the_way = bool(marked) and marked[: len(path)] == path
        ahead = marked[len(path)] if on_the_way and path != marked else None
        pruned = node.pruned if twig.open else ()
        goes_on = ahead in pruned or any(each.node.move == ahead for each in twig.children)
        card = self._card(node, best) + _ring(_WIDE) * (on_the_way and not goes_on)
        box = _Box(card, _WIDE, f'stroke="{_BEST}" stroke-width="2.5"' if best else _EDGE)
        box.children = [self._box(each, best and each.node is node.best) for each in twig.children]
        if twig.folded:
            box.children.append(_Box(_note(_WIDE, f"{twig.folded} more", "searched"), _WIDE))
        if pruned:
            why = phrases.why_pruned(node, self._search)[0] if self._search else "not searched"
            moves = " ".join(pruned) if len(pruned) <= 2 else str(len(pruned))
            if ahead in pruned and len(pruned) > 2:
                moves = f"{ahead} +{len(pruned) - 1}"
            note = _note(_NOTE, f"{moves} pruned", why) + _ring(_NOTE) * (ahead in pruned)
            box.children.append(_Box(note, _NOTE, f'{_EDGE} stroke-dasharray="3 3"'))
        return box

    def _card(self, node: Node, best: bool) -> str:
        state, solved = node.state, bool(self._search and self._search.solved)
        look, value = phrases.look(node, solved), escape(phrases.value(node, solved))
        half, turn = _WIDE // 2, SIDE_COLORS[state.game.sides.index(state.turn)]
        name = (node.move or "root") + f" ×{node.visits}" * (node.visits is not None)
        border = f'"{_BEST}" stroke-width="2"' if best else f'"{_LINE}"'
        dashed = ' stroke-dasharray="4 2"' * (look == "bound")
        style = f' font-style="italic" fill="{_FAINT}"' * (look == "bound")
        pill = ""
        if look in ("win", "loss", "draw"):  # in the winner's colour
            paint = _FAINT if look == "draw" else SIDE_COLORS[self._side ^ (look == "loss")]
            style = ' font-size="10" fill="#fff"'
            pill = f'<path d="M{10 - half} 73H{half - 10}" stroke="{paint}" {_ROUND}/>'
        return (
            f'<rect x="{-half}" width="{_WIDE}" height="{_TALL}" rx="7" fill="#fff" '
            f"stroke={border}{dashed}/>"
            f'<text y="13" font-weight="bold">{escape(name)}</text>{_thumbnail(state, node.move)}'
            f'{pill}<text y="77"{style}>{value}</text>'
        ) + f'<circle cy="{_TALL + 1}" r="4" fill="{turn}"/>' * (not state.outcome)


def _thumbnail(state: State, last: str | None) -> str:
    size = state.game.size

    def at(square: str) -> str:
        file, rank = grid.coordinates(square)
        return f"M{10 * file + 5} {10 * (size - rank) - 5}"

    edge = 10 * size
    rules = "".join(f"M{line} 0v{edge}M0 {line}h{edge}" for line in range(10, edge, 10))
    parts = [
        f'<path d="M0 0h{edge}v{edge}H0z" fill="#f3ecdc"/>',
        f'<path d="{at(last)}m-5-5h10v10h-10z" fill="#f3d877"/>' if last else "",
        f'<path d="{rules}" stroke="#d3c6a8" stroke-width=".5"/>',
    ]
    for side, shape, color in zip(state.game.sides, state.game.shapes, SIDE_COLORS, strict=True):
        outline, paint = _SHAPES[shape]
        style = f'{paint}="{color}"' + ' fill="none" stroke-width="1.4"' * (paint == "stroke")
        pieces = sorted(state.pieces(side))
        if steady := "".join(at(each) + outline for each in pieces if each != state.blinking):
            parts.append(f'<path d="{steady}" {style}/>')
        if state.blinking in pieces:
            parts.append(f'<path d="{at(state.blinking)}{outline}" {style} opacity=".35"/>')
    place = f"translate({-_THUMB // 2} 17)scale({_THUMB / edge:.3g})"
    return f'<g transform="{place}">{"".join(parts)}</g>'


def _note(width: int, title: str, text: str) -> str:
    lines = "".join(
        f'<text y="{36 + 13 * row}" font-size="10">{escape(line)}</text>'
        for row, line in enumerate(textwrap.wrap(text, 17, max_lines=4, placeholder="…"))
    )
    return (
        f'<rect x="{-width // 2}" width="{width}" height="{_TALL}" rx="7" fill="none" '
        f'stroke="{_LINE}" stroke-dasharray="3 3"/>'
        f'<g fill="{_FAINT}"><text y="20" font-weight="bold">{escape(title)}</text>{lines}</g>'
    )


def _ring(width: int) -> str:
    return (
        f'<rect class="marked" x="{-width // 2 - 3}" y="-3" width="{width + 6}" '
        f'height="{_TALL + 6}" rx="10" fill="none" stroke="{_MARK}" stroke-width="3"/>'
    )


def _sheet(panels: list[tuple[str, list[str], _Tree]]) -> str:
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
            parts.append(f'<path d="M{x - _MARGIN} 10V{height - 10}" stroke="{_LINE}"/>')
        parts.append(
            f'<text x="{x}" y="26" font-size="14" font-weight="bold">{escape(title)}</text>'
        )
        parts += [
            f'<text x="{x}" y="{44 + 15 * row}" fill="{_FAINT}">{escape(line)}</text>'
            for row, line in enumerate(lines)
        ]
        left = x + (width - tree.width) // 2
        parts.append(f'<g transform="translate({left} {top})">{tree.svg}</g>')
        x += width + 2 * _MARGIN
    width, label = x - _MARGIN, escape(", and ".join(title for title, _, _ in panels))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="11" '
        f'fill="{INK}"><title>{label}</title>'
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>{"".join(parts)}</svg>'
    )
