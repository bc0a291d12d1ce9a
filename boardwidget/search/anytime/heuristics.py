"""To be deleted: use `knowledge_of(game).judge`."""

from ...rules import State
from ...solver.knowledge import knowledge_of
from .deepening import Heuristic as Heuristic


def judge_from(root: State) -> Heuristic:
    return knowledge_of(root.game).judge(root)
