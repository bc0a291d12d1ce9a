"""The built-in opponents."""

import math
import re
import reprlib
from collections.abc import Callable, Generator
from contextlib import closing
from copy import copy
from dataclasses import KW_ONLY, dataclass, fields, replace
from numbers import Integral
from random import Random
from threading import Event
from unicodedata import normalize

from ..games.oustwit import engine
from ..games.oustwit.following import known_win, new_win, without_proof
from ..games.oustwit.rules import Oustwit
from ..rules import Game, State, as_game, has_evaluation
from ..rules.options import whole_or_none
from ..search.anytime import bestfirst
from ..search.anytime.deepening import Deepening
from ..search.anytime.heuristics import heuristic_for, judge_from, no_opinion
from ..search.budget import Budget, positive_time
from ..search.mcts import MCTS
from ..search.player import Player, Searcher
from ..search.recorder import moves_of, unfinished
from ..search.search import Search
from ..search.tracer.trace import untraced
from .ladder import NAMED, NUMBERED, choose_effort, efforts
from .perfect import look_up
from .retrograde import is_solved, tictactoe_distance

LEVELS = (*NUMBERED, *NAMED)
SECONDS = 1.0  # Hard's time for a move
PROOF_SHARE = 0.6  # of the perfect level's budget; Hard gets the rest if no proof is found
PROOF_NODES = 3_000_000  # that budget, where no clock runs
COMPILING = "The engine is still compiling, so a simpler search chose this move."
NO_ENGINE = "Numba is not available here, so a simpler search chose this move."


@dataclass(frozen=True, repr=False)
class AI(Searcher):
    """A player of any game, at a level from 1 to 8, or "easy", "medium", "hard" or "perfect".

    `seconds` and `nodes` limit each search; Hard takes a second by default. With a `seed`, and no
    `seconds`, a position always gets the same answer. The best `lines` moves get exact scores.
    When Hard is losing at Oustwit it sets `traps`; without them, it plays its best-scored move.
    Perfect follows a proof at Oustwit wherever it finds one, and otherwise plays as Hard.
    """

    level: str | int = "hard"
    _: KW_ONLY
    seconds: float | None = None
    nodes: int | None = None
    seed: int | None = None
    lines: int = 1
    traps: bool = True

    def __post_init__(self) -> None:
        if not (level := level_of(str(self.level))):
            raise ValueError(
                f"{reprlib.repr(self.level)} is not a level. "
                f"The levels are {', '.join(map(repr, NAMED))}, and 1 to {len(NUMBERED)}."
            )
        vars(self).update(
            level=level,
            name=level.title(),
            seconds=positive_time(self.seconds),
            nodes=whole_or_none("nodes", self.nodes),
            lines=whole_or_none("lines", self.lines) or 1,
        )

    def warm_up(self, game: Game | str) -> None:
        """Wait for what this level needs for `game`, so that its first move is like any other."""
        start = as_game(game).start()
        most = efforts(start.game, str(self.level))[-1]
        if most.engine_nodes and engine.plays(start.game):
            engine.load(Budget())
        elif most.perfect:
            if start.game == Oustwit():
                engine.load(Budget())
                engine.load(Budget(), "prover")
            self.search(start)

    def search(
        self,
        state: State,
        *,
        stop: Event | None = None,
        report: Callable[[Search], None] | None = None,
    ) -> Search:
        state = untraced(unfinished(state))
        with closing(self._passes(state, stop, every_pass=report is not None)) as passes:
            for found in passes:
                search = replace(found, name=self.name)
                if report:
                    report(search)
        return search

    def _passes(
        self, state: State, stop: Event | None, every_pass: bool
    ) -> Generator[Search, None, None]:
        game, note = state.game, ""
        timed = self.level == "hard" and self.seed is None and self.nodes is None
        seconds = self.seconds or (SECONDS if timed else math.inf)

        def budget(usual_nodes: int) -> Budget:
            return Budget(
                seconds, self.nodes or (math.inf if seconds < math.inf else usual_nodes), stop
            )

        # Chance only breaks ties and near-ties: no level throws in a bad move.
        chance = _chance(state, self.seed)
        moves = chance.sample(moves_of(state), len(state.legal_moves()))
        effort = choose_effort(game, str(self.level), chance)
        plain = budget(effort.nodes)
        plain.time_left()

        if effort.perfect:
            if is_solved(game):
                yield look_up(state, moves, tictactoe_distance)
            else:
                yield from self._by_proof(state, stop, every_pass)
            return
        if effort.engine_nodes and engine.plays(game):
            # The plain search gains little from more time, so most of it goes to waiting.
            # An answer that must be repeatable waits for as long as it takes.
            wait = SECONDS if self.seed is self.nodes is self.seconds is None else seconds
            if compiled := engine.load(Budget(0.7 * wait, stop=stop)):
                limits = replace(budget(effort.engine_nodes), started=plain.started)
                yield from compiled.think(
                    state,
                    limits,
                    salt=chance.getrandbits(63),
                    lines=self.lines,
                    traps=self.traps and effort.traps,
                    every_pass=every_pass,
                )
                return
            note = COMPILING if engine.has_compiler() else NO_ENGINE

        judge = judge_from(state)
        # With no evaluation, one ply would be a random move. Easy has only its own rules of thumb.
        warned = heuristic_for(game) if self.level == "easy" else judge
        depth = max(effort.depth, 2 if warned is no_opinion else 1)
        if effort.best_first and has_evaluation(game):
            passes = bestfirst.passes(state, moves, judge, plain, self.lines)
        else:
            passes = Deepening(state, moves, judge, plain, self.lines).passes(depth)
        for search in passes:
            yield replace(search, note=note)

    def _by_proof(
        self, state: State, stop: Event | None, every_pass: bool
    ) -> Generator[Search, None, None]:
        if "perfect" not in levels_for(state.game):
            raise ValueError(
                f"{state.game.title} is not solved under these rules, "
                "so it has no perfect level. Try 'hard'."
            )
        timed = self.seconds or (SECONDS if self.seed is self.nodes is None else None)
        nodes = self.nodes or (None if timed else PROOF_NODES)
        budget = Budget(PROOF_SHARE * (timed or math.inf), PROOF_SHARE * (nodes or math.inf), stop)
        if won := known_win(state, recall=self.seed is None) or new_win(state, budget):
            yield won
            return
        rest = 1 - PROOF_SHARE
        hard = replace(
            self,
            level="hard",
            seconds=timed and max(timed - budget.elapsed, rest * timed / 2),
            nodes=nodes and math.ceil(rest * nodes),
        )
        with closing(hard._passes(state, stop, every_pass)) as passes:
            yield from map(without_proof, passes)

    def __repr__(self) -> str:
        changed = [
            each.name for each in fields(self)[1:] if getattr(self, each.name) != each.default
        ]
        given = "".join(f", {name}={getattr(self, name)!r}" for name in changed)
        level = NUMBERED.index(self.level) + 1 if self.level in NUMBERED else self.level
        return f"AI({level!r}{given})"


@dataclass(frozen=True)
class _RandomMover:
    """Any legal move: the yardstick at the foot of a tournament."""

    seed: int | None
    __name__ = "Random"

    def __call__(self, state: State) -> str:
        return _chance(state, self.seed).choice(state.legal_moves())


def _chance(state: State, seed: int | None) -> Random:
    """Random numbers that, given a seed, depend on the position alone."""
    position = [state.turn, *map(state.at, state.game.squares)]
    return Random(None if seed is None else f"{seed} {position}")


def levels_for(game: Game) -> tuple[str, ...]:
    """The levels that can play `game`: the numbered, then the named, each from the weakest."""
    return LEVELS if is_solved(game) or game == Oustwit() else LEVELS[:-1]


def level_of(player: object) -> str | None:
    """The level of an `AI`, or the one that a number or a name means. None for anything else."""
    if isinstance(player, AI):
        return str(player.level)
    if not isinstance(player, str | Integral):
        return None
    typed = "".join(normalize("NFKC", str(player)).split()).lower()
    level = re.sub(r"^(?:level[-_]?)?(?=\d$)", "level ", typed)
    return level if level in LEVELS else None


def as_player(spec: Player | str | int, seed: int | None = None) -> Player:
    """The level of that name or number, the "random" mover, or the function itself.

    A built-in player with no seed of its own takes `seed`.
    """
    if isinstance(spec, str | int | Integral):
        name = str(spec)
        return _RandomMover(seed) if name.strip().lower() == "random" else AI(name, seed=seed)
    if isinstance(spec, type):
        raise TypeError(f"{spec.__name__} is a class. Call it to make a player: {spec.__name__}().")
    if not callable(spec):
        raise TypeError(
            "A player is a level's name or number, or a function from a state to a move, "
            f"not {reprlib.repr(spec)}."
        )
    if isinstance(spec, AI | MCTS) and spec.seed is None and seed is not None:
        spec = copy(spec)
        vars(spec)["seed"] = seed
    return spec
