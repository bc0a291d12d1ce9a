"""The pictures' colours and shapes, for the page."""

import json

from boardwidget.draw import theme


def theme_files() -> dict[str, str]:
    colors = "".join(f"  --bw-{name}: {color};\n" for name, color in theme.COLORS.items())
    shapes = json.dumps({name: each._asdict() for name, each in theme.SHAPES.items()}, indent=2)
    return {"theme.css": f".bw {{\n{colors}}}\n", "shapes.ts": f"export const SHAPES = {shapes};\n"}
