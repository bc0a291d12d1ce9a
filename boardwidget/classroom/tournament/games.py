"""One game of a tournament: the referee, and what each bot's process does."""

from __future__ import annotations

import copy
import reprlib
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from importlib import import_module
from typing import Any, NamedTuple

from ...record import Match
from ...rules import Game, IllegalMove, State
from ...search.player import Player
from ...solver.levels import AI, as_player
from ..sandbox.task import SET_UP_SECONDS, Files, Stopped, Task
from ..sandbox.workers import AnySandbox
from ..submissions.loading import LoadError

LOAD_SECONDS = 10  # the least that a file gets, since imports can take longer than a move


class Bot(NamedTuple):
    """How to get an entrant's player, in the process that it plays in."""

    load: Callable[[], Any]
    files: Files | None = None


class Played(NamedTuple):
    """What came of a game, as plain data for a cluster to return and a journal to keep."""

    moves: Sequence[str]  # with those of the opening
    forfeit: str = ""  # who forfeited
    fault: str = ""  # and why
    timed_out: bool = False
    output: Sequence[str] = ("", "")


@dataclass(frozen=True)
class TournamentGame:
    """A game, before or after it is played. Two with one `opening` have their sides swapped."""

    match: Match
    round: int
    opening: int
    seed: int | None
    fault: str = ""
    timed_out: bool = False
    output: tuple[str, ...] = ("", "")

    @cached_property
    def names(self) -> tuple[str, str]:
        first, second = self.match.players
        return str(first), str(second)

    @cached_property
    def points(self) -> dict[str, float]:
        """For each player: 1 for a win, 0 for a loss, and a half for a draw."""
        winner = self.match.outcome.winner if self.match.outcome else None
        sides = zip(self.names, self.match.game.sides, strict=True)
        return {name: 0.5 if winner is None else float(side == winner) for name, side in sides}

    @property
    def forfeiter(self) -> str | None:
        return min(self.names, key=self.points.__getitem__) if self.fault else None

    def after(self, played: Played) -> TournamentGame:
        """The finished game. Raises ValueError if `played` is not one."""
        match = reduce(Match.play, played.moves[len(self.match.moves) :], self.match)
        if played.forfeit:
            match = match.resign(match.game.sides[self.names.index(played.forfeit)], "forfeit")
        if not match.outcome:
            raise ValueError("It has no ending.")
        fault, timed_out, output = played[2:]
        return replace(self, match=match, fault=fault, timed_out=timed_out, output=tuple(output))


@dataclass(eq=False)
class _Forfeit(Exception):
    """Why a bot loses the game, as words that follow its name."""

    fault: str
    timed_out: bool = False


def play(game: TournamentGame, bots: Sequence[Bot], timeout: float, sandbox: AnySandbox) -> Played:
    """Referee a game, with each bot in a task of its own."""
    match, tasks = game.match, list[Task]()
    known = [len(match.moves)] * 2  # how many moves each side has been told
    with ExitStack() as stack:
        for side, bot in enumerate(bots):
            seed = None if game.seed is None else game.seed + side
            tasks.append(stack.enter_context(_start(bot, match.state, seed, sandbox)))
        try:
            for side, bot in enumerate(bots):
                _load(tasks[side], bot, timeout)
            while not match.outcome:
                side = match.game.sides.index(match.state.turn)
                move = _step(tasks[side], timeout, "for a move", match.moves[known[side] :])
                known[side] = len(match.moves)
                try:
                    match = match.play(move)
                except IllegalMove as error:  # it has changed the rules in its own process
                    raise _Forfeit(f"returned {move!r}: {error}") from None
            played = Played(match.moves)
        except _Forfeit as forfeit:
            played = Played(match.moves, game.names[side], forfeit.fault, forfeit.timed_out)
        return played._replace(output=[task.output() for task in tasks])


def choose_file(
    bots: Mapping[str, Bot], state: State, timeout: float, sandbox: AnySandbox
) -> tuple[str, str]:
    """Which of a student's files plays, or else "" and why the first of them cannot be loaded.

    It is the first that makes a legal move, which a handout does not, or else the first that loads.
    """
    loaded, faults = [], []
    for file, bot in bots.items():
        with _start(bot, state, 0, sandbox) as task:
            try:
                _load(task, bot, timeout)
                loaded.append(file)
                if len(bots) > 1:
                    _step(task, timeout, "for a move", ())
                return file, ""
            except _Forfeit as forfeit:
                faults.append(forfeit.fault)
    return next(iter(loaded), ""), next(iter(faults), "has no .py file and no notebook")


def warm_up(game: Game, levels: Iterable[AI], notebooks: bool) -> None:
    """In the sandbox's server: load once what each bot's process would otherwise load."""
    AI(1, seed=0)(game.start())
    for level in levels:
        level.warm_up(game)
    if notebooks:
        import_module("..submissions.notebook", __package__)


def _start(bot: Bot, state: State, seed: int | None, sandbox: AnySandbox) -> Task:
    return sandbox.start(partial(_bot_steps, bot.load, state, seed), bot.files, seed)


def _load(task: Task, bot: Bot, timeout: float) -> None:
    _step(task, SET_UP_SECONDS, "to start")
    _step(task, max(timeout, LOAD_SECONDS if bot.files else SET_UP_SECONDS), "to load")
    _step(task, SET_UP_SECONDS, "to load")


def _step(task: Task, seconds: float, purpose: str, moves: Sequence[str] | None = None) -> Any:
    try:
        answer = task.step(seconds, moves)
    except Stopped as stop:
        faults = {
            "hung": f"took over {seconds:g} s {purpose} {stop.where}".strip(),
            "raised": f"{'could not be loaded:' if moves is None else 'raised'} {stop.where}",
            "memory": "went over the memory limit",
            "died": "killed its process",
        }
        raise _Forfeit(faults[stop.failure], stop.failure == "hung") from None
    if isinstance(answer, _Forfeit):
        raise answer
    return answer


def _bot_steps(
    load: Callable[[], Any], state: State, seed: int | None
) -> Generator[str | _Forfeit | None, Any, None]:
    """Three steps that get ready. Then each takes the moves since its last turn, and gives one."""
    yield None
    try:
        player: Player = as_player(load(), seed)
    except LoadError as error:
        yield _Forfeit(str(error).removeprefix("It ").removesuffix("."))
    yield None
    if isinstance(player, AI):  # or a timed search would make do without the engine
        player.warm_up(state.game)
    moves = yield None
    while True:
        for move in moves:
            state = state.play(move)
        answer = player(copy.deepcopy(state))  # whatever it does to its copy, the game is safe
        try:
            reply: str | _Forfeit = str(state.parse_move(answer))
        except IllegalMove as error:
            reply = _Forfeit(f"returned {reprlib.repr(answer)}: {error}")
        moves = yield reply
