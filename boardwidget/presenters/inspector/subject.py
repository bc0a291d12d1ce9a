"""What the inspector is looking at, and what else it can search for a comparison."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from ...rules import State, grid, looks_of
from ...search.player import Searcher
from ...search.search import Search
from ...search.textbook.mcts import MCTS
from ...search.textbook.minimax import AlphaBeta, Minimax
from ...search.views.compare import Comparison
from ...search.views.description import side_name
from ...search.views.steps import SearchStep
from ..scene import SIDES
from . import view
from .cards import Cards
from .pair import PairCards

_AFFORDABLE = 1_500_000  # positions: some seconds of plain Python
_keys = count()


@dataclass(frozen=True, eq=False)
class Subject:
    """A search, or else why there is none. A request names the `key` that it was made under."""

    search: Search | None = None
    caption: str = ""
    rival: Search | None = None
    running: bool = False
    unsearched: State | None = None  # a position that could be searched on request
    key: int = field(default_factory=lambda: next(_keys), init=False)

    @cached_property
    def steps(self) -> Sequence[SearchStep]:
        return self.search.steps() if self.search else ()

    @cached_property
    def searchers(self) -> dict[str, Searcher]:
        """What the page may have run on this position, by name."""
        search = self.search
        state = search.state if search else self.unsearched
        if state is None or state.outcome or self.running:
            return {}
        # A position with few moves, such as a pass, says little of those after it.
        onward = [state, *map(state.play, state.legal_moves()[:3])]
        width = max(2, *(len(each.legal_moves()) for each in onward))
        reach = max(1, int(math.log(_AFFORDABLE, width)))
        depth = min(reach, 4)
        if search and search.horizon and (search.evaluate or search.horizon <= reach):
            depth = search.horizon
        evaluate = search.evaluate if search else None
        searchers = [
            Minimax(min(depth, reach), evaluate),
            *(AlphaBeta(depth, evaluate, order=order) for order in (None, "best", "worst")),
            MCTS(2000, seed=1),
        ]
        return {each.name: each for each in searchers if not search or each.name != search.name}

    @cached_property
    def shown(self) -> view.SearchView | None:
        if not (search := self.search):
            return None
        game = search.state.game
        files, ranks = grid.dimensions(game.size)
        return {
            **looks_of(game),
            "files": files,
            "ranks": ranks,
            "sides": [side_name(side) for side in game.sides],
            "side": SIDES[game.sides.index(search.side)],
            "headline": search.headline(self.running),
            "facts": search.facts(),
            "note": search.note,
            "coverage": search.coverage,
            "skipped": search.skipped_word,
            "legend": list(search.legend),
            "figures": list(search.figure_names),
            "running": self.running,
            "steps": bool(self.steps),
            "tree": Cards(search).opening(),
            "tables": search.tables(),
            "comparison": _pair(Comparison(search, self.rival)) if self.rival else None,
        }


def _pair(comparison: Comparison) -> view.PairView:
    return {
        "names": comparison.names,
        "summary": comparison.summary,
        "visits": any(each.root.visits for each in (comparison.first, comparison.second)),
        "totals": (comparison.first.nodes, comparison.second.nodes),
        "byDepth": comparison.by_depth[1:13],
        "coverage": comparison.second.coverage,
        "tree": PairCards(comparison).opening(),
    }
