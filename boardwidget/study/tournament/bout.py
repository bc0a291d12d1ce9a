"""One game of a tournament: how it is played in a worker, and judged from what comes back."""

from __future__ import annotations

import copy
import pickle
import random
import reprlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from ...ai.levels import AI, as_player
from ...ai.player import Player
from ...record import Match
from ...rules import IllegalMove, State
from ..sandbox import Run, last_words


@dataclass(frozen=True, slots=True)
class Fault:
    """Why the side on turn forfeits."""

    words: str


@dataclass(frozen=True, slots=True)
class Bout:
    """A game, before or after it is played. The two with one `opening` have their sides swapped."""

    match: Match
    opening: int
    seed: int | None
    fault: str = ""

    def moves(self, entrants: Sequence[Any]) -> Iterator[str | Fault | None]:
        """None once the players are ready, then each move. An entrant may be packed as bytes."""
        players = [self._seat(entrant, index) for index, entrant in enumerate(entrants)]
        yield None
        match = self.match
        with nullcontext() if self.seed is None else _seeded(self.seed):
            while not match.outcome:
                move = _ask(players[match.game.sides.index(match.state.turn)], match.state)
                yield move
                if isinstance(move, Fault):
                    return
                match = match.play(move)

    def judged(self, run: Run, seconds: float) -> Bout:
        """The bout as `run` played it."""
        match, fault = self.match, "killed its process"
        if run.failure == "hung":
            fault = f"took over {seconds:g} s for a move {run.where}".strip()
        for move in run.items[1:]:
            if isinstance(move, Fault):
                fault = move.words
            else:
                match = match.play(move)
        if match.outcome:
            return Bout(match, self.opening, self.seed)
        return Bout(match.resign(match.state.turn, "forfeit"), self.opening, self.seed, fault)

    @property
    def names(self) -> tuple[str, str]:
        first, second = self.match.players
        return str(first), str(second)

    def points(self, name: str) -> float:
        """1 if the player of that name won, 0 if it lost, and a half for a draw."""
        winner = self.match.outcome.winner if self.match.outcome else None
        if winner is None:
            return 0.5
        return float(self.names[self.match.game.sides.index(winner)] == name)

    def _seat(self, entrant: Any, index: int) -> Player:
        spec = pickle.loads(entrant) if isinstance(entrant, bytes) else entrant
        player = as_player(spec, None if self.seed is None else self.seed + index)
        if isinstance(player, AI):  # or a timed search would make do without the engine
            player.warm_up(self.match.game)
        return player


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Seed the shared generators for a while, so that a bot which draws on them repeats too."""
    with ExitStack() as afterwards:
        afterwards.callback(random.setstate, random.getstate())
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            afterwards.callback(numpy.random.set_state, numpy.random.get_state())
            numpy.random.seed(seed)
        yield


def _ask(player: Player, state: State) -> str | Fault:
    try:
        answer = player(copy.deepcopy(state))  # whatever it does to its copy, the game is safe
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Fault(f"raised {last_words(error)}")
    try:
        return state.parse_move(answer)
    except IllegalMove as error:
        return Fault(f"returned {reprlib.repr(answer)}: {error}")
