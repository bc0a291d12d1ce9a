"""What the inspector is looking at, and what else it can search for a comparison."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from ...draw.gametree import drawing
from ...rules import State, grid, looks_of
from ...search.gametree import GameTree
from ...search.player import Searcher
from ...search.search import Search
from ...search.textbook.expectimax import Expectimax
from ...search.textbook.mcts import MCTS
from ...search.textbook.minimax import AlphaBeta, Minimax
from ...search.views.compare import Comparison
from ...search.views.description import DescribedSearch, side_name
from ...search.views.gametree import marked
from ...search.views.steps import SearchStep
from ..scene import SIDES
from . import view
from .cards import Cards, PairCards, StepCards, cells, edge_text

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
    original: GameTree | None = None  # the tree that a person began to edit
    key: int = field(default_factory=lambda: next(_keys), init=False)

    @cached_property
    def steps(self) -> Sequence[SearchStep]:
        return self.search.steps() if self.search else ()

    @cached_property
    def comparison(self) -> Comparison | None:
        return Comparison(self.search, self.rival) if self.search and self.rival else None

    @cached_property
    def searchers(self) -> dict[str, Searcher]:
        """What the page may have run on this position, by name."""
        search = self.search
        state = search.state if search else self.unsearched
        if state is None or state.outcome or self.running:
            return {}
        offered = _for_tree() if isinstance(state, GameTree) else _for_game(state, search)
        return {name: each for name, each in offered.items() if not search or name != search.name}

    def frame(self, index: int) -> view.Frame:
        assert self.search
        step = self.steps[index]
        end = step.position
        write = self.search.words if isinstance(self.search.state, GameTree) else edge_text
        winning = list(end.outcome.squares) if end and end.outcome else []
        return {
            "tree": _whole([self.search], step) or StepCards(self.search, step).opening(),
            "index": index,
            "total": len(self.steps),
            "phase": step.phase,
            "phases": list(step.phases or [step.phase]),
            "text": step.text,
            "window": None if step.alpha is None else (write(step.alpha), write(step.beta)),
            "table": step.table,
            "jumps": list(step.jumps.items()),
            "ending": {"cells": cells(end), "winning": winning} if end else None,
        }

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
            "heatMaps": search.heat_maps(),
            "running": self.running,
            "steps": bool(self.steps),
            "visits": search.root.visits is not None,
            "tree": _whole([search]) or Cards(search).opening(),
            "editable": isinstance(search.state, GameTree) and search.repeat is not None,
            "edited": repr(search.state) if self.original not in (None, search.state) else "",
            "tables": search.tables(),
            "comparison": _pair(self.comparison) if self.comparison else None,
        }


def _for_tree() -> dict[str, Searcher]:
    searchers = [
        Minimax(),
        *(AlphaBeta(order=order) for order in (None, "best", "worst")),
        AlphaBeta(prune_equal=False),
        Expectimax(),
    ]
    return {each.name_on_trees: each for each in searchers}


def _for_game(state: State, search: Search | None) -> dict[str, Searcher]:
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
        Expectimax(min(depth, reach), evaluate),
        MCTS(2000, seed=1),
    ]
    return {each.name: each for each in searchers}


def _whole(
    searches: Sequence[DescribedSearch], step: SearchStep | None = None
) -> view.WholeTrees | None:
    """The drawings, if the searches are of a `GameTree`."""
    if not isinstance(searches[0].state, GameTree):
        return None
    return {"drawings": [drawing(marked(each, step)) for each in searches]}


def _pair(comparison: Comparison) -> view.PairView:
    return {
        "names": comparison.names,
        "summary": comparison.summary,
        "visits": any(each.root.visits for each in (comparison.first, comparison.second)),
        "figures": max(len(each.figure_names) for each in (comparison.first, comparison.second)),
        "totals": (comparison.first.nodes, comparison.second.nodes),
        "byDepth": comparison.by_depth[1:13],
        "coverage": comparison.second.coverage,
        "tree": _whole([comparison.first, comparison.second]) or PairCards(comparison).opening(),
    }
