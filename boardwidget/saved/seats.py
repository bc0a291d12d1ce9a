"""Who sat at a local game, as data, so that they can be seated again."""

from collections.abc import Mapping
from typing import Any

from ..ai.levels import AI, as_player
from ..play.seating import PlayerSpec
from ..play.snapshot import Seat
from ..record import Match

_OPTIONS = ("seconds", "nodes", "seed", "lines", "traps")


def describe(seat: Seat) -> dict[str, Any]:
    if type(seat.player) is AI:
        options = {name: getattr(seat.player, name) for name in _OPTIONS}
        return {"kind": "level", "level": seat.player.level, "options": options}
    if type(seat.player) is type(as_player("random")):
        return {"kind": "random"}
    return {"kind": seat.kind, "name": seat.name}


def restore(seat: dict[str, Any]) -> PlayerSpec | None:
    """None for a program of the user's own, whose code is never saved."""
    if seat["kind"] == "level":
        return AI(seat["level"], **seat["options"])
    return {"person": "human", "random": "random"}.get(seat["kind"])


def level_faced(match: Match, seats: Mapping[str, Seat]) -> str | None:
    """The level that a person played at its own strength, from the usual start, with no stand-in."""
    programs = [(side, seat) for side, seat in seats.items() if seat.player]
    if len(programs) != 1 or match.states[0] != match.game.start():
        return None
    [(side, seat)] = programs
    ai, names = seat.player, dict(zip(match.game.sides, match.players, strict=True))
    if type(ai) is not AI or ai.seconds or ai.nodes or names[side] != seat.name:
        return None
    return None if ", then " in (names[match.game.opponent(side)] or "") else ai.name
