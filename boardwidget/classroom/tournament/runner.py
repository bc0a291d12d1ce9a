"""Hands games to the workers, and keeps the score."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import product
from typing import Any, TypeVar

from ...record import Match
from ..sandbox import pack
from ..submissions import Submission
from .entrants import Entries
from .games import Bot, Played, TournamentGame, choose_bot, play
from .journal import Journal
from .result import Tournament
from .schedule import Rules, Schedule
from .workers import Job, Workers

Key = TypeVar("Key")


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
        self._bots: dict[str, Bot] = {}
        self._scheduled: list[TournamentGame] = []
        self._finished: dict[int, TournamentGame] = {}
        self._counted = 0  # games, from the first, whose results can no longer change
        self._timeouts = Counter[str]()  # in a row
        self._withdrawn: list[str] = []
        self._byes: list[str] = []
        self._rounds_paired = 0

    @property
    def _names(self) -> list[str]:
        return [name for name in self._entries.players if name not in self._excluded]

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
            dict(self._excluded),
            tuple(self._withdrawn),
            tuple(self._byes),
            {name: self._chosen[name] for name in names if name in self._chosen},
            self._file_problems(),
        )

    def run(self, workers: Workers) -> Iterator[None]:
        """Play every game that the journal lacks. Yields when the standings may have changed."""
        yield from self._choose_files(workers)
        for name in self._names:
            if isinstance(entrant := self._entries.players[name], Submission):
                self._bots[name] = self._file_bot(entrant, self._chosen[name])
            else:
                packed = pack(entrant, f"The player {name!r}") if workers.isolated else None
                self._bots[name] = Bot.from_player(entrant, packed)
        if self._journal:
            self._journal.begin(self._rules, self._chosen, self._excluded)
        schedule = Schedule(self._start, self._names, self._rules)
        if not self._rules.rounds:
            yield from self._play(schedule.round_robin(), workers)
        for number in range(1, (self._rules.rounds or 0) + 1):
            points = self.result().points
            playing = {name: points[name] for name in points if name not in self._withdrawn}
            games, bye = schedule.swiss_round(number, playing, self._recorded_pairs(playing))
            self._rounds_paired = number
            yield from self._play(games, workers)
            self._byes += [bye] if bye else []

    def _choose_files(self, workers: Workers) -> Iterator[None]:
        """Find the file that each student plays with, and exclude those with none that loads."""
        waiting = {
            name: submission
            for name, submission in self._entries.submissions.items()
            if name not in self._chosen and name not in self._excluded
        }
        jobs, found = [], dict[str, int | str]()
        for name, submission in waiting.items():
            bots = [self._file_bot(submission, file.name) for file in submission.answers]
            jobs.append((name, partial(choose_bot, bots, self._start.state, self._rules.timeout)))
        for results in _run_jobs(workers, jobs, lambda name: False):
            found.update(results)
            yield
        for name, submission in waiting.items():
            if isinstance(choice := found[name], str):
                self._excluded[name] = choice
            else:
                self._chosen[name] = submission.answers[choice].name
        if len(self._names) < 2:
            reasons = [f"{name} {fault}." for name, fault in list(self._excluded.items())[:5]]
            raise ValueError("\n".join(["Fewer than two players could be loaded.", *reasons]))

    def _file_bot(self, submission: Submission, file: str) -> Bot:
        return Bot.from_file(submission.contents(), file, self._entries.function)

    def _file_problems(self) -> tuple[str, ...]:
        choices = []
        for name, submission in self._entries.submissions.items():
            if name in self._chosen and len(submission.answers) > 1:
                others = [
                    each.name for each in submission.answers if each.name != self._chosen[name]
                ]
                choices.append(
                    f"{name} played with {self._chosen[name]}, not {' or '.join(others)}."
                )
        return (*choices, *self._entries.problems)

    def _recorded_pairs(self, playing: Collection[str]) -> dict[int, tuple[str, str]]:
        """The pairs of the coming Swiss round that the journal has a game of, by their places."""
        count, recorded = len(playing) // 2, {}
        for turn, at in product(range(self._rules.games), range(count)):
            names = self._journal and self._journal.players(
                len(self._scheduled) + turn * count + at
            )
            if names:
                recorded[at] = names[::-1] if turn % 2 else names
        # Pairs that make no round are left for the journal to refuse.
        met = {name for pair in recorded.values() for name in pair if name in playing}
        return recorded if len(met) == 2 * len(recorded) else {}

    def _play(self, games: list[TournamentGame], workers: Workers) -> Iterator[None]:
        indices = range(len(self._scheduled), len(self._scheduled) + len(games))
        self._scheduled += games
        for index in indices:
            if self._journal and (game := self._journal.replay(index, self._scheduled[index])):
                self._finished[index] = game
        self._count()
        jobs = ((index, self._job(index)) for index in indices if index not in self._finished)
        for results in _run_jobs(workers, jobs, lambda index: bool(self._absent(index))):
            for index, played in results:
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


def _run_jobs(
    workers: Workers, jobs: Iterable[tuple[Key, Job]], needless: Callable[[Key], bool]
) -> Iterator[list[tuple[Key, Any]]]:
    """Run the jobs, and yield the new results several times a second. Needless jobs are dropped."""
    waiting = (job for job in jobs if not needless(job[0]))
    running: dict[Future[Any], Key] = {}
    while True:
        for future in [future for future, key in running.items() if needless(key)]:
            future.cancel()
            del running[future]
        while len(running) < workers.capacity and (job := next(waiting, None)):
            running[workers.submit(job[1])] = job[0]
        if not running:
            return
        # Windows cannot interrupt a wait that has no time-out.
        done, _ = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
        yield [(running.pop(future), future.result()) for future in done]
