"""How hard each level thinks. The numbered ones are tuned with benchmarks/levels.py.

No level throws in a bad move: it plays the best that it sees. A level between two efforts makes
the greater one on a share of its moves, as a person sees further on some moves than on others.
"""

import math
from dataclasses import dataclass
from random import Random

from ..games.oustwit import engine
from ..games.tictactoe.rules import TicTacToe
from ..rules import Game
from ..search.anytime.deepening import MAX_DEPTH

NUMBERED = tuple(f"level {number}" for number in range(1, 9))


@dataclass(frozen=True)
class Effort:
    """The limits of the search for one move. Those on nodes hold only where no clock runs."""

    depth: int = MAX_DEPTH
    nodes: int = 50_000
    engine_nodes: int = 0  # if any, the compiled engine searches instead, where it can
    best_first: bool = False  # in a game with an evaluation, go deepest where play looks best
    traps: bool = False
    perfect: bool = False


NAMED = {
    "easy": Effort(depth=1),
    "medium": Effort(depth=4),
    "hard": Effort(engine_nodes=500_000, best_first=True, traps=True),
    "perfect": Effort(perfect=True),
}


@dataclass(frozen=True)
class Ladder:
    """One game's numbered levels."""

    efforts: tuple[Effort, ...]  # from least to most
    levels: tuple[float, ...]  # indexes into them: 1.25 is efforts[2] one time in four, else [1]
    named: dict[str, float]  # the number that each named level would have


_OUSTWIT = Ladder(
    (
        *map(Effort, (1, 2, 3)),
        Effort(nodes=12_000, engine_nodes=60),
        Effort(engine_nodes=100_000, traps=True),
    ),
    levels=(0, 0.5, 1, 1.55, 2.12, 2.48, 2.86, 4),
    named={"easy": 1, "medium": 5.5, "hard": 8.5},
)
_TICTACTOE = Ladder(
    (*map(Effort, (1, 2, 3, 4, 6, 8, 10)), NAMED["perfect"]),
    levels=(0, 0.6, 1.6, 2.6, 3.9, 4.8, 5.5, 7),
    named={"easy": 1, "medium": 4.5, "hard": 7.5, "perfect": 8},
)
# Depths tell the levels apart where there are few moves, and nodes where there are many.
_ANY_GAME = Ladder(
    (
        *map(Effort, (1, 2, 3)),
        Effort(4, nodes=3_000),
        Effort(6, nodes=7_000),
        Effort(8, nodes=18_000),
        Effort(best_first=True),
    ),
    levels=(0.3, 0.8, 1.3, 2.2, 3.1, 4, 5, 6),
    named={"easy": 2.5, "medium": 5, "hard": 8},
)


def _ladder(game: Game) -> Ladder:
    """A subclass may have other rules, and another size of Oustwit has no engine."""
    if engine.plays(game):
        return _OUSTWIT
    return _TICTACTOE if type(game) is TicTacToe else _ANY_GAME


def efforts(game: Game, level: str) -> tuple[Effort, ...]:
    """The one or two efforts that a level makes, the greater last."""
    if level in NAMED:
        return (NAMED[level],)
    ladder = _ladder(game)
    index = ladder.levels[NUMBERED.index(level)]
    return ladder.efforts[math.floor(index) : math.ceil(index) + 1]


def choose_effort(game: Game, level: str, chance: Random) -> Effort:
    """The effort for one move."""
    if level in NAMED:
        return NAMED[level]
    ladder = _ladder(game)
    return ladder.efforts[math.floor(ladder.levels[NUMBERED.index(level)] + chance.random())]


def next_level(game: Game, level: str, won: bool) -> str | None:
    """The numbered level to try after a win or a loss against `level`. None past either end."""
    place = NUMBERED.index(level) + 1 if level in NUMBERED else _ladder(game).named[level]
    number = math.floor(place) + 1 if won else math.ceil(place) - 1
    return NUMBERED[number - 1] if 1 <= number <= len(NUMBERED) else None
