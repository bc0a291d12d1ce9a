"""The match file: versioned JSON. docs/formats.md describes it."""

import json
import re
import reprlib
from collections.abc import Sequence
from typing import Any, Literal, get_args

from ..files import TEXT, TEXT_OR_NULL, Format, dict_of, list_of, object_with
from ..rules import Game, Outcome, State, as_game, grid
from ..rules.catalog import built_in
from ..rules.editing import outdated_note

CONCESSIONS = ("resignation", "forfeit")
PlayerKind = Literal["person", "program", "mixed"]  # "mixed": both have moved for the side
Kinds = tuple[PlayerKind | None, PlayerKind | None]  # None where it is not known
# The names under which the built-in players appear in records that have no kinds.
BUILT_IN_NAME = re.compile("Level [1-8]|Easy|Medium|Hard|Perfect|Random")

_SCHEMA = object_with(
    game=object_with(name=TEXT, options={"type": "object"}),
    start=object_with(pieces=dict_of(list_of(TEXT)), turn=TEXT),
    players=dict_of(TEXT_OR_NULL),
    move_limit={"type": ["integer", "null"]},
    moves=list_of(TEXT),
    ending=object_with(winner=TEXT_OR_NULL, reason=TEXT) | {"type": ["object", "null"]},
)
_SCHEMA["properties"]["kinds"] = dict_of({"enum": [*get_args(PlayerKind), None]})  # optional
# Version 2 added oblong boards, passes and moves of two squares, in the same fields.
MATCH_FILE = Format("boardwidget-match", "match file", {1: _SCHEMA, 2: _SCHEMA})


def content(
    states: Sequence[State],
    moves: Sequence[str],
    players: Sequence[str | None],
    kinds: Kinds,
    move_limit: int | None,
    outcome: Outcome | None,
) -> dict[str, Any]:
    start, game = states[0], states[0].game
    data: dict[str, Any] = {
        **MATCH_FILE.header,
        "game": {"name": game.name, "options": game.options},
        "start": position(start),
        "players": dict(zip(game.sides, players, strict=True)),
        "move_limit": move_limit,
        "moves": list(moves),
        "ending": ending(outcome),
    }
    if any(kinds):
        data["kinds"] = dict(zip(game.sides, kinds, strict=True))
    if type(game) not in built_in().values():
        _require_loadable(data, start)
        data["game"]["size"] = list(grid.dimensions(game.size))  # in case its class is edited
    if edited(game):
        data["reached"] = {"plies": len(moves), **position(states[-1])}
    return data


def migrated_kinds(stated: Sequence[Any], players: Sequence[str | None]) -> Kinds:
    """The kinds that a record states. If it has none, a built-in player's name is all there is."""
    first, second = (each if each in get_args(PlayerKind) else None for each in stated)
    levels = [BUILT_IN_NAME.fullmatch(name or "") for name in players]
    if not (first or second) and any(levels):
        first, second = ("program" if each else "person" for each in levels)
    return first, second


def _require_loadable(data: dict[str, Any], start: State) -> None:
    """A game of the user's own is saved only if its name and options make it again."""
    problem = f"This match of {type(start.game).__name__} could not be loaded again."
    advice = outdated_note(start.game) or (
        " Give the class its own `name`, and keep each argument in an attribute of that name."
    )
    try:
        again = checked_start(json.loads(json.dumps(data)))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{problem}{advice} ({error})") from None
    looks = [
        (type(each.game).__name__, each.game.size, position(each), each.legal_moves())
        for each in (start, again)
    ]
    if looks[0] != looks[1]:
        raise ValueError(f"{problem} It would load as {again.game!r}.{advice}")


def ending(outcome: Outcome | None) -> dict[str, Any] | None:
    return {"winner": outcome.winner, "reason": outcome.reason} if outcome else None


def checked_start(data: Any) -> State:
    """The start position of a file's content, which must have the right version and shape."""
    rules = game(MATCH_FILE.check(data)["game"])
    if data["start"] == position(rules.start()):
        return rules.start()
    pieces, turn = data["start"]["pieces"], data["start"]["turn"]
    if pieces.keys() != set(rules.sides):
        sides = " and ".join(rules.sides)
        if type(rules) in built_in().values():
            raise ValueError(f"This match file is damaged: its start needs {sides}.")
        raise ValueError(f"This match was saved with other sides than {sides}.{edited(rules)}")
    if type(rules).position is Game.position:
        raise ValueError(f"This match starts elsewhere than {rules.title} does.{edited(rules)}")
    return rules.position(pieces[rules.sides[0]], pieces[rules.sides[1]], turn)


def game(saved: dict[str, Any]) -> Game:
    """The game that a record names, which must still have the size that it had."""
    found = as_game(saved["name"], **saved["options"])
    then, now = saved.get("size"), list(grid.dimensions(found.size))
    if isinstance(then, list) and then and then != now:
        sizes = ["×".join(map(reprlib.repr, each[:2])) for each in (then, now)]
        raise ValueError(
            f"This match was saved on a {sizes[0]} board, but {found.title} is now {sizes[1]}."
            + edited(found)
        )
    return found


def require_same_rules(data: dict[str, Any], states: Sequence[State]) -> None:
    """Moves that are still legal under edited rules may lead elsewhere than they did."""
    then, now = data.get("reached"), {"plies": len(states) - 1, **position(states[-1])}
    if isinstance(then, dict) and then.get("plies") == now["plies"] and then != now:
        problem = "This match's moves now lead to another position than when it was saved."
        raise ValueError(problem + edited(states[0].game))


def edited(game: Game) -> str:
    """The likely cause when a record of a user's own game no longer fits it."""
    if type(game).__module__.startswith("boardwidget."):
        return ""
    return f" If the class {type(game).__name__} was edited since, load this with the earlier one."


def dumps(data: dict[str, Any]) -> str:
    """JSON with a line for each field, so that the file reads and diffs well."""
    fields = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    text = "{\n" + ",\n".join(fields) + "\n}\n"
    if len(text) > MATCH_FILE.max_bytes:
        raise ValueError(MATCH_FILE.too_big)
    return text


def position(state: State) -> dict[str, Any]:
    pieces = {side: list(state.pieces(side)) for side in state.game.sides}
    return {"pieces": pieces, "turn": state.turn}
