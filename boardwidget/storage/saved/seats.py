"""Who sat at a local game, as data, so that they can be seated again."""

from collections.abc import Mapping
from typing import Any

from ...play.seating import PlayerSpec
from ...play.snapshot import Seat
from ...record import Match
from ...rules import State
from ...solver.levels import AI, as_player

_OPTIONS = ("seconds", "nodes", "seed", "lines", "traps")


def describe(seat: Seat) -> dict[str, Any]:
    if type(seat.player) is AI:
        options = {name: getattr(seat.player, name) for name in _OPTIONS}
        return {"kind": "level", "level": seat.player.level, "options": options}
    if type(seat.player) is type(as_player("random")):
        return {"kind": "random"}
    return {"kind": seat.kind, "name": seat.name}


def restore(seat: dict[str, Any]) -> PlayerSpec:
    if seat["kind"] == "level":
        return AI(seat["level"], **seat["options"])
    if seat["kind"] == "program":
        return _absent(seat["name"])
    return "random" if seat["kind"] == "random" else "human"


def _absent(name: str) -> PlayerSpec:
    """Keeps the seat of a user's own program, whose code is never saved."""

    def program(state: State) -> str:
        side = state.turn.title()
        raise ValueError(f"A program is not saved with its game. Choose a player for {side}.")

    program.__name__ = name
    return program


def level_faced(match: Match, seats: Mapping[str, Seat]) -> str | None:
    """The level that a person played from the usual start: unaltered, and with no stand-in."""
    programs = [(side, seat) for side, seat in seats.items() if seat.player]
    if len(programs) != 1 or match.states[0] != match.game.start():
        return None
    [(side, seat)] = programs
    ai, names = seat.player, dict(zip(match.game.sides, match.players, strict=True))
    if type(ai) is not AI or ai.seconds or ai.nodes or names[side] != seat.name:
        return None
    return None if ", then " in (names[match.game.opponent(side)] or "") else ai.name
