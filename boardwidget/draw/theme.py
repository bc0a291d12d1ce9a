"""The colours and shapes of every picture. scripts/generate.py hands them to the style sheets."""

from typing import Literal, NamedTuple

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
LAST, WINNING = mix(COLORS["last"], 0.34, SQUARE), mix(COLORS["winning"], 0.42, SQUARE)


class Outline(NamedTuple):
    """Paths that start with a relative move from the centre of a square 100 units wide."""

    path: str
    stroked: bool = False
    engraving: str = ""  # drawn only where a piece is large


Shape = Literal["cross", "ring", "disc", "diamond"]
STROKE = 13
SHAPES: dict[Shape, Outline] = {
    "cross": Outline("m-23-23 46 46m0-46-46 46", stroked=True),
    "ring": Outline("m0-26a26 26 0 1 0 .1 0z", stroked=True),
    "disc": Outline("m0-35a35 35 0 1 0 .1 0z", engraving="m0-22a22 22 0 1 0 .1 0z"),
    "diamond": Outline(
        "m-9-38q9-9 18 0l29 29q9 9 0 18l-29 29q-9 9-18 0l-29-29q-9-9 0-18z",
        engraving="m-5-23q5-5 10 0l18 18q5 5 0 10l-18 18q-5 5-10 0l-18-18q-5-5 0-10z",
    ),
}
