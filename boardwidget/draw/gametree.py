"""A tree with numbers at its leaves, drawn as textbooks draw it.

`lay_out` places the nodes, for any format. `drawing` turns them into SVG elements as plain data,
which `panel` writes out for a still picture and js/gametree builds into a live one.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from .svg import escape
from .theme import COLORS, INK, LINE, MUTED, PAPER, mix
from .tree import Panel

Shape = Literal["max", "min", "chance", "leaf"]
# "open" is still being searched, and "waiting" has not been reached.
Status = Literal["searched", "open", "waiting", "pruned"]
Element = tuple[str, dict[str, str], str]  # an SVG tag, its attributes and its text

WIDTH = 880  # leaves are packed closer, and then staggered, to keep a tree this narrow
_LEFT, _TOP, _ROW, _STAGGER, _RADIUS = 40, 34, 76, 34, 12
_WIDEST_SLOT, ROOMY = 50, 96  # with `ROOMY` round it, a node has its value and window beside it
_REACH = {"max": (13, 10), "min": (10, 13), "chance": (12, 12), "leaf": (9, 9)}  # up, and down
_OUTLINES = {"max": "m0-13 14 23h-28z", "min": "m0 13 14-23h-28z"}


@dataclass(slots=True, eq=False)
class TreeNode:
    """What to draw of a node. `lay_out` fills in where."""

    shape: Shape
    name: str = ""  # inside the shape, or under a leaf
    edge: str = ""  # on the edge from its parent: a move's name, or a chance
    value: str = ""
    children: list[TreeNode] = field(default_factory=list)
    window: tuple[str, str] | None = None  # α and β
    status: Status = "searched"
    crossed: bool = False  # the edge from its parent was cut
    best: bool = False  # that edge is part of the best play
    current: bool = False
    boxed: bool = False  # its value stands in a box, to be filled in
    cuttable: bool = False  # the edge from its parent has a handle to press
    ringed: Literal["", "value", "edge"] = ""
    x: float = 0  # of its centre
    y: float = 0
    drop: float = 0  # how far a staggered leaf hangs below its row
    room: float = 0  # the width that it shares with no other node of its row

    def walk(self, depth: int = 0) -> Iterator[tuple[int, TreeNode]]:
        """This node and all below it, parents first and from the left, each with its depth."""
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


class DrawnNode(TypedDict):
    """A node's elements, with the edge from its parent, in the order of `TreeNode.walk`."""

    depth: int
    leaf: bool
    value: str
    status: Status
    current: bool
    label: str  # for a screen reader
    edge: list[Element]
    body: list[Element]


class TreeDrawing(TypedDict):
    width: int
    height: int
    rows: list[Element]  # whose turn it is in each row
    nodes: list[DrawnNode]


def lay_out(root: TreeNode) -> tuple[int, int]:
    """Give each node its place, and return the width and the height of the whole."""
    leaves = [node for _, node in root.walk() if not node.children]
    widest = max(_label_width(leaf) for leaf in leaves) + 4
    staggered = widest * len(leaves) > WIDTH
    slot = max(widest / 2 if staggered else widest, min(_WIDEST_SLOT, WIDTH / len(leaves)))
    for leaf in leaves[1::2] if staggered else ():
        leaf.drop = _STAGGER

    def measure(node: TreeNode) -> float:
        below = sum([measure(child) for child in node.children])
        node.room = max(below, _label_width(node) + 4, 30) if node.children else slot
        return node.room

    def place(node: TreeNode, left: float, depth: int) -> None:
        node.x, node.y = left + node.room / 2, _TOP + depth * _ROW + node.drop
        left += (node.room - sum(child.room for child in node.children)) / 2
        for child in node.children:
            place(child, left, depth + 1)
            left += child.room

    width = max(measure(root), 2 * ROOMY)
    place(root, _LEFT + (width - root.room) / 2, 0)
    root.room = width
    return round(_LEFT + width + 14), round(max(leaf.y for leaf in leaves) + 28)


def drawing(root: TreeNode) -> TreeDrawing:
    width, height = lay_out(root)
    nodes = list(root.walk())
    parents = {child: node for _, node in nodes for child in node.children}
    shapes: dict[int, set[str]] = {}
    for depth, node in nodes:
        if node.children:
            shapes.setdefault(depth, set()).add(node.shape.upper())
    rows = [
        _text("row", 0, _TOP + depth * _ROW + 4, row.pop(), 9, MUTED, "start")
        for depth, row in shapes.items()
        if len(row) == 1
    ]
    drawn = [
        DrawnNode(
            depth=depth,
            leaf=not node.children,
            value=node.value,
            status=node.status,
            current=node.current,
            label=_spoken(node),
            edge=_edge(parents[node], node) if depth else [],
            body=_inner(node) if node.children else _leaf(node),
        )
        for depth, node in nodes
    ]
    return TreeDrawing(width=width, height=height, rows=rows, nodes=drawn)


def panel(root: TreeNode) -> Panel:
    """The tree for a still picture."""
    tree = drawing(root)
    edges = [each for node in tree["nodes"] for each in node["edge"]]
    bodies = [each for node in tree["nodes"] for each in node["body"]]
    svg = "".join(_markup(*each) for each in [*tree["rows"], *edges, *bodies])
    return Panel(svg, tree["width"], tree["height"])


def _markup(tag: str, attributes: dict[str, str], text: str) -> str:
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{escape(text)}</{tag}>"


def _edge(parent: TreeNode, node: TreeNode) -> list[Element]:
    x, start = node.x, parent.y + _REACH[parent.shape][1]
    end = node.y - _REACH[node.shape][0] - (15 if node.edge else 0)  # a label stands in between
    # A staggered leaf's edge bends above its row, and runs straight down between its neighbours.
    bend = end - node.drop
    line = {"d": f"M{parent.x:.1f} {start:g}L{x:.1f} {bend:g}V{end:g}", "fill": "none"}
    if node.best:
        line |= {"class": "best", "stroke": COLORS["good"], "stroke-width": "3"}
    elif node.status in ("waiting", "pruned"):
        line |= {"class": "faint", "stroke": LINE, "stroke-dasharray": "3 3"}
    else:
        line |= {"class": "edge", "stroke": MUTED}
    elements = [("path", line, "")]
    cut_x, cut_y = 0.3 * parent.x + 0.7 * x, 0.3 * start + 0.7 * bend
    if node.cuttable:
        handle = {"d": _circle(cut_x, cut_y, 4 if node.room > 20 else 2.5), "stroke": LINE}
        elements.append(("path", {"class": "reach", "d": line["d"], "fill": "none"}, ""))
        elements.append(("path", {"class": "handle", **handle, "fill": PAPER}, ""))
    if node.ringed == "edge":
        elements.append(_ring(cut_x, cut_y, 11))
    if node.crossed:
        size = 5 if node.room > 20 else 3.5
        left, upper = cut_x - size, cut_y - size
        cross = f"M{left:.1f} {upper:.1f}l{2 * size} {2 * size}m0-{2 * size}-{2 * size} {2 * size}"
        paint = {"stroke": COLORS["blunder"], "stroke-width": "2", "stroke-linecap": "round"}
        elements.append(("path", {"class": "cross", "d": cross, **paint}, ""))
    return elements


def _leaf(node: TreeNode) -> list[Element]:
    width = max(_text_width(node.value) + 4, min(26, node.room - 4))
    return [
        _shape(node, f"M{node.x - width / 2:.1f} {node.y - 9:g}h{width:.1f}v18h-{width:.1f}z"),
        _text("value", node.x, node.y + 4, node.value, 11, _ink(node)),
        _text("name", node.x, node.y + 19, node.name, 8, MUTED),
        *_tag("label", node.x, node.y - 16, node.edge, 9),
    ]


def _inner(node: TreeNode) -> list[Element]:
    x, y = node.x, node.y
    circle = f"m0-{_RADIUS}a{_RADIUS} {_RADIUS} 0 1 0 .1 0z"
    baseline = y + {"max": 7, "min": -1}.get(node.shape, 3)
    elements = [
        _shape(node, f"M{x:.1f} {y:g}{_OUTLINES.get(node.shape, circle)}"),
        _text("name", x, baseline, node.name, 9 if len(node.name) < 2 else 7.5, _ink(node)),
        *_tag("label", x, y - _REACH[node.shape][0] - 7, node.edge, 9),
    ]
    if node.boxed:
        return elements + _box(node)
    alpha, beta = node.window or ("", "")
    if node.room < ROOMY:
        elements += _tag("value", x, y + 21, node.value, 11)
        if node.window and (node.current or node.status == "open"):
            elements += _tag("window", x, y - (33 if node.edge else 22), f"α {alpha}  β {beta}", 10)
        return elements
    elements.append(_text("value", x - 18, y + 4, node.value, 13, INK, "end"))
    if node.window:
        elements.append(_text("window", x + 18, y - 4, f"α {alpha}", 10, MUTED, "start"))
        elements.append(_text("window", x + 18, y + 7, f"β {beta}", 10, MUTED, "start"))
    return elements


def box_of(node: TreeNode) -> tuple[float, float, float]:
    """The centre and the width of a node's box: beside it, or else below it."""
    if node.room < ROOMY:
        return node.x, node.y + 24, min(node.room - 4, 30)
    return node.x - 32, node.y, 30


def _box(node: TreeNode) -> list[Element]:
    if node.status == "pruned":
        return []
    x, y, width = box_of(node)
    outline = f"M{x - width / 2:.1f} {y - 10:g}h{width:.1f}v20h-{width:.1f}z"
    size = round(min(13, 13 * (width - 2) / _text_width(node.value or "0", 13)), 1)
    return [
        ("path", {"class": "box", "d": outline, "fill": "#fff", "stroke": MUTED}, ""),
        _text("value", x, y + 0.35 * size, node.value, size, INK),
        *([_ring(x, y, 21)] if node.ringed == "value" else []),
    ]


def _ring(x: float, y: float, radius: float) -> Element:
    paint = {"fill": "none", "stroke": COLORS["blunder"], "stroke-width": "2.5"}
    return "path", {"class": "ring", "d": _circle(x, y, radius), **paint}, ""


def _circle(x: float, y: float, radius: float) -> str:
    return f"M{x:.1f} {y - radius:.1f}a{radius} {radius} 0 1 0 .1 0z"


def _shape(node: TreeNode, outline: str) -> Element:
    lit = node.current or node.status == "open"
    paint = {
        "fill": mix(COLORS["last"], 0.5) if lit else "#fff",
        "stroke": LINE if node.status in ("waiting", "pruned") else INK,
        "stroke-width": "2.5" if node.current else "1.2",
        "stroke-linejoin": "round",
    }
    return "path", {"class": "shape", "d": outline, **paint}, ""


def _ink(node: TreeNode) -> str:
    return mix(INK, 0.55) if node.status in ("waiting", "pruned") else INK


def _text(
    role: str, x: float, y: float, text: str, size: float, fill: str, anchor: str = "middle"
) -> Element:
    place = {"x": f"{x:.1f}", "y": f"{y:g}", "text-anchor": anchor}
    weight = {"font-weight": "bold"} if role == "value" else {}
    return "text", {"class": role, **place, "font-size": f"{size}", "fill": fill, **weight}, text


def _tag(role: str, x: float, y: float, text: str, size: int) -> list[Element]:
    """Text on a patch that hides the edges behind it."""
    if not text:
        return []
    width = _text_width(text, size)
    patch = {"class": "patch", "d": f"M{x - width / 2:.1f} {y - 6:g}h{width:.1f}v12h-{width:.1f}z"}
    return [("path", patch | {"fill": PAPER}, ""), _text(role, x, y + 3.5, text, size, INK)]


def _text_width(text: str, size: float = 11) -> float:
    return size * (0.64 * len(text) - 0.3 * (text.count(".") + text.count(" ")))


def _label_width(node: TreeNode) -> float:
    value = 0 if node.children else _text_width(node.value) + 4
    return max(value, _text_width(node.edge, 9))


def _spoken(node: TreeNode) -> str:
    what = f"{node.shape} {node.name}".strip()
    window = "alpha {}, beta {}".format(*node.window) if node.window else ""
    status = "" if node.status == "searched" else node.status
    value = node.value or ("no value yet" if node.boxed and not status else "")
    ring = "ringed" if node.ringed else ""
    return ", ".join(filter(None, [node.edge, what, value, window, status, ring]))
