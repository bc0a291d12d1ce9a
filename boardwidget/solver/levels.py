"""The built-in opponents."""

import math
import re
import reprlib
from contextlib import closing
from copy import copy
from dataclasses import KW_ONLY, dataclass, fields, replace
from numbers import Integral
from random import Random
from threading import Event
from unicodedata import normalize

from ..rules import Game, State, as_game
from ..rules.options import whole_or_none
from ..search.budget import Budget, positive_time
from ..search.player import Player, Report, Searcher, moves_of, unfinished
from ..search.search import Search
from ..search.textbook.mcts import MCTS
from ..search.tracer.spy import untraced
from .compiled.knowledge import CompiledKnowledge
from .knowledge import MoveRequest, knowledge_of
from .ladder import Rung

NUMBERED = tuple(f"level {number}" for number in range(1, 9))
NAMED = ("easy", "medium", "hard", "perfect")
LEVELS = (*NUMBERED, *NAMED)


@dataclass(frozen=True, repr=False)
class AI(Searcher):
    """A player of any game, at a level from 1 to 8, or "easy", "medium", "hard" or "perfect".

    Args:
        level: Each number beats the one below it about two games in three. Only a solved game,
            or one with stored proofs, has "perfect".
        seconds: The time for each move. Hard and Perfect take one second by default.
        nodes: The positions to search for each move.
        seed: With it, and no `seconds`, a position always gets the same answer.
        lines: How many of the best moves get exact scores.
        traps: Whether a top level that is losing may play the move that is hardest to answer,
            in place of its best-scored one.

    >>> bw.AI(5, seed=1)(bw.TicTacToe().position("a1 b2", "b1 c2"))
    'c3'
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
        game = as_game(game)
        rung = self._rung(game)
        knowledge_of(game).warm_up(rung.greater or rung.effort)

    def search(
        self, state: State, *, stop: Event | None = None, report: Report | None = None
    ) -> Search:
        state = untraced(unfinished(state))
        # Chance only breaks ties and near-ties: no level throws in a bad move.
        chance = _chance(state, self.seed)
        moves = chance.sample(moves_of(state), len(state.legal_moves()))
        rung = self._rung(state.game)
        effort = rung.choose(chance)
        if _lacks_engine(state.game) and rung.holds_without_engine(state.turn):
            effort = replace(effort, compiled_nodes=0)  # so there is no note that it is missing
        usual_seconds = effort.seconds if self.seed is self.nodes is None else math.inf
        budget = Budget(self.seconds or usual_seconds, self.nodes or math.inf, stop)
        budget.time_left()  # raises Cancelled if `stop` is set already
        request = MoveRequest(
            state,
            moves,
            replace(effort, traps=effort.traps and self.traps),
            budget,
            chance,
            seeded=self.seed is not None,
            lines=self.lines,
            every_pass=report is not None,
        )
        with closing(knowledge_of(state.game).choose_move(request)) as passes:
            for found in passes:
                search = replace(found, name=self.name)
                if report:
                    report(search)
        return search

    def _rung(self, game: Game) -> Rung:
        if rung := _ladder(game).get(str(self.level)):
            return rung
        raise ValueError(
            f"{game.title} is not solved under these rules, so it has no perfect level. Try 'hard'."
        )

    def __repr__(self) -> str:
        options = [(each.name, getattr(self, each.name), each.default) for each in fields(self)[1:]]
        given = "".join(f", {name}={value!r}" for name, value, usual in options if value != usual)
        level = NUMBERED.index(self.level) + 1 if self.level in NUMBERED else self.level
        return f"AI({level!r}{given})"


@dataclass(frozen=True)
class _RandomMover:
    """Plays any legal move. It is the weakest entrant that a tournament can have."""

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
    return tuple(filter(_ladder(game).__contains__, LEVELS))


def offered_levels(game: Game, side: str, *, engine: bool = True) -> tuple[str, ...]:
    """Those of `levels_for` that a menu offers for `side`: the ones at their full strength here.

    With `engine` false, it answers for a place that has no compiled engine, as a static page.
    """
    ladder, whole = _ladder(game), not _lacks_engine(game, engine)
    return tuple(
        each for each in levels_for(game) if whole or ladder[each].holds_without_engine(side)
    )


def nearest_offered(game: Game, side: str, level: str, *, engine: bool = True) -> str:
    """`level` if it is among the `offered_levels`, or else the strongest of them below it."""
    ladder, offered = list(_ladder(game)), offered_levels(game, side, engine=engine)
    at_most = ladder[: ladder.index(level) + 1] if level in ladder else ladder
    return next(each for each in reversed(at_most) if each in offered)


def next_level(game: Game, level: str, won: bool) -> str | None:
    """The numbered level to try after a win or a loss against `level`. None past either end."""
    ladder, numbered = _ladder(game), numbered_levels(game)
    levels = list(ladder if won else reversed(ladder))
    beyond = levels[levels.index(level) :] if level in ladder else []
    return next(
        (each for each in beyond if each in numbered and ladder[each] != ladder[level]), None
    )


def numbered_levels(game: Game) -> tuple[str, ...]:
    """The numbered ones among the `offered_levels`, which are the same for both sides."""
    return tuple(filter(offered_levels(game, game.sides[0]).__contains__, NUMBERED))


def _lacks_engine(game: Game, engine: bool = True) -> bool:
    knowledge = knowledge_of(game)
    return isinstance(knowledge, CompiledKnowledge) and not (engine and knowledge.is_compiled)


def _ladder(game: Game) -> dict[str, Rung]:
    """The game's ladder, under the names of `LEVELS`."""
    rungs = knowledge_of(game).ladder.items()
    return {key if isinstance(key, str) else NUMBERED[key - 1]: rung for key, rung in rungs}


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
