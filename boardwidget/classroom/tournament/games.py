"""One game of a tournament: how it is played in a worker, and judged from what comes back."""

from __future__ import annotations

import copy
import pickle
import random
import reprlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

from ...record import Match
from ...rules import Game, IllegalMove, State
from ...search.player import Player
from ...solver.levels import AI, as_player
from ..sandbox import LoadError, Run, TimeLimit, describe_error
from .entrants import BotFile

LOAD_SECONDS = 10  # the least that a file gets, since imports can take longer than a move
_UNPACK_SECONDS = 900  # the organiser's own players may wait for Numba to compile


class Host(Protocol):
    """What a game needs from the process that plays it."""

    interruptible: bool  # whether a KeyboardInterrupt is the user's, and not a bot's

    def capture(self, side: int) -> AbstractContextManager[None]: ...


@dataclass(frozen=True, slots=True)
class Fault:
    """Why the side that was loading, or on turn, forfeits."""

    words: str


@dataclass(frozen=True, slots=True)
class Loading:
    """That side's player is being loaded. With no side, both are ready."""

    side: int | None


@dataclass(frozen=True)
class TournamentGame:
    """A game, before or after it is played. Two with one `opening` have their sides swapped."""

    match: Match
    round: int
    opening: int
    seed: int | None
    fault: str = ""
    timed_out: bool = False
    output: tuple[str, str] = ("", "")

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

    def forfeited(self, side: str, fault: str) -> TournamentGame:
        return replace(self, match=self.match.resign(side, "forfeit"), fault=fault)

    def steps(self, entrants: Sequence[Any], timeout: float, host: Host) -> Iterator[object]:
        """Load the players, and yield each move. An entrant may be packed as bytes."""
        match, players = self.match, []
        with _seeded(self.seed):
            for side, entrant in enumerate(entrants):
                yield Loading(side)
                yield TimeLimit(_load_seconds(entrant, timeout))
                seed = None if self.seed is None else self.seed + side
                with host.capture(side):
                    player = _load(entrant, match.game, seed, host)
                if isinstance(player, Fault):
                    yield player
                    return
                players.append(player)
        yield Loading(None)
        yield TimeLimit(timeout)
        with _seeded(self.seed):
            while not match.outcome:
                side = match.game.sides.index(match.state.turn)
                with host.capture(side):
                    move = _ask(players[side], match.state, host)
                yield move
                if isinstance(move, Fault):
                    return
                match = match.play(move)

    def judged(self, run: Run, output: tuple[str, str]) -> TournamentGame:
        """The game as `run` played it."""
        match = self.match
        for move in run.items:
            if isinstance(move, str):
                match = match.play(move)
        game = replace(self, match=match, output=output)
        if match.outcome:
            return game
        loading = _last(run, Loading).side
        if loading is None:
            side, fault = match.state.turn, _fault(run, "for a move")
        else:
            side, fault = match.game.sides[loading], _fault(run, "to load")
        return replace(game.forfeited(side, fault), timed_out=run.failure == "hung")


def load_steps(entrant: BotFile, game: Game, timeout: float, host: Host) -> Iterator[object]:
    """Only load a file, to see that it can take part."""
    yield TimeLimit(_load_seconds(entrant, timeout))
    with host.capture(0):
        player = _load(entrant, game, None, host)
    yield player if isinstance(player, Fault) else Loading(None)


def load_fault(run: Run) -> str:
    """Why the file of `load_steps` cannot take part, or "" if it can."""
    return "" if _last(run, Loading) else _fault(run, "to load")


def _load_seconds(entrant: object, timeout: float) -> float:
    return max(timeout, LOAD_SECONDS if isinstance(entrant, BotFile) else _UNPACK_SECONDS)


def _last(run: Run, kind: type) -> Any:
    return next((item for item in reversed(run.items) if isinstance(item, kind)), None)


def _fault(run: Run, task: str) -> str:
    if fault := _last(run, Fault):
        return str(fault.words)
    if run.failure == "hung":
        return f"took over {_last(run, TimeLimit).seconds:g} s {task} {run.where}".strip()
    return "went over the memory limit" if run.failure == "memory" else "killed its process"


def _load(entrant: Any, game: Game, seed: int | None, host: Host) -> Player | Fault:
    try:
        if isinstance(entrant, BotFile):
            return entrant.load()
        player = as_player(pickle.loads(entrant) if isinstance(entrant, bytes) else entrant, seed)
        if isinstance(player, AI):  # or a timed search would make do without the engine
            player.warm_up(game)
        return player
    except LoadError as error:
        return Fault(str(error).removeprefix("It ").removesuffix("."))
    except BaseException as error:
        return _blame(error, "could not be loaded:", host)


def _ask(player: Player, state: State, host: Host) -> str | Fault:
    try:
        answer = player(copy.deepcopy(state))  # whatever it does to its copy, the game is safe
    except BaseException as error:
        return _blame(error, "raised", host)
    try:
        return state.parse_move(answer)
    except IllegalMove as error:
        return Fault(f"returned {reprlib.repr(answer)}: {error}")


def _blame(error: BaseException, verb: str, host: Host) -> Fault:
    if isinstance(error, KeyboardInterrupt) and host.interruptible:
        raise error
    return Fault(f"{verb} {describe_error(error)}")


@contextmanager
def _seeded(seed: int | None) -> Iterator[None]:
    """Seed the shared generators for a while, so that a bot which draws on them repeats too."""
    with ExitStack() as afterwards:
        if seed is not None:
            afterwards.callback(random.setstate, random.getstate())
            random.seed(seed)
            if numpy := sys.modules.get("numpy"):
                afterwards.callback(numpy.random.set_state, numpy.random.get_state())
                numpy.random.seed(seed)
        yield
