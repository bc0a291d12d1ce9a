"""Hands games to the workers, and keeps the score."""

import pickle
from collections import Counter
from collections.abc import Iterator
from functools import partial

from ...record import Match
from ..sandbox import pack
from ..sandbox.workers import Job, Workers
from ..submissions.loading import load_function
from .entrants import Entries
from .games import Bot, Played, TournamentGame, choose_file, play
from .journal import Journal
from .result import Tournament
from .schedule import Rules, Schedule


class Runner:
    """Games finish in any order, but count towards a withdrawal in the order of the schedule.

    So the result depends neither on the number of workers nor on where a run was cut off.
    """

    def __init__(
        self, start: Match, entries: Entries, rules: Rules, journal: Journal | None
    ) -> None:
        self._start, self._entries, self._rules, self._journal = start, entries, rules, journal
        header = journal.header if journal else {}
        self._excluded: dict[str, str] = dict(header.get("excluded", {}))
        self._chosen: dict[str, str] = dict(header.get("bots", {}))  # each student's file
        self._files = {name: self._file_bots(name) for name in entries.submissions}
        self._bots: dict[str, Bot] = {}
        self._scheduled: list[TournamentGame] = []
        self._finished: dict[int, TournamentGame] = {}
        self._counted = 0  # games, from the first, whose results can no longer change
        self._timeouts = Counter[str]()  # in a row
        self._withdrawn: list[str] = []
        self._byes: list[str] = []

    @property
    def _names(self) -> list[str]:
        return [name for name in self._entries.players if name not in self._excluded]

    def result(self) -> Tournament:
        """The tournament so far."""
        rules, names = self._rules, self._names
        if rules.rounds:
            rounds_left = rules.rounds - (self._scheduled[-1].round if self._scheduled else 0)
            pairs = (len(names) - len(self._withdrawn)) // 2 * rounds_left
            planned = len(self._scheduled) + pairs * rules.games
        else:
            planned = len(names) * (len(names) - 1) // 2 * rules.games
        return Tournament(
            self._start.game,
            tuple(names),
            tuple(self._finished[index] for index in sorted(self._finished)),
            planned,
            rules,
            dict(self._excluded),
            tuple(self._withdrawn),
            tuple(self._byes),
            dict(self._chosen),
            (*self._passed_over(), *self._entries.problems),
        )

    def run(self, workers: Workers) -> Iterator[None]:
        """Play every game that the journal lacks. Yields when the standings may have changed."""
        yield from self._choose_files(workers)
        self._bots = {name: self._files[name][file] for name, file in self._chosen.items()}
        for name in self._entries.others:
            self._bots[name] = _player_bot(name, self._entries.players[name], workers)
        if self._journal:
            self._journal.begin(self._chosen, self._excluded)
        schedule = Schedule(self._start, self._names, self._rules)
        if not self._rules.rounds:
            yield from self._play(schedule.round_robin(), workers)
        for number in range(1, (self._rules.rounds or 0) + 1):
            points = self.result().points
            playing = {name: points[name] for name in points if name not in self._withdrawn}
            recorded = self._journal.pairs(len(self._scheduled), playing) if self._journal else {}
            games, bye = schedule.swiss_round(number, playing, self._byes, recorded)
            yield from self._play(games, workers)
            self._byes += [bye] if bye else []

    def _choose_files(self, workers: Workers) -> Iterator[None]:
        """Find the file that each student plays with, and exclude those with none that loads."""
        state, timeout = self._start.state, self._rules.timeout
        waiting = [name for name in self._files if name not in self._chosen | self._excluded]
        jobs = [(name, partial(choose_file, self._files[name], state, timeout)) for name in waiting]
        found = {}
        for results in workers.run(jobs):
            found.update(results)
            yield
        for name in waiting:
            file, fault = found[name]
            if file:
                self._chosen[name] = file
            else:
                self._excluded[name] = fault
        if len(self._names) < 2:
            reasons = [f"{name} {fault}." for name, fault in list(self._excluded.items())[:5]]
            raise ValueError("\n".join(["Fewer than two players could be loaded.", *reasons]))

    def _file_bots(self, name: str) -> dict[str, Bot]:
        """A bot for each of a student's files that may hold one."""
        own, function = self._entries.players[name], self._entries.function
        files = [each.name for each in own.answers]
        return {file: Bot(partial(load_function, file, function), own.contents()) for file in files}

    def _passed_over(self) -> Iterator[str]:
        for name, chosen in self._chosen.items():
            if others := [file for file in self._files[name] if file != chosen]:
                yield f"{name} played with {chosen}, not {' or '.join(others)}."

    def _play(self, games: list[TournamentGame], workers: Workers) -> Iterator[None]:
        indices = range(len(self._scheduled), len(self._scheduled) + len(games))
        self._scheduled += games
        for index in indices:
            if self._journal and (game := self._journal.replay(index, self._scheduled[index])):
                self._finished[index] = game
        self._count()
        jobs = ((index, self._job(index)) for index in indices if index not in self._finished)
        for results in workers.run(jobs, needless=self._absent):
            for index, played in results.items():
                if not self._absent(index):
                    game = self._finished[index] = self._scheduled[index].after(played)
                    if self._journal:
                        self._journal.add(index, game, played)
            self._count()
            yield

    def _job(self, index: int) -> Job:
        game = self._scheduled[index]
        return partial(play, game, [self._bots[name] for name in game.names], self._rules.timeout)

    def _absent(self, index: int) -> list[str]:
        """The players of a game who have been withdrawn."""
        return [name for name in self._scheduled[index].names if name in self._withdrawn]

    def _count(self) -> None:
        limit = self._rules.max_timeouts
        while (index := self._counted) < len(self._scheduled):
            if absent := self._absent(index):
                fault = f"had been withdrawn, after running out of time in {limit} games in a row"
                self._finished[index] = self._scheduled[index].after(Played((), absent[0], fault))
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


def _player_bot(name: str, player: object, workers: Workers) -> Bot:
    """A player is packed once, before play, so one that cannot be is refused by name."""
    if workers.isolated:
        return Bot(partial(pickle.loads, pack(player, f"The player {name!r}")))
    return Bot(lambda: player)
