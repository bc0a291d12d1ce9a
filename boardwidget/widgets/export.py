"""`export`: figures for slides and papers, and matches that anyone can watch with no kernel."""

import json
import reprlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from ..draw.animation import FINAL_PAUSE, animation
from ..draw.board import picture
from ..draw.formats import convert
from ..draw.formats.tikz import tikz
from ..draw.page import page
from ..draw.position import Position
from ..files import write_whole
from ..presenters.figure import Figure, figure
from ..presenters.scene import events, scene
from ..record import Match, as_match
from ..rules import Game, State, caption, drawable
from ..rules.options import choice
from ..search.views.description import has_board
from .base import asset
from .board import Board
from .review import Review

MAX_PLIES, MAX_ANIMATED_PLIES, MAX_PAGES = 10_000, 1_000, 500
MAX_PACE, GIF_PACES = 86_400, (0.02, 120)  # a GIF cannot time a frame much beyond these
SUFFIXES = (".svg", ".png", ".pdf", ".tex", ".gif", ".html", ".json")


def export(
    match: Any,
    path: str | PathLike[str],
    *,
    pace: float = 1.0,
    style: str = "color",
    depth: int | None = None,
) -> None:
    """Write a figure, slides or a match to a file, whose ending chooses the format.

    Anything with a picture goes to .svg, .png or .pdf, and a tree to TikZ as .tex. A list, such as
    `search.steps()`, goes to a .pdf with a page for each, up to 500. A match plays itself as .svg
    or .gif, is replayed by an .html page, and is saved as .json.
    PNG, PDF and GIF need the `figures` extra.

    Args:
        match: A state, a game tree, a search, one of its steps, a comparison, an exercise, a match
            or a widget; or a list of them. A review's .html has its grades and lessons.
        path: The file.
        pace: The seconds between the moves of an animated picture.
        style: "color", or "print" for black and white.
        depth: For a search, draw every move to this many plies, and not only the best line.

    >>> bw.export(bw.Match.from_moves("oustwit", "c3 d4"), "game.svg")
    >>> search = bw.AlphaBeta().search(bw.GameTree([[3, 12], [2, 4]]))
    >>> bw.export(search, "tree.tex", style="print")
    >>> bw.export(search.steps(), "slides.pdf")
    """
    suffix = Path(path).suffix.lower()
    suffix = ".html" if suffix == ".htm" else suffix
    if suffix not in SUFFIXES:
        endings = f"{', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}"
        raise ValueError(f"The file's name must end in {endings}, not {suffix!r}.")
    if not (isinstance(pace, Real) and 0 < float(pace) <= MAX_PACE):
        span = f"above 0 and up to {MAX_PACE:,}"
        raise ValueError(f"pace takes the seconds between moves, {span}, not {reprlib.repr(pace)}.")
    color = choice("style", style, ("color", "print", "colour")) != "print"
    subject = as_match(match).state if isinstance(match, str | Game) else match
    if suffix not in (".html", ".json"):
        write_whole(path, _drawn(subject, suffix, float(pace), color, depth))
    elif not color or depth is not None:
        raise ValueError(f"style and depth are for figures, and not for {suffix}.")
    elif suffix == ".json":
        _match(subject, suffix).save(path)
    elif isinstance(subject, Review):
        subject.export(path)
    else:
        write_whole(path, _page(_match(subject, suffix)))


def _drawn(subject: Any, suffix: str, pace: float, color: bool, depth: int | None) -> str | bytes:
    if isinstance(subject, Match | Board | Review) and suffix in (".svg", ".gif") and depth is None:
        match = _match(subject, suffix)
        if suffix == ".svg":
            return Figure(lambda: _animation(match, pace), match.state).svg(color)
        if len(match.moves) > MAX_PAGES:
            raise ValueError(f"A GIF holds at most {MAX_PAGES} plies. Export HTML instead.")
        frames = [Figure(partial(picture, each), match.state) for each in _positions(match)]
        return _gif(frames, pace, color)
    if isinstance(subject, Sequence) and not hasattr(subject, "_repr_svg_"):
        pages = _pages(subject, suffix, depth)
        if suffix == ".gif":
            return _gif(pages, pace, color)
        return convert.pdf([each.svg(color) for each in pages])
    one = figure(subject, depth)
    if suffix == ".gif":
        raise ValueError("A GIF takes a match, or a list such as search.steps().")
    if suffix == ".tex":
        if not (trees := one.trees()):
            raise ValueError("TikZ is for trees. Export a PDF, and use \\includegraphics.")
        return tikz(trees, color)
    svg = one.svg(color)
    return svg if suffix == ".svg" else convert.png(svg) if suffix == ".png" else convert.pdf([svg])


def _pages(subjects: Sequence[Any], suffix: str, depth: int | None) -> list[Figure]:
    if not subjects:
        raise ValueError("The list is empty. A search has steps only if it recorded their order.")
    if suffix not in (".pdf", ".gif"):
        raise ValueError(f"A list goes to .pdf or .gif. For {suffix}, pick one, as in steps()[0].")
    if len(subjects) > MAX_PAGES:
        raise ValueError(
            f"That is {len(subjects):,} pages, and a file takes at most {MAX_PAGES}. "
            "Give a part, as in search.steps()[:50]."
        )
    return [figure(each, depth) for each in subjects]


def _gif(frames: list[Figure], pace: float, color: bool) -> bytes:
    if not GIF_PACES[0] <= pace <= GIF_PACES[1]:
        raise ValueError("A GIF's pace runs from {} to {} seconds.".format(*GIF_PACES))
    seconds = [pace] * (len(frames) - 1) + [pace * FINAL_PAUSE]
    return convert.gif([each.svg(color) for each in frames], seconds)


def _match(subject: Any, suffix: str) -> Match:
    if isinstance(subject, Board | Review):
        return subject.match
    if isinstance(subject, Match) or (isinstance(subject, State) and has_board(subject)):
        return as_match(subject)
    raise TypeError(f"Only a match goes to {suffix}, not {reprlib.repr(subject)}.")


def _positions(match: Match) -> list[Position]:
    positions = list(map(drawable, match.states, [None, *match.moves]))
    positions[-1] = replace(positions[-1], status=match.status)
    return positions


def _animation(match: Match, pace: float) -> str:
    if len(match.moves) > MAX_ANIMATED_PLIES:
        most = f"{MAX_ANIMATED_PLIES:,}"
        raise ValueError(f"An animation holds at most {most} plies. Export HTML instead.")
    happenings = list(map(events, match.states, match.moves))
    return animation(f"{match.game.title}. {match.status}", _positions(match), happenings, pace)


def _page(match: Match) -> str:
    if len(match.moves) > MAX_PLIES:
        raise ValueError(f"A replay holds at most {MAX_PLIES:,} plies. Save it as JSON instead.")
    game, states = match.game, match.states
    data = {
        "title": game.title,
        "players": match.players,
        "moves": match.moves,
        "scenes": [scene(states[0]), *map(scene, states[1:], states, match.moves)],
        "captions": [*map(caption, states[:-1]), match.status],
    }
    text = json.dumps(data).replace("<", "\\u003c")  # a name cannot close the script
    scripts = (
        f'<script type="application/json" id="match">{text}</script>\n'
        f'<script type="module">{asset("replay.js")}</script>'
    )
    return page(f"{game.title}. {match.status}", scripts, asset("replay.css"))
