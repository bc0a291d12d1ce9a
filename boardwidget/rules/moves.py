"""The three kinds of move: a square "c3", two squares "a1a2", and "pass"."""

import re
import unicodedata
from dataclasses import replace

from ..draw.position import Drawing

PASS = "pass"

_SQUARE = "[a-z][0-9]{1,3}"
DASHES = r"\-\u2010-\u2015\u2212"  # for a character class
# What people write between a move's two squares. An x is a file when a digit follows it.
LINK = rf"(?:[{DASHES}→:×]|->|x(?![0-9]))"
_MOVE = re.compile(f"({_SQUARE})(?:{LINK}?({_SQUARE}))?")


def squares(move: str) -> tuple[str, ...]:
    """The squares that a move names: none for a pass, one, or where from and where to."""
    found = _MOVE.fullmatch(move)
    return tuple(filter(None, found.groups())) if found else ()


def target(move: str | None) -> str | None:
    """The square that a move is shown on: where its piece ends up. A pass has none."""
    named = squares(move) if move else ()
    return named[-1] if named else None


def tidy(text: str) -> str:
    """A move as `legal_moves` writes it: "A1 - A2!" is "a1a2". Other text is only lowered."""
    word = "".join(unicodedata.normalize("NFKC", text).split()).lower().rstrip("!?+#")
    return "".join(squares(word)) or word


def drawn(drawing: Drawing) -> Drawing:
    """A drawing may name a move in place of a square. A move of two squares is an arrow."""
    named = squares(drawing.square)
    return replace(drawing, square=named[0], to=named[1]) if len(named) == 2 else drawing


def moves_pieces(moves: tuple[str, ...]) -> bool:
    """Whether any of `moves` goes from one square to another."""
    return any(len(squares(move)) == 2 for move in moves)
