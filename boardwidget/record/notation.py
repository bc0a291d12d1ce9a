"""Moves as people write them."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..rules import IllegalMove, State, moves

_QUOTES = r'"\u201c-\u201f\u2033«»\uff02'  # for a character class
TAG = re.compile(rf"\[\s*+(\w++)\s*+[{_QUOTES}]([^\[\]]*?)[{_QUOTES}]\s*+\]")
_ZERO, _HALF, _ONE = r"[0\uff10]", r"(?:1[/\u2044]2|½)", r"[1\uff11]"
_TO = rf" ?[{moves.DASHES}\uff0d:] ?"
RESULT = re.compile(rf"(?<!\w)(?:{_ONE}{_TO}{_ZERO}|{_ZERO}{_TO}{_ONE}|{_HALF}{_TO}{_HALF})(?!\w)")

_PROSE = r"(?<!\w)(?!pass\b)[^\W\d_]{2,}+(?!\w)"  # a word that can be no move
_COMMENT = re.compile(
    r"\{[^{}]*\}|\$\d+|```\w*$|(?<!\S)[#%].*"
    # These also stand between moves, so they begin a comment only if words follow.
    rf"|(?:;|//)[ \t]*+(?:[ai] )?{_PROSE}[^;/\n]*+$",
    re.IGNORECASE | re.MULTILINE,
)
_ASIDE = re.compile(rf"\A\s*+\d++\s?\.|{_PROSE}", re.IGNORECASE)
# "12.", "12...", "12)", or a bare "12" before a move; but not the digits that end "c3."
_MOVE_NUMBER = re.compile(
    r"(?<!\w)\d++(?:\s?(?:\.+|[):])|(?=[ \t,;]++(?:[a-z]\d|pass\b)))", re.IGNORECASE
)
_SQUARE = re.compile(r"[a-zA-Z]\d+")
# A capture; a square, which another may follow with no gap; or whatever stands between separators.
_WORD = re.compile(
    rf"{_SQUARE.pattern}(?: ?[xX×:] ?{_SQUARE.pattern})?"
    rf"|[^\s,;.。、|/>→\[\]()'\u2018-\u201b\u2032`*_•·!?+#=±∓⩲⩱∞{_QUOTES}{moves.DASHES}]+"
)
_JOIN = re.compile(rf"(?: ?{moves.LINK} ?)?")


class Word(NamedTuple):
    """What should be a move, or half of one."""

    text: str
    joined: bool = False  # to the word before, by a dash or by nothing


def read_words(text: str) -> Iterator[Word]:
    """The words of `text` without its numbers, comments, variations and result."""
    if TAG.search(text):
        raise IllegalMove("This text has tags as well as moves. Read it with Match.from_text.")
    text = re.sub("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]", "", text)  # unseen
    text = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
    text = _without_asides(_COMMENT.sub(" ", text))
    text, *rest = RESULT.split(text, maxsplit=1)
    if rest and _SQUARE.search(rest[0]):
        raise IllegalMove("More moves follow the result. Give one match at a time.")
    text, end = _MOVE_NUMBER.sub("\n", text), 0
    for found in _WORD.finditer(text):
        yield Word(found[0], bool(_JOIN.fullmatch(text, end, found.start())))
        end = found.end()


def _without_asides(text: str) -> str:
    """After the first move, parentheses that hold words or numbered moves are no part of it."""
    first = _SQUARE.search(text)
    end = len(text) if first is None else first.end()
    if "(" in text[:end]:  # the moves themselves are in parentheses
        return text
    kept, depth, opened = [text[:end]], 0, 0
    for found in re.compile("[()]").finditer(text, end):
        if found[0] == "(":
            opened, depth = opened if depth else found.start(), depth + 1
        elif depth and not (depth := depth - 1) and _ASIDE.search(text[opened + 1 : found.start()]):
            kept.append(text[end:opened])
            end = found.end()
    return kept[0] + " ".join([*kept[1:], text[end:]])


def take_move(state: State, words: deque[Word]) -> str:
    """The legal move that `words` begin with. Two squares are one move where pieces move."""
    word = words.popleft().text
    if words and words[0].joined and moves.moves_pieces(legal := state.legal_moves()):
        pair = moves.tidy(word + words[0].text)
        halves = len(moves.squares(pair)) == 2
        if halves and (pair in legal or moves.tidy(word) not in legal):
            word += words.popleft().text
    return state.parse_move(word)


def move_name(index: int, move: str) -> str:
    """`moves[index]` with its number: "4. c3" for the first of a pair, "4… c3" for the second."""
    return f"{index // 2 + 1}{'…' if index % 2 else '.'} {move}"


def write_moves(played: Sequence[str]) -> str:
    """Moves in numbered pairs: "1. c3 d4 2. e2"."""
    pairs = (" ".join(played[at : at + 2]) for at in range(0, len(played), 2))
    return " ".join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1))
