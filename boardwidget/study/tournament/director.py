"""Who plays whom from which opening, and the running of it."""

from __future__ import annotations

import random
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from itertools import combinations, cycle
from typing import Any

from ...ai.levels import AI, as_player, levels_for
from ...ai.player import Player, name_of
from ...ai.solver import is_solved, solve
from ...record import Match
from ...rules import Game, State
from ...rules.options import whole
from ..sandbox import PROCESSES
from . import venues
from .bout import Bout
from .result import Tournament

MAX_GAMES = 100_000
MAX_PLAYERS = 64
MAX_OPENING = 20
OPENING_PLIES = (2, 3, 4)  # the longer are for when the shorter run out
Entrant = Player | str


def tournament(
    game: Game | State | str,
    players: Mapping[str, Entrant] | Iterable[Entrant],
    *,
    games: int = 20,
    seed: int | None = None,
    opening_plies: int | None = None,
    move_limit: int = 200,
    timeout: float = 30,
    workers: int | None = None,
    client: Any = None,
    progress: bool = True,
) -> Tournament:
    """Play `games` games between every two players, each random opening once from either side.

    A player that raises, returns an illegal move, or thinks for over `timeout` seconds forfeits
    that game. The games run on `workers` processes (by default one a core; 0 for this process),
    or on the cluster of a Dask `client`. Interrupting returns the games that are finished.
    """
    start = Match.from_moves(game, move_limit=whole("move_limit", move_limit, 1, 100_000))
    if not isinstance(timeout, int | float) or not 0 < timeout <= 86_400:
        raise ValueError(f"timeout takes seconds above 0, up to a day, not {timeout!r}.")
    entrants = _entrants(players, start.game, timeout)
    pairings = list(combinations(entrants, 2))
    whole("games", games, 1, MAX_GAMES // len(pairings))
    lengths = [plies for plies in OPENING_PLIES if plies < move_limit] or [0]
    if opening_plies is not None:
        lengths = [whole("opening_plies", opening_plies, 0, min(MAX_OPENING, move_limit - 1))]
    workers = _cores() if workers is None else whole("workers", workers, 0, 1024)

    rng = random.Random(seed)
    openings = cycle(_openings(start, lengths, (games + 1) // 2, rng))
    bouts = []
    for number in range(games):  # round by round, so that an interrupted table is still fair
        if number % 2 == 0:
            opening = next(openings)
        for first, second in pairings:
            names = (second, first) if number % 2 else (first, second)
            match = Match(opening.moves, opening.states, names, move_limit)
            bouts.append(Bout(match, number // 2, None if seed is None else rng.getrandbits(31)))

    if client is not None:
        runs = venues.play(bouts, entrants, timeout, venues.cluster(client))
    elif workers and PROCESSES:
        runs = venues.play(bouts, entrants, timeout, venues.machine(workers))
    else:
        runs = venues.play_here(bouts, entrants)
    finished: dict[int, Bout] = {}
    with suppress(KeyboardInterrupt), closing(runs):
        for index, run in _with_bar(runs, len(bouts)) if progress else runs:
            finished[index] = bouts[index].judged(run, timeout)
    played = tuple(finished[index] for index in sorted(finished))
    return Tournament(start.game, tuple(entrants), played, len(bouts))


def _cores() -> int:
    if not PROCESSES:
        return 0
    from loky import cpu_count  # it knows of a container's share, as on JupyterHub

    return int(cpu_count())


def _entrants(
    players: Mapping[str, Entrant] | Iterable[Entrant], game: Game, timeout: float
) -> dict[str, Entrant]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError('players takes names and players, such as {"mine": bot, "easy": "easy"}.')
    if isinstance(players, Mapping):
        named = [(" ".join(str(name).split()), each) for name, each in players.items()]
    else:
        named = [(each if isinstance(each, str) else name_of(each), each) for each in players]
    if not 2 <= len(named) <= MAX_PLAYERS:
        raise ValueError(f"A tournament takes 2 to {MAX_PLAYERS} players, not {len(named)}.")
    entrants: dict[str, Entrant] = {}
    for name, entrant in named:
        if not (name.isprintable() and 0 < len(name) <= 100):
            raise ValueError(f"A name is 1 to 100 printable characters, not {reprlib.repr(name)}.")
        if name in entrants:
            raise ValueError(f"Two players are called {name!r}. Pass a dict to name them apart.")
        player = as_player(entrant)  # a wrong level is refused now, not forfeited in every game
        if isinstance(player, AI) and player.level not in levels_for(game):
            raise ValueError(f"{game.title} has no {player.level!r} level. Try 'hard'.")
        if isinstance(player, AI) and (player.seconds or 0) >= timeout:
            raise ValueError(f"{name!r} thinks for longer than timeout={timeout:g} allows.")
        entrants[name] = entrant
    return entrants


def _openings(start: Match, lengths: list[int], count: int, rng: random.Random) -> list[Match]:
    """Up to `count` different openings. In a solved game, only drawn ones, if there are any."""
    if start.outcome:
        raise ValueError(f"The game is over in this position. {start.status}")
    found: dict[State, Match] = {}
    fair: list[Match] = []
    for plies in lengths:
        misses = 0
        while len(fair) < count and misses < 500:
            match, misses = start, misses + 1
            while len(match.moves) < plies and not match.outcome:
                match = match.play(rng.choice(match.state.legal_moves()))
            if match.outcome or match.state in found:
                continue
            found[match.state] = match
            if not is_solved(start.game) or solve(match.state).result == "draw":
                fair.append(match)
                misses = 0
    if not found:
        raise ValueError(f"Random games are over within {lengths[0]} plies. Lower opening_plies.")
    return fair or list(found.values())


def _with_bar(runs: Iterator[Any], total: int) -> Iterator[Any]:
    from tqdm.auto import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # no thread

    with Bar(total=total, unit="game", leave=False) as bar:
        for run in runs:
            yield run
            bar.update()
