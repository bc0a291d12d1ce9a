"""A match as text in the manner of PGN, which survives a chat message. See docs/api.md."""

import json
import re
import reprlib
import textwrap
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from ..files import refuse_newer
from ..rules import Game, Outcome, State, as_state
from . import file
from .notation import TAG, Token, parse, plain_result, unquoted, write_moves

VERSION = 1
# Chat programs curl quotes, join hyphens, fold spaces and read Markdown. What they might change
# in a tag's value is percent-encoded.
_FRAGILE = re.compile(r"[^\w .,=/()+-]|(?<![^\W_])_|_(?![^\W_])|(?<=[ .-])[.-]|(?<= ) |^ | $")


def result(game: Game, outcome: Outcome | None) -> str:
    if outcome is None:
        return "*"
    return {game.sides[0]: "1-0", game.sides[1]: "0-1", None: "1/2-1/2"}[outcome.winner]


def write(data: dict[str, Any], game: Game, outcome: Outcome | None) -> str:
    """The text for `data`, the content of a match file."""
    tags = [("Boardwidget", VERSION), ("Game", game.name)]
    tags += [("Option", f"{key}={_option_text(value)}") for key, value in game.options.items()]
    if size := data["game"].get("size"):
        tags.append(("Size", "x".join(map(str, size))))
    if (start := data["start"]) != file.position(game.start()):
        tags.append(("Start", "/".join([*map(" ".join, start["pieces"].values()), start["turn"]])))
    tags += zip(("First", "Second"), data["players"].values(), strict=True)
    tags += zip(("FirstType", "SecondType"), data.get("kinds", {}).values(), strict=False)
    tags += [("MoveLimit", data["move_limit"]), ("Plies", len(data["moves"]))]
    tags.append(("Termination", outcome and outcome.reason))
    lines = [f'[{tag} "{_encoded(str(value))}"]' for tag, value in tags if value is not None]
    # A line breaks only before a move's number.
    pairs = re.sub(r" (?!\d)", "_", write_moves(data["moves"]))
    moves = textwrap.fill(f"{pairs} {result(game, outcome)}".strip(), 72, break_on_hyphens=False)
    return "\n".join([*lines, "", moves.replace("_", " "), ""])


@dataclass(frozen=True)
class Parts:
    """What a text says of its match. None stands for what it leaves unsaid."""

    start: State
    tokens: list[Token]
    players: tuple[str | None, str | None]
    kinds: file.Kinds
    move_limit: int | None
    plies: int | None
    termination: str | None
    result: str | None


def read(text: str, default: State | Game | str | None) -> Parts:
    """Whatever stands before the first tag or after the result is the rest of the message."""
    text = unquoted(text)
    tags, options, end = dict[str, str](), dict[str, Any](), 0
    for found in TAG.finditer(text):
        if end and (found[1].lower() in tags) and text[end : found.start()].strip():
            raise ValueError("This text holds more than one match. Give one at a time.")
        tag, end = found[1].lower(), found.end()
        value = unquote(" ".join(found[2].split()), errors="surrogatepass")
        if tag == "option":
            key, _, value = value.partition("=")
            options[key.strip()] = _option_value(value.strip())
        else:
            tags[tag] = value
    refuse_newer("This text", _number(tags, "Boardwidget"), VERSION)
    if not text.strip("\ufeff \t\n"):
        raise ValueError("This text is empty.")
    start = _start(tags, options, default)
    tokens, score = parse(text[end:], start.game, in_message=bool(tags))
    if score is None and "boardwidget" in tags and ("termination" in tags or "plies" not in tags):
        raise ValueError("This text stops before its result. Copy all of it.")
    score = score or (plain_result(tags["result"]) if "result" in tags else None)
    # Other programs name a player's tag for their side, and write "?" for an unknown one.
    by_side = [tags.get(side.lower(), "").strip("?") or None for side in start.game.sides]
    players = tags.get("first", by_side[0]), tags.get("second", by_side[1])
    stated = [tags.get(tag, "").lower() for tag in ("firsttype", "secondtype")]
    kinds = file.migrated_kinds(stated, players)
    numbers = _number(tags, "MoveLimit"), _number(tags, "Plies")
    return Parts(start, tokens, players, kinds, *numbers, tags.get("termination"), score)


def _start(
    tags: dict[str, str], options: dict[str, Any], default: State | Game | str | None
) -> State:
    if "game" in tags:
        size = [int(each) for each in re.findall("[0-9]{1,9}", tags.get("size", ""))]
        start: State = file.game({"name": tags["game"], "options": options, "size": size}).start()
    elif default is None or options or tags.keys() & {"plies", "start"}:
        raise ValueError('This text does not say its game, in a line such as [Game "its name"].')
    else:
        start = as_state(default)
    if "start" not in tags:
        return start
    if len(parts := tags["start"].split("/", 2)) != 3:
        raise ValueError('Start takes each side\'s squares and the turn, as in "a1 b2/c3/blue".')
    return start.game.position(*parts)


def _number(tags: dict[str, str], tag: str) -> int | None:
    value = tags.get(tag.lower())
    if value is not None and not re.fullmatch("[0-9]{1,16}", value):
        raise ValueError(f"{tag} takes a whole number, not {reprlib.repr(value)}.")
    return None if value is None else int(value)


def _encoded(value: str) -> str:
    def escape(found: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in found[0].encode(errors="surrogatepass"))

    return _FRAGILE.sub(escape, value)


def _option_text(value: Any) -> str:
    """JSON, but a word needs no quotes."""
    bare = isinstance(value, str) and value.isidentifier() and _option_value(value) == value
    return value if bare else json.dumps(value)


def _option_value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
