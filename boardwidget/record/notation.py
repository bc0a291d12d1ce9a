"""Moves as people write them."""

import re
from collections.abc import Sequence

# "12.", "12...", "12)", or a bare "12" before a square; but not the digits that end "c3."
_MOVE_NUMBER = re.compile(r"(?<!\w)\d++\s?(?:[.…]+|[):])|(?<!\w)\d++(?=[ \t,;]++[a-z]\d)", re.I)
# A square, which another may follow with no gap, or else whatever stands between separators.
_WORD = re.compile(r"""[a-zA-Z]\d+|[^\s,;.…|/\-–>→\[\]()"'\ufeff]+""")


def read_moves(text: str) -> list[str]:
    """The words of `text` that should be moves. The rules then judge each one."""
    return _WORD.findall(_MOVE_NUMBER.sub(" ", text))


def move_name(index: int, move: str) -> str:
    """`moves[index]` with its number: "4. c3" for the first of a pair, "4… c3" for the second."""
    return f"{index // 2 + 1}{'…' if index % 2 else '.'} {move}"


def write_moves(moves: Sequence[str]) -> str:
    """Moves in numbered pairs: "1. c3 d4 2. e2"."""
    pairs = (" ".join(moves[at : at + 2]) for at in range(0, len(moves), 2))
    return " ".join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1))
