"""Who may sit at a table, and how its programs choose. Nothing here touches the table."""

from collections.abc import Callable
from threading import Event

from ..rules import Game
from ..search.player import Player, Searcher, name_of
from ..search.search import Search
from ..solver.levels import AI, as_player, level_of, levels_for
from .snapshot import Seat, Snapshot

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


def choose_move(
    now: Snapshot, stop_event: Event, report: Callable[[Search], None]
) -> tuple[str, Search | None]:
    """The move of the program on turn, and its search if it has one to show."""
    state = now.match.state
    player = now.seats[state.turn].player
    assert player is not None
    if not isinstance(player, Searcher):
        return state.parse_move(player(state)), None
    search = player.search(state, stop=stop_event, report=report)
    return state.parse_move(search.move), search


def choose_hint(now: Snapshot, seed: int | None, stop_event: Event) -> str:
    """A hint: the strongest level's move, with no trap in it."""
    adviser = AI(levels_for(now.match.game)[-1], seed=seed, traps=False)
    return adviser.search(now.match.state, stop=stop_event).move
