"""SVG as PDF, PNG or GIF, by Typst, which brings its own fonts."""

import io
import json
import math
import re
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal

from ..svg import size
from ..theme import PAPER

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS, MAX_GIF_PIXELS = 16_000_000, 200_000_000  # anything larger is drawn at a smaller scale
_PIXELS_PER_INCH = 96
_COMPACT_BYTES = 16_000
_COLOR = re.compile(r'(?:fill|stroke)="(#(?:[0-9a-fA-F]{3}){1,2})"')

# The pictures arrive as data, so no text in them is ever read as Typst's markup.
_DOCUMENT = b"""
#let pixel = 0.75pt
#let (pages, width, height, paper) = json(bytes(sys.inputs.data))
#set document(date: none)
#set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"))
#set page(width: width * pixel, height: height * pixel, margin: 0pt, fill: rgb(paper))
#for (svg, width) in pages {
  page(place(top + center, image(bytes(svg), format: "svg", width: width * pixel)))
}
"""


def installed() -> bool:
    """Whether the libraries of the `figures` extra are there."""
    return all(map(find_spec, ("typst", "PIL")))


def pdf(pages: Sequence[str]) -> bytes:
    """A page for each SVG, at 96 pixels an inch. All pages have the size of the largest."""
    return _compile(pages, "pdf")[0]


def png(svg: str, scale: float = 3) -> bytes:
    """`scale` is the PNG's pixels to each of the SVG's."""
    return _compile([svg], "png", min(scale, math.sqrt(MAX_PIXELS / math.prod(size(svg)))))[0]


def compact_png(svg: str) -> bytes:
    """A PNG that prints legibly and is small enough to keep in a notebook.

    It has two pixels to each of the SVG's, or one where the picture is too detailed for that.
    """
    from PIL import Image, ImageColor

    image = Image.open(io.BytesIO(png(svg, scale=2))).convert("RGB")
    # The picture's own colours. A palette of this size that is computed merges the pale ones.
    colors = dict.fromkeys(map(ImageColor.getrgb, _COLOR.findall(svg)))
    if "opacity" in svg:  # what is translucent has colours that the SVG does not name
        counts: Any = image.reduce(4).getcolors(MAX_PIXELS)
        colors |= dict.fromkeys(color for _, color in sorted(counts, reverse=True)[:16])
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for color in [*colors][:256] for part in color])
    for shrink in 1, 2:
        out, dots = io.BytesIO(), 2 * _PIXELS_PER_INCH // shrink
        mapped = image.reduce(shrink).quantize(palette=palette, dither=Image.Dither.NONE)
        mapped.save(out, "PNG", dpi=(dots, dots), compress_level=9)
        if out.tell() <= _COMPACT_BYTES:
            break
    return out.getvalue()


def gif(frames: Sequence[str], seconds: Sequence[float]) -> bytes:
    """The frames on a loop, each shown for its `seconds`."""
    out = io.BytesIO()
    pixels = len(frames) * max(math.prod(size(each)) for each in frames)
    pictures = _compile(frames, "png", scale=min(2, math.sqrt(MAX_GIF_PIXELS / pixels)))
    first, *rest = (_with_palette(each, colors=128) for each in pictures)
    durations = [round(1000 * each) for each in seconds]
    duration = durations if rest else durations[0]
    first.save(out, "GIF", save_all=True, append_images=rest, loop=0, duration=duration)
    return out.getvalue()


def _with_palette(picture: bytes, colors: int) -> "Image":
    from PIL import Image

    image = Image.open(io.BytesIO(picture)).convert("RGB")
    return image.quantize(colors, Image.Quantize.FASTOCTREE)


def _compile(pages: Sequence[str], kind: Literal["pdf", "png"], scale: float = 1) -> list[bytes]:
    if not installed():
        raise ModuleNotFoundError(
            "PDF, PNG and GIF need the figures extra. Install it with: pip install typst pillow"
        )
    import typst

    widths, heights = zip(*map(size, pages), strict=True)
    sized = list(zip(pages, widths, strict=True))
    paper = PAPER if f'fill="{PAPER}"' in pages[0] else "#fff"  # round a smaller picture too
    data = json.dumps([sized, max(widths), max(heights), paper])
    compiler = typst.Compiler(_DOCUMENT, font_paths=_fonts(), sys_inputs={"data": data})
    files: Any = compiler.compile(format=kind, ppi=scale * _PIXELS_PER_INCH, pdf_tags=False)
    return files if isinstance(files, list) else [files]


@cache
def _fonts() -> Any:
    """Typst's own fonts, and the system's for the scripts that those lack."""
    import typst

    return typst.Fonts()
