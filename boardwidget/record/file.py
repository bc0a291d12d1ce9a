"""The match file: versioned JSON. docs/records.md describes it."""

import json
import secrets
from collections.abc import Callable, Sequence
from functools import cache
from os import PathLike, fsync
from pathlib import Path
from typing import Any

from ..rules import Outcome, State, as_game
from ..rules.catalog import BUILT_IN

FORMAT, VERSION = "boardwidget-match", 1
MAX_BYTES = 5_000_000
TOO_BIG = f"A record takes at most {MAX_BYTES // 1_000_000} MB."
CONCESSIONS = ("resignation", "forfeit")


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


_TEXT = {"type": "string"}
_TEXT_OR_NULL = {"type": ["string", "null"]}
_SQUARES = {"type": "array", "items": _TEXT}
_SCHEMA = _object(
    version={"type": "integer", "enum": [VERSION]},
    game=_object(name=_TEXT, options={"type": "object"}),
    start=_object(pieces={"type": "object", "additionalProperties": _SQUARES}, turn=_TEXT),
    players={"type": "object", "additionalProperties": _TEXT_OR_NULL},
    move_limit={"type": ["integer", "null"]},
    moves=_SQUARES,
    ending=_object(winner=_TEXT_OR_NULL, reason=_TEXT) | {"type": ["object", "null"]},
)


def content(
    start: State,
    moves: Sequence[str],
    players: Sequence[str | None],
    move_limit: int | None,
    outcome: Outcome | None,
) -> dict[str, Any]:
    game = start.game
    data = {
        "format": FORMAT,
        "version": VERSION,
        "game": {"name": game.name, "options": game.options},
        "start": _position(start),
        "players": dict(zip(game.sides, players, strict=True)),
        "move_limit": move_limit,
        "moves": list(moves),
        "ending": ending(outcome),
    }
    if type(game) not in BUILT_IN.values():
        _require_loadable(data, start)
    return data


def _require_loadable(data: dict[str, Any], start: State) -> None:
    """A game of the user's own is saved only if its name and options make it again."""
    problem = f"This match of {type(start.game).__name__} could not be loaded again."
    advice = "Give the class its own `name`, and keep each argument in an attribute of that name."
    try:
        again = checked_start(json.loads(json.dumps(data)))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{problem} {advice} ({error})") from None
    looks = [(type(each.game).__name__, each.game.size, _position(each)) for each in (start, again)]
    if looks[0] != looks[1]:
        raise ValueError(f"{problem} It would load as {again.game!r}. {advice}")


def ending(outcome: Outcome | None) -> dict[str, Any] | None:
    return {"winner": outcome.winner, "reason": outcome.reason} if outcome else None


def checked_start(data: Any) -> State:
    """The start position of a file's content, which must have the right version and shape."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError("This is not a boardwidget match file.")
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise ValueError(
            f"This match file has version {data['version']}, newer than the {VERSION} that this "
            "boardwidget reads. Upgrade boardwidget to open it."
        )
    try:
        _validator()(data, name_prefix="file")
    except ValueError as error:
        raise ValueError(f"This match file is damaged: {error}.") from None
    game = as_game(data["game"]["name"], **data["game"]["options"])
    if data["start"] == _position(game.start()):
        return game.start()
    pieces = data["start"]["pieces"]
    if pieces.keys() != set(game.sides):
        raise ValueError(f"This match file is damaged: its start needs {' and '.join(game.sides)}.")
    return game.position(pieces[game.sides[0]], pieces[game.sides[1]], data["start"]["turn"])


def dumps(data: dict[str, Any]) -> str:
    """JSON with a line for each field, so that the file reads and diffs well."""
    fields = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    text = "{\n" + ",\n".join(fields) + "\n}\n"
    if len(text) > MAX_BYTES:
        raise ValueError(TOO_BIG)
    return text


def read(path: str | PathLike[str]) -> Any:
    with Path(path).expanduser().open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(TOO_BIG)
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is damaged, or is not a match file: {error}.") from None


def write(path: str | PathLike[str], text: str) -> None:
    """Write beside the target, then rename, so that no reader meets half a file."""
    target = Path(path).expanduser().resolve()
    if target.is_dir():
        raise IsADirectoryError(f"{target} is a folder. Give the name of a file.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {target.parent} to save in.")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
            stream.flush()
            fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _position(state: State) -> dict[str, Any]:
    pieces = {side: list(state.pieces(side)) for side in state.game.sides}
    return {"pieces": pieces, "turn": state.turn}


@cache
def _validator() -> Callable[..., object]:
    import fastjsonschema

    validator: Callable[..., object] = fastjsonschema.compile(_SCHEMA)
    return validator
