"""How hard each level thinks. The numbered ones are tuned with benchmarks/levels.py.

No level throws in a bad move: it plays the best that it sees. A level between two efforts makes
the greater one on a share of its moves, as a person sees further on some moves than on others.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from ..search.anytime.deepening import MAX_DEPTH

# Of a level's moves, the most that may need the engine if it is to keep its place on the ladder
# without one. benchmarks/plain_levels.py measures that.
_SPARE_SHARE = 0.2


@dataclass(frozen=True)
class Effort:
    """The limits of the search for one move. Those on nodes hold only where no clock runs."""

    depth: int = MAX_DEPTH
    nodes: int = 50_000
    compiled_nodes: int = 0  # if any, the game's compiled search plays, where it can
    seconds: float = math.inf  # unless the player has a seed or a limit of its own
    best_first: bool = False  # in a game with an evaluation, go deepest where play looks best
    traps: bool = False
    perfect: bool = False


@dataclass(frozen=True)
class Rung:
    """A point on a ladder: `effort`, but `greater` on a `share` of its moves."""

    effort: Effort
    greater: Effort | None = None
    share: float = 0
    proved_for: str | None = None  # the side for which a shipped proof wins from the start

    def choose(self, chance: Random) -> Effort:
        return self.greater if self.greater and chance.random() >= 1 - self.share else self.effort

    def holds_without_engine(self, side: str) -> bool:
        """Whether it is as strong for `side` when the plain search stands in for the engine."""
        if self.effort.perfect:
            return side == self.proved_for
        often = self.greater and self.greater.compiled_nodes and self.share > _SPARE_SHARE
        return not (self.effort.compiled_nodes or often)


# Every level of one game, by number or name, from the weakest. Two levels may share a rung.
Ladder = Mapping[int | str, Rung]

HARD = Effort(compiled_nodes=500_000, seconds=1, best_first=True, traps=True)
PERFECT = Effort(seconds=1, traps=True, perfect=True)

# Depths tell the levels apart where there are few moves, and nodes where there are many.
DEFAULT_LADDER: Ladder = {
    1: Rung(Effort(1), Effort(2), 0.3),
    2: Rung(Effort(1), Effort(2), 0.8),
    "easy": Rung(Effort(2)),
    3: Rung(Effort(2), Effort(3), 0.3),
    4: Rung(Effort(3), Effort(4, nodes=3_000), 0.2),
    5: Rung(Effort(4, nodes=3_000), Effort(6, nodes=7_000), 0.1),
    "medium": Rung(Effort(4)),
    6: Rung(Effort(6, nodes=7_000)),
    7: Rung(Effort(8, nodes=18_000)),
    8: Rung(Effort(best_first=True)),
    "hard": Rung(HARD),
}
