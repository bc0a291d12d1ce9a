"""Who sits where, and what follows from it for the record."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from ..ai.levels import AI, as_player, levels_for
from ..ai.player import Player, Searcher, name_of
from ..record import Match
from ..rules import Game
from .snapshot import Seat

Limit = int | Literal["auto"] | None
PLIES_BETWEEN_PROGRAMS = 200


def seat_for(player: str | Player, game: Game, name: str | None, seed: int | None) -> Seat:
    """The seat of a program, or for "human" that of a person called `name`."""
    if isinstance(player, str):
        choices = ("human", "random", *levels_for(game))
        if player.strip().lower() == "human":
            return Seat("person", name)
        if player.strip().lower() not in choices:
            raise ValueError(
                f"{game.title} has no player called {player!r}. "
                f"Choose {', '.join(map(repr, choices))}, or pass a function."
            )
    program = as_player(player, seed)
    return Seat("program", name_of(program), program)


def seated(match: Match, seats: Mapping[str, Seat], limit: Limit) -> Match:
    """`match` with the names and the move limit of these seats. A finished one stays as it is."""
    if match.outcome:
        return match
    if limit == "auto":
        programs = all(seat.kind == "program" for seat in seats.values())
        limit = limit_between_programs(len(match.moves)) if programs else None
    first, second = (seats[side].name for side in match.game.sides)
    return replace(match, players=(first, second), move_limit=limit)


def limit_between_programs(plies: int) -> int:
    """Programs that take over a long game get until the next multiple of the usual limit."""
    return (plies // PLIES_BETWEEN_PROGRAMS + 1) * PLIES_BETWEEN_PROGRAMS


def adviser(game: Game, seed: int | None) -> Searcher:
    """The strongest level, for hints."""
    return AI(levels_for(game)[-1], seed=seed, traps=False)
