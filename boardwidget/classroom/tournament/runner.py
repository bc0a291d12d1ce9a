"""Hands games to the workers, and keeps the score."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from typing import Any, TypeVar

from ...record import Match
from ..sandbox import pack
from .entrants import BotFile
from .games import TournamentGame, load_fault, load_steps
from .journal import Journal
from .result import Tournament
from .schedule import Rules, Schedule
from .workers import Report, Steps, Workers

Key = TypeVar("Key")


class Runner:
    """Games finish in any order, but count towards a withdrawal in the order of the schedule.

    So the result depends neither on the number of workers nor on where a run was cut off.
    """

    def __init__(self, start: Match, entrants: Mapping[str, Any], rules: Rules) -> None:
        self._start, self._entrants, self._rules = start, dict(entrants), rules
        self.excluded: dict[str, str] = {}
        self._scheduled: list[TournamentGame] = []
        self._finished: dict[int, TournamentGame] = {}
        self._counted = 0  # games, from the first, whose results can no longer change
        self._timeouts = Counter[str]()  # in a row
        self._withdrawn: list[str] = []
        self._byes: list[str] = []
        self._rounds_paired = 0

    @property
    def _names(self) -> list[str]:
        return [name for name in self._entrants if name not in self.excluded]

    def result(self) -> Tournament:
        """The tournament so far."""
        rules, names = self._rules, self._names
        if rules.rounds:
            pairs = (len(names) - len(self._withdrawn)) // 2 * (rules.rounds - self._rounds_paired)
            planned = len(self._scheduled) + pairs * rules.games
        else:
            planned = len(names) * (len(names) - 1) // 2 * rules.games
        return Tournament(
            self._start.game,
            tuple(names),
            tuple(self._finished[index] for index in sorted(self._finished)),
            planned,
            rules,
            dict(self.excluded),
            tuple(self._withdrawn),
            tuple(self._byes),
        )

    def check_files(self, workers: Workers) -> Iterator[None]:
        """Exclude the files that cannot be loaded. Yields whenever there may be news."""
        tasks = (
            (name, partial(load_steps, entrant, self._start.game, self._rules.timeout))
            for name, entrant in self._entrants.items()
            if isinstance(entrant, BotFile)
        )
        faults: dict[str, str] = {}
        for reports in _run(workers, tasks, lambda name: False):
            faults |= {name: load_fault(run) for name, (run, _) in reports}
            yield
        self.excluded = {name: faults[name] for name in self._entrants if faults.get(name)}
        if len(self._names) < 2:
            reasons = [f"{name} {fault}." for name, fault in list(self.excluded.items())[:5]]
            raise ValueError("\n".join(["Fewer than two players could be loaded.", *reasons]))

    def pack_players(self) -> None:
        """Make the copies that go to other processes. A file is read there."""
        for name, entrant in self._entrants.items():
            if not isinstance(entrant, BotFile):
                self._entrants[name] = pack(entrant, f"The player {name!r}")

    def play(self, workers: Workers, journal: Journal | None) -> Iterator[None]:
        """Play every game that the journal lacks. Yields whenever there may be news."""
        schedule = Schedule(self._start, self._names, self._rules)
        if not self._rules.rounds:
            yield from self._play(schedule.round_robin(), workers, journal)
        for number in range(1, (self._rules.rounds or 0) + 1):
            points = self.result().points
            playing = {name: points[name] for name in points if name not in self._withdrawn}
            games, bye = schedule.swiss_round(number, playing)
            self._rounds_paired = number
            yield from self._play(games, workers, journal)
            self._byes += [bye] if bye else []

    def _play(
        self, games: list[TournamentGame], workers: Workers, journal: Journal | None
    ) -> Iterator[None]:
        indices = range(len(self._scheduled), len(self._scheduled) + len(games))
        self._scheduled += games
        for index in indices:
            if journal and (game := journal.replay(index, self._scheduled[index])):
                self._finished[index] = game
        self._count()
        tasks = ((index, self._steps(index)) for index in indices if index not in self._finished)
        for reports in _run(workers, tasks, lambda index: bool(self._absent(index))):
            for index, report in reports:
                if not self._absent(index):
                    game = self._finished[index] = self._scheduled[index].judged(*report)
                    if journal:
                        journal.add(index, game)
            self._count()
            yield

    def _steps(self, index: int) -> Steps:
        game = self._scheduled[index]
        entrants = [self._entrants[name] for name in game.names]
        return partial(game.steps, entrants, self._rules.timeout)

    def _absent(self, index: int) -> list[str]:
        """The sides of a game whose players have been withdrawn."""
        sides = zip(self._start.game.sides, self._scheduled[index].names, strict=True)
        return [side for side, name in sides if name in self._withdrawn]

    def _count(self) -> None:
        limit = self._rules.max_timeouts
        while (index := self._counted) < len(self._scheduled):
            if absent := self._absent(index):
                fault = f"had been withdrawn, after running out of time in {limit} games in a row"
                self._finished[index] = self._scheduled[index].forfeited(absent[0], fault)
            elif index not in self._finished:
                return
            else:
                game = self._finished[index]
                # One whose opponent forfeited may never have had to move.
                for name in [game.forfeiter] if game.forfeiter else game.names:
                    self._timeouts[name] = self._timeouts[name] + 1 if game.timed_out else 0
                    if self._timeouts[name] == limit:
                        self._withdrawn.append(name)
            self._counted += 1


def _run(
    workers: Workers, tasks: Iterable[tuple[Key, Steps]], needless: Callable[[Key], bool]
) -> Iterator[list[tuple[Key, Report]]]:
    """The tasks that have finished, several times a second. Needless ones are dropped."""
    waiting = (task for task in tasks if not needless(task[0]))
    running: dict[Future[Report], Key] = {}
    while True:
        for future in [future for future, key in running.items() if needless(key)]:
            future.cancel()
            del running[future]
        while len(running) < workers.capacity and (task := next(waiting, None)):
            running[workers.submit(task[1])] = task[0]
        if not running:
            return
        # Windows cannot interrupt a wait that has no time-out.
        done, _ = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
        yield [(running.pop(future), future.result()) for future in done]
