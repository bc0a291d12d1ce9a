"""A tree as PGN writes one: `1. c3 {a comment} d4 (1… e4 2. d4) 2. e2`."""

import re
from collections import deque
from collections.abc import Iterator
from urllib.parse import quote

from ...record import Match
from ...record import text as match_text
from ...record.notation import MAX_PLIES, TOO_LONG, Token, move_name, take_move
from ...rules import IllegalMove
from .tree import Entry, Variation, checked_comment, entries

_RESERVED = re.compile(r"[{}\[\]\n]|%(?=[0-9a-fA-F]{2})")  # percent-encoded in a comment


def labelled(root: Variation) -> Iterator[tuple[Entry, str]]:
    """Each move, with its number wherever a reader needs it."""
    before = None
    for entry in entries(root):
        node = entry.node
        follows = before is not None and node.parent is before and not before.comment
        is_reply = follows and node.ply % 2 == 0
        yield entry, node.move if is_reply else move_name(node.ply - 1, node.move)
        before = node


def write_moves(root: Variation) -> str:
    parts, depth = [_comment(root)], 0
    for (node, level, opens), label in labelled(root):
        outer_level, bracket = (level - 1, "(") if opens else (level, "")
        parts.append(f"{')' * (depth - outer_level)} {bracket}{label}{_comment(node)}")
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
    tokens = deque(match_text.read(text, root.state).tokens)
    node, outer = root, list[Variation]()
    leading: list[str] | None = None  # the comments of a variation that has had no move yet
    while tokens:
        if tokens[0].kind == "word":
            node, comments, leading = _played(node, tokens), leading or [], None
        elif (token := tokens.popleft()).kind == "open":
            outer.append(node)
            node, comments, leading = node.parent or node, [], []
        elif token.kind == "close":
            node, comments, leading = outer.pop(), leading or [], None
        elif leading is None:
            comments = [token.text]
        else:
            comments, leading = [], [*leading, token.text]
        if comments:
            node.comment = checked_comment(" ".join([node.comment, *comments]))


def _played(node: Variation, tokens: deque[Token]) -> Variation:
    if node.ply >= MAX_PLIES:
        raise ValueError(TOO_LONG)
    try:
        return node.add(take_move(node.state, tokens))
    except IllegalMove as error:
        raise IllegalMove(f"In a variation at move {node.ply // 2 + 1}: {error}") from None
