"""Moves as people write them. Matches and analyses are both read by this one grammar."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple
from urllib.parse import unquote

from ..rules import Game, IllegalMove, State, grid, moves

MAX_PLIES, MAX_NESTING = 100_000, 1_000
TOO_LONG = f"A record holds at most {MAX_PLIES:,} plies."

_QUOTES = r'"\u201c-\u201f\u2033«»\uff02'  # for a character class
TAG = re.compile(rf"\[\s*+(\w++)\s*+[{_QUOTES}]([^\[\]]*?)[{_QUOTES}]\s*+\]")
_TO = rf" ?[{moves.DASHES}:] ?"
_HALF = r"1[/\u2044]2"
_PROSE = r"(?<!\w)(?!pa(?:ss)?\b)[^\W\d_]{2,}+(?!\w)"  # a word that can be no move
_SQUARE = r"[a-z]\d+"
_TOKEN = re.compile(
    rf"""\{{(?P<comment>[^{{}}]*)\}}
    | (?:(?<!\S)[#%] | (?:;|//)(?=[ \t]*+(?:[ai][ ])?{_PROSE}[^;/\n]*+$))(?P<line_comment>.*)
    | \$\d+ | ```\w*$
    | (?<!\w)(?P<result>(?-x:1{_TO}0|0{_TO}1|{_HALF}{_TO}{_HALF}))(?!\w)
    | (?<!\w)(?P<score>(?-x:\d{{1,3}}{_TO}\d{{1,3}}))(?![\w.])
    | (?<=[ \n])(?P<unfinished>\*)(?![\w*])
    | (?<!\w)(?P<number>\d++)(?:\s?(?:\.+|:)|(?=\)|[ \t,;]++(?:[a-z]\d|pass\b)))
    | (?P<open>\() | (?P<close>\))
    | (?P<word>{_SQUARE}(?:[ ]?[x×:][ ]?{_SQUARE})?
        | [^\s,;.。、|/>→\[\]()'\u2018-\u201b\u2032`*_•·!?+\#=±∓⩲⩱∞{_QUOTES}{moves.DASHES}]+)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_JOIN = re.compile(rf"(?: ?{moves.LINK} ?)?")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


class Token(NamedTuple):
    """A word is a move or half of one. "open" and "close" enclose a variation."""

    kind: Literal["word", "comment", "open", "close"]
    text: str = ""
    joined: bool = False  # to the word before, by a dash or by nothing


class Movetext(NamedTuple):
    tokens: list[Token]
    result: str | None = None  # "1-0", "0-1", "1/2-1/2" or "*"


def unquoted(text: str) -> str:
    """`text` without the marks with which mail quotes it, and with plain line ends."""
    return re.sub(r"(?m)^(?:[ \t]*>)+", "", "\n".join(text.splitlines()))


def parse(text: str, game: Game, *, in_message: bool = False) -> Movetext:
    """Split `text` up, without playing it. In a message, anything may follow the result.

    Parentheses after a move hold a variation, or a comment if there is prose in them.
    """
    text = _normalized(text)
    # Where pieces drop and no square is named, digits are columns: "4453", or "1. 4 4 2. 5 3".
    columns = game.gravity and not re.search(_SQUARE, re.sub(r"\{[^{}]*\}", "", text), re.I)
    numbered = not columns or re.match(r"\W*(?:1[.)]|\d+\.+\s+\d)", text)
    tokens: list[Token] = []
    opened: list[tuple[int, int]] = []  # each open parenthesis, in `tokens` and in `text`
    remarks: set[int] = set()  # those of them that hold prose
    word_end, grouping = 0, False
    for count, found in enumerate(_TOKEN.finditer(text)):
        if count > 5 * MAX_PLIES or len(opened) > MAX_NESTING:
            raise ValueError(f"{TOO_LONG} Variations nest at most {MAX_NESTING:,} deep.")
        kind, written = found.lastgroup, found[found.lastgroup or 0]
        if columns and (kind == "score" or (kind == "number" and not numbered)):
            kind, written = "word", re.sub(r"\D", "", written)
        if kind == "word":
            joined = bool(_JOIN.fullmatch(text, word_end, found.start()))
            tokens.append(Token("word", written, joined))
            word_end = found.end()
            if opened and re.search(_PROSE, written, re.I):
                remarks.add(opened[-1][1])
        elif kind in ("comment", "line_comment"):
            tokens.append(_comment(written))
        elif kind == "open" and not (grouping := grouping or not word_end):
            opened.append((len(tokens), found.end()))
            tokens.append(Token("open"))
        elif kind == "close" and opened:
            first, start = opened.pop()
            tokens.append(Token("close"))
            if start in remarks:
                tokens[first:] = [_comment(text[start : found.start()])]
        elif (kind in ("result", "score") or (kind == "unfinished" and in_message)) and not opened:
            if not in_message and re.search(_SQUARE, text[found.end() :], re.I):
                raise IllegalMove("More moves follow the result. Give one match at a time.")
            return Movetext(tokens, plain_result(written))
    if opened:
        raise IllegalMove("A variation opens with ( and is never closed.")
    return Movetext(tokens)


def _normalized(text: str) -> str:
    """Full-width and invisible characters made plain, except in comments."""
    parts = re.split(r"(\{[^{}]*\})", unquoted(text))
    parts[::2] = [unicodedata.normalize("NFKC", _INVISIBLE.sub("", each)) for each in parts[::2]]
    return "".join(parts)


def _comment(written: str) -> Token:
    """A comment's own line ends are percent-encoded, so any others come from rewrapping."""
    return Token("comment", unquote(" ".join(line.strip() for line in written.split("\n"))))


def plain_result(written: str) -> str:
    """A result or a score such as "34-30" as "1-0", "0-1", "1/2-1/2" or "*"."""
    if not (numbers := [int(each) for each in re.findall(r"\d{1,3}", written)]):
        return "1/2-1/2" if "½" in written else "*"
    first, second = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
    return "1/2-1/2" if first == second else "1-0" if first > second else "0-1"


def main_line(tokens: Iterable[Token]) -> deque[Token]:
    """The words outside every variation. Too many for a record are refused, not played."""
    words, depth = deque[Token](), 0
    for token in islice(tokens, 5 * MAX_PLIES):
        depth += (token.kind == "open") - (token.kind == "close")
        if token.kind == "word" and not depth:
            words.append(token)
    return words


def take_move(state: State, words: deque[Token]) -> str:
    """Take the next legal move from the front of `words`.

    Two squares are one move where pieces move, "4453" is four where they drop, and a pass may be
    left out where it is the only move.
    """
    legal = state.legal_moves()
    if legal == (moves.PASS,):
        if str(words[0].text).strip().lower() in (moves.PASS, "pa"):
            words.popleft()
        return moves.PASS
    word = words.popleft().text
    one_digit_columns = state.game.gravity and grid.dimensions(state.game.size)[0] < 10
    if one_digit_columns and isinstance(word, str) and re.fullmatch(r"\d{2,}", word):
        words.extendleft(Token("word", digit) for digit in reversed(word[1:]))
        word = word[0]
    elif words and words[0].joined and moves.moves_pieces(legal):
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
