"""A tree as PGN writes one: `1. c3 {a comment} d4 (1… e4 2. d4) 2. e2`."""

import re
from collections import deque
from collections.abc import Iterator
from urllib.parse import quote, unquote

from ...record import Match
from ...record import text as match_text
from ...record.notation import RESULT, TAG, move_name, read_words, take_move
from ...rules import IllegalMove
from .tree import Entry, Variation, checked_comment, entries

_RESERVED = re.compile(r"[{}\[\]\n]|%(?=[0-9a-fA-F]{2})")  # percent-encoded in a comment
_PART = re.compile(r"(\{[^{}]*\}|[()])")
_NUMBERED = re.compile(r"\s*\d+\s?[.…]")


def labelled(root: Variation) -> Iterator[tuple[Entry, str]]:
    """Each move, with its number wherever a reader needs it."""
    before = None
    for entry in entries(root):
        node = entry.node
        follows = before is not None and node.parent is before and not before.comment
        yield (
            entry,
            node.move if follows and not node.ply % 2 else move_name(node.ply - 1, node.move),
        )
        before = node


def write_moves(root: Variation) -> str:
    parts, depth = [_comment(root)], 0
    for (node, level, opens), label in labelled(root):
        parts.append(f"{')' * (depth - level + opens)} {'(' * opens}{label}{_comment(node)}")
        depth = level
    return ("".join(parts) + ")" * depth).strip()


def write(match: Match, root: Variation) -> str:
    """The main line's text, with the whole tree in place of its moves."""
    tags = match.to_text().partition("\n\n")[0]
    ending = f"{write_moves(root)} {match_text.result(match.game, match.outcome)}"
    return f"{tags}\n\n{ending.strip()}\n"


def _comment(node: Variation) -> str:
    text = _RESERVED.sub(lambda found: quote(found[0]), node.comment)
    return f" {{{text}}}" if text else ""


def annotate(root: Variation, text: str) -> None:
    """Add the comments and variations of a text to its main line, which `root` already has."""
    start = max((found.end() for found in TAG.finditer(text)), default=0)
    parts = _PART.split(text[start:])
    node, last, outer = root, root.end(), list[Variation]()
    aside = 0  # how deep in parentheses that hold no numbered move
    for at, part in enumerate(parts):
        if part == "(" and not aside and _NUMBERED.match(parts[at + 1]) and node.parent:
            outer.append(node)
            node = node.parent
        elif part == "(" or (aside and part == ")"):
            aside += 1 if part == "(" else -1
        elif part == ")":
            node = outer.pop() if outer else node
        elif at % 2:
            node.comment = checked_comment(f"{node.comment} {unquote(part[1:-1])}")
        elif outer and not aside:
            node = _extended(node, part)
        elif not aside:
            node = _followed(node, last, part)
            if node is last and RESULT.search(part):
                return


def _extended(node: Variation, text: str) -> Variation:
    words = deque(read_words(text))
    while words:
        try:
            node = node.add(take_move(node.state, words))
        except IllegalMove as error:
            raise IllegalMove(f"In a variation at move {node.ply // 2 + 1}: {error}") from None
    return node


def _followed(node: Variation, last: Variation, text: str) -> Variation:
    """As far along the main line as `text` goes. What follows its end is the rest of a message."""
    words = deque(read_words(RESULT.split(text, maxsplit=1)[0]))
    while words and node is not last:
        node = node.add(take_move(node.state, words))
    return node
