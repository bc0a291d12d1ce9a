"""A match as a file that anyone can watch, with no kernel."""

import json
import reprlib
from dataclasses import replace
from numbers import Real
from os import PathLike
from pathlib import Path

from ..draw.animation import animation
from ..draw.page import page
from ..files import write_whole
from ..presenters.scene import events, scene
from ..record import Match, as_match
from ..rules import caption, drawable
from .base import asset
from .board import Board
from .review import Review

MAX_PLIES, MAX_ANIMATED_PLIES = 10_000, 1_000
MAX_PACE = 86_400


def export(match: Match | Board | Review, path: str | PathLike[str], *, pace: float = 1.0) -> None:
    """Write a match as an animated picture (.svg), a page that replays it (.html), or its .json.

    Args:
        match: A match, a board or a review. A review's page has its grades and lessons.
        path: The file, whose ending chooses the kind.
        pace: The seconds between the moves of an animated picture.

    >>> bw.export(bw.Match.from_moves("oustwit", "c3 d4"), "game.svg")
    """
    kind = Path(path).suffix.lower()
    if isinstance(match, Review) and kind in (".html", ".htm"):
        match.export(path)
        return
    match = match.match if isinstance(match, Board | Review) else as_match(match)
    if not (isinstance(pace, Real) and 0 < float(pace) <= MAX_PACE):
        span = f"above 0 and up to {MAX_PACE:,}"
        raise ValueError(f"pace takes the seconds between moves, {span}, not {reprlib.repr(pace)}.")
    if kind == ".svg":
        write_whole(path, _animation(match, pace))
    elif kind in (".html", ".htm"):
        write_whole(path, _page(match))
    elif kind == ".json":
        match.save(path)
    else:
        raise ValueError(f"The file's name must end in .svg, .html or .json, not {kind!r}.")


def _animation(match: Match, pace: float) -> str:
    if len(match.moves) > MAX_ANIMATED_PLIES:
        most = f"{MAX_ANIMATED_PLIES:,}"
        raise ValueError(f"An animation holds at most {most} plies. Export HTML instead.")
    positions = list(map(drawable, match.states, [None, *match.moves]))
    positions[-1] = replace(positions[-1], status=match.status)
    happenings = list(map(events, match.states, match.moves))
    return animation(f"{match.game.title}. {match.status}", positions, happenings, pace)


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
