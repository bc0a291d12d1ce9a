"""The proof file: versioned text, in gzip. docs/formats.md describes it."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Mapping
from os import PathLike
from typing import Any

from ...files import INTEGER, TEXT, Format, dict_of, list_of, object_with, read_at_most, write_whole
from ...rules import State, as_game

MAX_PLIES, MAX_ENTRIES = 200, 1_000_000
MAX_BYTES = 64_000_000  # before compression
LAST_LINE = "end"
TOO_BIG = f"A proof file takes at most {MAX_ENTRIES:,} positions, and {MAX_BYTES // 10**6} MB."

_FIELDS = object_with(
    game=object_with(name=TEXT, options={"type": "object"}),
    start=object_with(pieces=dict_of(list_of(TEXT)), turn=TEXT),
    winner=TEXT,
    plies=INTEGER | {"minimum": 0, "maximum": MAX_PLIES},
)
HEADER = Format("boardwidget-proof", "proof", {1: _FIELDS}, megabytes=1)  # the first line
_ENTRY = re.compile(r"\s*(\S+)\s+(\S+)\s+([0-9]{1,3})\s*")
Entries = Mapping[str, tuple[str, int]]


def write(
    path: str | PathLike[str], start: State, winner: str, plies: int, entries: Entries
) -> None:
    header = HEADER.header | {
        "game": {"name": start.game.name, "options": start.game.options},
        "start": _position(start),
        "winner": winner,
        "plies": plies,
    }
    _require_loadable(header, start)
    rows = sorted(f"{key} {move} {left}" for key, (move, left) in entries.items())
    text = "\n".join([json.dumps(header), *rows, LAST_LINE, ""]).encode()
    if len(rows) > MAX_ENTRIES or len(text) > MAX_BYTES:
        raise ValueError(TOO_BIG)
    write_whole(path, gzip.compress(text, mtime=0))


def read(path: str | PathLike[str]) -> tuple[State, str, int, Entries]:
    """The start, the winner, the plies and the entries."""
    first, _, body = _text(path).strip().partition("\n")
    header = HEADER.loads(first, str(path))
    if body.count("\n") > MAX_ENTRIES:
        raise ValueError(TOO_BIG)
    *rows, last = body.split("\n")
    if last.strip() != LAST_LINE:
        raise ValueError(f"{path} is cut off: its last line is not {LAST_LINE!r}.")

    start = _start(header)
    entries = {}
    for number, row in enumerate(rows, 2):
        if found := _ENTRY.fullmatch(row):
            entries[found[1]] = found[2], int(found[3])
        elif row.strip():
            raise ValueError(f"Line {number} of {path} is not a position, a move and a number.")
    return start, start.game.side(header["winner"]), int(header["plies"]), entries


def _text(path: str | PathLike[str]) -> str:
    """The file's text, also if it was unzipped and saved again by an editor."""
    data = read_at_most(path, MAX_BYTES, TOO_BIG)
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise ValueError(f"{path} is cut off or damaged: it cannot be unzipped.") from None
    if len(data) > MAX_BYTES:
        raise ValueError(TOO_BIG)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is damaged, or was not saved as UTF-8.") from None


def _position(state: State) -> dict[str, Any]:
    pieces = {side: list(state.pieces(side)) for side in state.game.sides}
    return {"pieces": pieces, "turn": state.turn}


def _start(header: dict[str, Any]) -> State:
    game, start = as_game(header["game"]["name"], **header["game"]["options"]), header["start"]
    if start == _position(game.start()):
        return game.start()
    if start["pieces"].keys() != set(game.sides):
        raise ValueError(f"This proof is damaged: its start is not a position of {game.title}.")
    first, second = (start["pieces"][side] for side in game.sides)
    return game.position(first, second, start["turn"])


def _require_loadable(header: dict[str, Any], start: State) -> None:
    problem = f"This proof of {start.game.title} could not be loaded again."
    try:
        again = _start(json.loads(json.dumps(header)))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{problem} {error}") from None
    if again != start:
        raise ValueError(f"{problem} Its game's options and its pieces do not give the same start.")
