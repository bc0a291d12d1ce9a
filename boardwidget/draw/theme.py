"""The colours and shapes of every picture. scripts/generate.py hands them to the style sheets."""

from typing import NamedTuple, TypedDict

COLORS = {
    "red": "#e2493f",
    "blue": "#3580ec",
    "green": "#1f9d57",
    "yellow": "#d99a06",
    "wood": "#d2ab62",
    "last": "#ffd633",  # the last move, and whatever else is current
    "winning": "#3ecf78",
    "good": "#187a44",
    "inaccuracy": "#0e7490",
    "mistake": "#b45309",
    "blunder": "#c0262d",
}
DRAWING_COLORS = ("green", "red", "blue", "yellow")
SIDE_COLORS = (COLORS["red"], COLORS["blue"])

# A picture paints its own background, so that it reads on any page.
PAPER, INK = "#fbf8f1", "#3d3629"


def mix(color: str, share: float, base: str = PAPER) -> str:
    """CSS's `color-mix`, so that a picture tints as the live board does."""
    channels = zip(bytes.fromhex(color[1:]), bytes.fromhex(base[1:]), strict=True)
    return "#" + bytes(round(share * own + (1 - share) * under) for own, under in channels).hex()


MUTED, LINE = mix(INK, 0.75), mix(INK, 0.35)
SQUARE, FRAME = mix(COLORS["wood"], 0.22), mix(COLORS["wood"], 0.52)
DARK_SQUARE = mix(COLORS["wood"], 0.68)  # on a chequered board
LAST, WINNING = mix(COLORS["last"], 0.34, SQUARE), mix(COLORS["winning"], 0.42, SQUARE)


def contrast(one: str, other: str) -> float:
    """WCAG's ratio of two colours' lightness, from 1 to 21."""

    def luminance(color: str) -> float:
        red, green, blue = (
            ((each / 255 + 0.055) / 1.055) ** 2.4 for each in bytes.fromhex(color[1:])
        )
        return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


class Color(TypedDict):
    """A side's colour."""

    fill: str  # of its pieces
    edge: str  # round them, where the fill would be lost on a light or a dark board; or "none"
    accent: str  # of its bars, lines and labels, on either


def _color(fill: str, edge: str = "none", accent: str = "") -> Color:
    return Color(fill=fill, edge=edge, accent=accent or fill)


PIECE_COLORS = {
    "red": _color(COLORS["red"]),
    "blue": _color(COLORS["blue"]),
    "green": _color("#1b9150"),
    "yellow": _color("#f5c623", "#8a6400", COLORS["yellow"]),
    "orange": _color("#f28a1e", "#9a4e00"),
    "purple": _color("#a068e0"),
    "pink": _color("#f48fc0", "#a83d74", "#e066a3"),
    "brown": _color("#a9703f"),
    "grey": _color("#7d828a"),
    "white": _color("#fcfaf4", "#55503f", "#b5a684"),
    "black": _color("#22252a", "#979ca6", "#646b78"),
}
_SYNONYMS = {"gray": "grey", "silver": "grey", "gold": "yellow", "light": "white", "dark": "black"}
PIECE_COLORS |= {word: PIECE_COLORS[color] for word, color in _SYNONYMS.items()}


class Outline(NamedTuple):
    """Paths that start with a relative move from the centre of a square 100 units wide."""

    path: str
    stroked: bool = False
    engraving: str = ""  # drawn only where a piece is large


STROKE = 13
SHAPES: dict[str, Outline] = {
    "cross": Outline("m-23-23 46 46m0-46-46 46", stroked=True),
    "ring": Outline("m0-26a26 26 0 1 0 .1 0z", stroked=True),
    "disc": Outline("m0-35a35 35 0 1 0 .1 0z", engraving="m0-22a22 22 0 1 0 .1 0z"),
    "diamond": Outline(
        "m-9-38q9-9 18 0l29 29q9 9 0 18l-29 29q-9 9-18 0l-29-29q-9-9 0-18z",
        engraving="m-5-23q5-5 10 0l18 18q5 5 0 10l-18 18q-5 5-10 0l-18-18q-5-5 0-10z",
    ),
    "square": Outline("m-30-30h60v60h-60z", engraving="m-18-18h36v36h-36z"),
    "triangle": Outline("m0-36 38 66h-76z", engraving="m0-12 17 30h-34z"),
    "pawn": Outline(
        "m-8-12a15 15 0 1 1 16 0l9 5v5h-9q1 17 17 25 3 2 3 13h-56q0-11 3-13 16-8 17-25h-9v-5z"
    ),
}
