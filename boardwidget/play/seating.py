"""Who may sit at a table."""

from ..rules import Game
from ..search.player import Player, name_of
from ..solver.levels import as_player, level_of, levels_for
from .snapshot import Seat

PlayerSpec = str | int | Player
PLIES_BETWEEN_PROGRAMS = 200


def seat_for(player: PlayerSpec, game: Game, seed: int | None) -> Seat:
    """The seat of a program, or for "human" that of a person."""
    if isinstance(player, str | int):
        word, levels = str(player).strip().lower(), levels_for(game)
        if word == "human":
            return Seat("person")
        if word != "random" and level_of(player) not in levels:
            named = [each for each in levels if not each[-1].isdigit()]
            raise ValueError(
                f"{game.title} has no player called {player!r}. Choose "
                f"{', '.join(map(repr, ['human', 'random', *named]))}, a level from 1 to 8, "
                "or pass a function."
            )
    program = as_player(player, seed)
    return Seat("program", name_of(program), program)


def limit_between_programs(plies: int) -> int:
    """Programs that take over a long game get until the next multiple of the usual limit."""
    return (plies // PLIES_BETWEEN_PROGRAMS + 1) * PLIES_BETWEEN_PROGRAMS
