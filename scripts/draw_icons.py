"""Draw the icons of `boardwidget site`: `python -m scripts.draw_icons`."""

import io
from pathlib import Path

from PIL import Image

from boardwidget.draw.formats.convert import png
from boardwidget.draw.theme import DARK_SQUARE, SHAPES, SIDE_COLORS, SQUARE, STROKE
from boardwidget.pages.site import build

SIDE = 320  # a phone may crop it to a circle, so the four pieces keep to the middle


def icon() -> str:
    red, blue = SIDE_COLORS
    pieces = [("disc", red, 110, 110), ("diamond", blue, 210, 110)]
    pieces += [("ring", blue, 110, 210), ("cross", red, 210, 210)]
    paths = []
    for name, color, x, y in pieces:
        line = f'fill="none" stroke="{color}" stroke-width="{STROKE}" stroke-linecap="round"'
        paint = line if SHAPES[name].stroked else f'fill="{color}"'
        paths.append(f'<path d="M{x} {y}{SHAPES[name].path}" {paint}/>')
    lines = "".join(f"M{at} 0V{SIDE}M0 {at}H{SIDE}" for at in (60, 160, 260))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" '
        f'viewBox="0 0 {SIDE} {SIDE}">'
        f'<rect width="{SIDE}" height="{SIDE}" fill="{SQUARE}"/>'
        f'<path d="{lines}" stroke="{DARK_SQUARE}" stroke-width="4"/>{"".join(paths)}</svg>'
    )


if __name__ == "__main__":
    large = Image.open(io.BytesIO(png(icon(), scale=4))).convert("RGB")
    for size in build.ICONS:
        small = large.resize((size, size), Image.Resampling.BOX).quantize(128)
        small.save(Path(build.__file__).with_name(f"icon-{size}.png"), optimize=True)
