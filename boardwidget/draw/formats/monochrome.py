"""Any picture in black and white: one side's pieces solid, the other's hollow."""

from xml.etree import ElementTree

from .. import theme
from ..board import pieces
from ..looks import Looks, looks
from ..position import Position
from ..svg import escape, sheet, size

BLACK, WHITE, GREY = "#000000", "#ffffff", "#777777"
# Any other colour becomes the grey that is as light.
_PRINTED = {
    theme.PAPER: WHITE,
    theme.SQUARE: WHITE,
    theme.DARK_SQUARE: "#e8e8e8",
    theme.LAST: "#c8c8c8",
    theme.WINNING: "#a8a8a8",
    theme.FRAME: GREY,
    theme.LINE: GREY,
    theme.MUTED: "#333333",
    theme.INK: BLACK,
    theme.COLORS["good"]: BLACK,
    theme.COLORS["blunder"]: BLACK,
}
_KEY_HEIGHT = 22


def monochrome(svg: str, position: Position | None = None) -> str:
    """`position` is any of the pictured game's, if it has a board: it says how the pieces look."""
    if position and any(map(_needs_key, position.sides)):
        svg = _with_key(svg, position)
    sides = position.looks if position else looks(("", ""), ("disc", "disc"), chequered=False)
    solid, hollow = ({*sides["colors"][side].values()} - {"none"} for side in _darker_first(sides))
    # A stroke cannot be hollow, so it turns grey, unless its shape already tells the sides apart.
    hollow_stroke = GREY if len(set(sides["shapes"])) == 1 else BLACK
    root = ElementTree.fromstring(svg.replace(' xmlns="http://www.w3.org/2000/svg"', ""))
    for element in root.iter():
        fill, stroke = element.get("fill", ""), element.get("stroke", "")
        if stroke.startswith("#"):
            own = BLACK if stroke in solid else hollow_stroke if stroke in hollow else ""
            element.set("stroke", own or _grey(stroke))
        if fill in hollow and element.tag != "text":
            width = "1" if element.tag == "circle" else "7"  # a tree's dot, or else a piece
            element.attrib |= {"fill": WHITE, "stroke": BLACK, "stroke-width": width}
        elif fill.startswith("#"):
            element.set("fill", BLACK if fill in solid | hollow else _grey(fill))
        if fill == theme.SQUARE and element.tag == "path":  # the board
            element.attrib |= {"stroke": BLACK, "stroke-width": "4"}
    root.set("xmlns", "http://www.w3.org/2000/svg")
    return ElementTree.tostring(root, encoding="unicode")


def _darker_first(sides: Looks) -> tuple[int, int]:
    """The first side is solid, unless it is plainly the lighter."""
    first, second = (theme.contrast(color["fill"], BLACK) for color in sides["colors"])
    return (1, 0) if first > 2 * second else (0, 1)


def _grey(color: str) -> str:
    if color in _PRINTED or len(color) < 7:
        return _PRINTED.get(color, color)
    red, green, blue = bytes.fromhex(color[1:7])
    return "#" + f"{round(0.3 * red + 0.59 * green + 0.11 * blue):02x}" * 3 + color[7:]


def _needs_key(side: str) -> bool:
    return len(side) > 1 and side.lower() not in ("black", "white")


def _with_key(svg: str, position: Position) -> str:
    """The picture, over a line that shows each side's piece and its name."""
    width, height = map(round, size(svg))
    key = "".join(
        f'<g transform="translate({width // 2 - 70 + 90 * side} {height + 6})">'
        f'<g transform="scale(.16)">{pieces(position, side)}</g>'
        f'<text x="11" y="4">{escape(name.title())}</text></g>'
        for side, name in enumerate(position.sides)
    )
    title = ElementTree.fromstring(svg).findtext("{*}title", "")
    return sheet(width, height + _KEY_HEIGHT, title, svg + key)
