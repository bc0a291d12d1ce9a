"""Moves as people write them."""

import re
from collections.abc import Sequence

# "12." or "12..." or "12)", unless the digits end a square's name, as in "c3."
_MOVE_NUMBER = re.compile(r"(?<!\w)\d+\s?(?:[.…]+|[):])")
_WORD = re.compile(r"""[^\s,;.…|/\-–>→\[\]()"'\ufeff]+""")


def read_moves(text: str) -> list[str]:
    """The words of `text` that should be moves. The rules then judge each one."""
    return _WORD.findall(_MOVE_NUMBER.sub(" ", text))


def write_moves(moves: Sequence[str]) -> str:
    """Moves in numbered pairs: "1. c3 d4 2. e2"."""
    pairs = (" ".join(moves[at : at + 2]) for at in range(0, len(moves), 2))
    return " ".join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1))
