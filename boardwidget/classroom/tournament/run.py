"""`tournament`: checks its options, and runs it."""

import math
import reprlib
from contextlib import ExitStack, suppress
from functools import partial
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from ...record import Match
from ...rules import Game, State
from ...rules.options import choice, whole, whole_or_none
from ...solver.levels import AI
from ..sandbox.workers import open_workers
from .entrants import Players, read_entries, refuse_hopeless
from .games import warm_up
from .journal import Journal, lock_journal
from .live import live_standings
from .result import Tournament
from .runner import Runner
from .schedule import Rules

MAX_GAMES = 100_000
MAX_PLAYERS = {"round-robin": 64, "swiss": 500}
MAX_OPENING = 20
MAX_TIMEOUT = 1_000_000  # seconds; some systems' timers overflow beyond this
FILE_MEMORY = 2000  # megabytes


def tournament(
    game: Game | State | str,
    players: Players,
    *,
    pairing: str = "round-robin",
    rounds: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    opening_plies: int | None = None,
    move_limit: int = 200,
    timeout: float = 30,
    max_timeouts: int | None = 3,
    memory: int | None = None,
    function: str = "bot",
    layout: str | None = None,
    journal: str | PathLike[str] | None = None,
    workers: int | None = None,
    client: Any = None,
    progress: bool = True,
    page: str | PathLike[str] | None = None,
) -> Tournament:
    """Play a round robin or a Swiss between programs, and rate them.

    A player that raises, returns an illegal move or runs out of time forfeits that game.
    Interrupting returns the games that are finished.

    Args:
        game: A game, its name, or the position that every game starts from.
        players: A list, or a dict by name, of levels and functions from a state to a move. Or a
            class's folder or zip, in which each student's file defines `bot(state)`.
        pairing: "round-robin" or "swiss".
        rounds: The rounds of a Swiss. By default, enough to find a winner.
        games: Games between two players who meet: by default 20, or 2 in a Swiss. Each opening
            is played once from either side.
        seed: Repeats the games exactly, on any number of workers.
        opening_plies: Random moves that start each game. By default 2, or more when those run out.
        move_limit: A game is drawn at this many plies.
        timeout: Seconds of processor time for one move.
        max_timeouts: A player that runs out of time in this many games in a row is withdrawn.
        memory: Megabytes for each bot. By default 2000 if there are files, or else no limit.
        function: The name that each student's file defines.
        layout: How the folder is arranged, as for `grade`. It is needed only if two ways fit.
        journal: A file that records each game, and from which the same call resumes.
        workers: Games at a time, by default one a core. 0 plays in this process, with no limits.
        client: A Dask client, to play on its cluster.
        progress: Whether to show live standings.
        page: An HTML file to keep the live standings in, for a projector.

    >>> result = bw.tournament("tictactoe", ["random", "perfect"], games=4, seed=1, progress=False)
    >>> result.standings[0].name
    'perfect'
    """
    start = Match.from_moves(game, move_limit=whole("move_limit", move_limit, 1, 100_000))
    if start.outcome:
        raise ValueError(f"The game is over in this position. {start.status}")
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not timeout > 0:
        raise ValueError(f"timeout takes seconds above 0, not {reprlib.repr(timeout)}.")
    timeout = float(min(timeout, MAX_TIMEOUT))
    entries = read_entries(players, function, layout)
    refuse_hopeless(entries, start.game, timeout)
    pairing, rounds, games = _check_pairing(len(entries.players), pairing, rounds, games)
    plies = int(move_limit)
    if opening_plies is not None:
        opening_plies = whole("opening_plies", opening_plies, 0, min(MAX_OPENING, plies - 1))
    max_timeouts = whole_or_none("max_timeouts", max_timeouts)
    rules = Rules(pairing, rounds, games, seed, opening_plies, plies, timeout, max_timeouts)
    workers = None if workers is None else whole("workers", workers, 0, 1024)
    memory = whole_or_none("memory", memory) or (FILE_MEMORY if entries.submissions else None)

    levels = [each for each in entries.others.values() if isinstance(each, AI)]
    suffixes = {file.suffix for each in entries.submissions.values() for file in each.answers}
    prepare = partial(warm_up, start.game, levels, notebooks=".ipynb" in suffixes)

    with ExitStack() as stack:
        record = None
        if journal is not None:
            stack.enter_context(lock_journal(path := Path(journal).expanduser()))
            record = Journal(path, start, entries, rules)
            rules = record.rules  # with the journal's seed, if none was given
        runner = Runner(start, entries, rules, record)
        show = stack.enter_context(live_standings(runner.result, progress, page))
        pool = open_workers(workers, client, memory=memory, hidden=entries.folders, prepare=prepare)
        with suppress(KeyboardInterrupt), pool as running:
            for _ in runner.run(running):
                show()
    return runner.result()


def _check_pairing(
    players: int, pairing: str, rounds: Any, games: Any
) -> tuple[str, int | None, int]:
    """The pairing, the rounds and the games, checked and with their defaults."""
    words = str(pairing).replace("_", " ").split()
    pairing = choice("pairing", "-".join(words), tuple(MAX_PLAYERS))
    if not 2 <= players <= MAX_PLAYERS[pairing]:
        most, swiss = MAX_PLAYERS.values()
        raise ValueError(
            f"A round robin takes 2 to {most} players, and Swiss pairing up to {swiss}. "
            f"There {'is' if players == 1 else 'are'} {players}."
        )
    if pairing == "swiss":
        usual, everyone = math.ceil(math.log2(players)), players - 1 + players % 2
        rounds = whole("rounds", usual if rounds is None else rounds, 1, everyone)
        meetings, usual_games = players // 2 * rounds, 2
        if meetings > MAX_GAMES:
            raise ValueError(f"A tournament takes up to {MAX_GAMES:,} games. Play fewer rounds.")
    elif rounds is not None:
        raise ValueError("Only Swiss pairing takes rounds. A round robin takes games.")
    else:
        meetings, usual_games = math.comb(players, 2), 20
    games = whole("games", usual_games if games is None else games, 1, MAX_GAMES // meetings)
    return pairing, rounds, games
