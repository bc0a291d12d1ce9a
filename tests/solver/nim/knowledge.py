from functools import cache

from boardwidget.solver.ladder import DEFAULT_LADDER, PERFECT, Rung
from boardwidget.solver.retrograde import preference
from boardwidget.solver.solved import SolvedKnowledge


@cache
def distance(heaps):
    """Of sorted heaps, which are not all empty."""
    ways = []
    for index, heap in enumerate(heaps):
        for left in range(heap):
            after = tuple(sorted((*heaps[:index], left, *heaps[index + 1 :])))
            theirs = distance(after) if any(after) else 0
            ways.append(1 - theirs if theirs <= 0 else -theirs - 1)
    return max(ways, key=preference)


class NimKnowledge(SolvedKnowledge):
    ladder = DEFAULT_LADDER | {"perfect": Rung(PERFECT)}

    def distance(self, state):
        return distance(tuple(sorted(7 - height for height in state.heights)))


knowledge = NimKnowledge
