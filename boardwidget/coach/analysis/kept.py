"""Analyses that a person made by clicking. Each is an ordinary analysis file in their folder."""

import re
import secrets
import time
from pathlib import Path

from ...draw.text import plural
from ...home import home, made
from ...rules import Game
from .file import FORMAT

LISTED = 20


def new_path(game: Game) -> Path:
    name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.json"
    return made(_folder(game)) / name


def recent(game: Game) -> list[Path]:
    """This game's files, from the one changed last."""
    paths = _folder(game).glob("*.json")
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)[:LISTED]


def summary(path: Path) -> str:
    """The first moves of an analysis and its size, read without replaying it."""
    try:
        data = FORMAT.read(path)
    except (OSError, ValueError):
        return "A damaged file"
    moves = data["match"]["moves"]
    start = " ".join([*moves[:6], "…"] if moves[6:] else moves)
    count = plural(len(moves) + len(data["variations"]), "move")
    return f"{start} ({count}, {plural(len(data['comments']), 'comment')})".strip()


def _folder(game: Game) -> Path:
    return home("analyses") / re.sub(r"\W", "-", game.name)[:80]
