"""Analyses that a person made by clicking. Each is an ordinary analysis file in their folder."""

import re
import secrets
import time
from pathlib import Path

from ...home import home
from ...record import file
from ...rules import Game

LISTED = 20


def new_path(game: Game) -> Path:
    folder = _folder(game)
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.json"


def recent(game: Game) -> list[Path]:
    """This game's files, from the one changed last."""
    paths = _folder(game).glob("*.json")
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)[:LISTED]


def summary(path: Path) -> str:
    """What tells one from another, with no need to replay it."""
    try:
        data = file.read(path)
        moves, comments = data["match"]["moves"], len(data["comments"])
        count = len(moves) + len(data["variations"])
        start = " ".join(moves[:6]) + " …" * (len(moves) > 6)
    except (OSError, ValueError, KeyError, TypeError):
        return "A damaged file"
    counts = f"{count} move{'s' * (count != 1)}, {comments} comment{'s' * (comments != 1)}"
    return f"{start} ({counts})".strip()


def _folder(game: Game) -> Path:
    return home() / "analyses" / re.sub(r"\W", "-", game.name)[:80]
