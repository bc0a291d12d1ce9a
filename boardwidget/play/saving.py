"""A local game as plain data, from which it can go on as the same game."""

from typing import Any, get_args

from ..files import BOOLEAN, INTEGER, TEXT, TEXT_OR_NULL, Format, list_of, object_with
from ..record import Match
from ..record.file import PlayerKind
from ..rules import State
from ..solver.levels import AI, as_player
from .local import LocalAuthority
from .seating import PlayerSpec
from .snapshot import Mover, Origin, Seat, Snapshot
from .table import Table

_AI_OPTIONS = ("seconds", "nodes", "seed", "lines", "traps")
_KIND = {"enum": list(get_args(PlayerKind))}
_MOVER = object_with(side=TEXT, since=INTEGER, kind=_KIND, name=TEXT_OR_NULL, level=TEXT_OR_NULL)
_SCHEMA = object_with(
    id=TEXT,
    match={"type": "object"},
    seats=list_of(object_with(kind=TEXT)),
    movers=list_of(_MOVER),
    origin={"enum": list(get_args(Origin))},
    level=TEXT_OR_NULL,
    clicked=BOOLEAN,
)
LOCAL_GAME = Format("boardwidget-local-game", "saved game", {1: _SCHEMA})


def to_dict(now: Snapshot) -> dict[str, Any]:
    return LOCAL_GAME.header | {
        "id": now.game_id,
        "match": now.match.to_dict(),
        "seats": [_describe(seat) for seat in now.seats.values()],
        "movers": [each._asdict() for each in now.movers],
        "origin": now.origin,
        "level": now.level,
        "clicked": now.clicked,
    }


def from_dict(data: Any) -> Table:
    """A table, not yet open, for what `to_dict` gave. Raises ValueError."""
    match = Match.from_dict(LOCAL_GAME.check(data)["match"])
    try:
        players = [_player(seat) for seat in data["seats"]]
        first, second = (
            each["name"] if each["kind"] == "person" else None for each in data["seats"]
        )
        movers = [Mover(**each) for each in data["movers"]]
    except (KeyError, TypeError) as error:
        raise ValueError(f"This saved game is damaged: {error!r}.") from None
    authority = LocalAuthority(match, players, names=(first, second))
    authority.restore(match, data["id"], data["origin"], movers, data["level"])
    return Table(authority, clicked=data["clicked"])


def _describe(seat: Seat) -> dict[str, Any]:
    if type(seat.player) is AI:
        options = {name: getattr(seat.player, name) for name in _AI_OPTIONS}
        return {"kind": "level", "level": seat.player.level, "options": options}
    if type(seat.player) is type(as_player("random")):
        return {"kind": "random"}
    return {"kind": seat.kind, "name": seat.name}


def _player(seat: dict[str, Any]) -> PlayerSpec:
    if seat["kind"] == "level":
        return AI(seat["level"], **seat["options"])
    if seat["kind"] != "program":
        return "random" if seat["kind"] == "random" else "human"

    def placeholder(state: State) -> str:
        side = state.turn.title()
        raise ValueError(f"A program is not saved with its game. Choose a player for {side}.")

    placeholder.__name__ = seat["name"]
    return placeholder
