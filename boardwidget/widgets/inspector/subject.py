"""What the inspector is looking at, and what else it can search for a comparison."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from ...ai.mcts import MCTS
from ...ai.minimax import AlphaBeta, Minimax
from ...ai.player import Searcher
from ...ai.score import words
from ...ai.search import Search
from ...ai.views import phrases
from ...ai.views.compare import Comparison
from ...ai.views.replay import has_steps
from ...ai.views.steps import SearchStep
from ...rules import State
from ..base import Json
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
        reach = max(1, int(math.log(_AFFORDABLE, max(2, len(state.legal_moves())))))
        depth = min(reach, 4)
        if search and search.kind in ("minimax", "alphabeta"):
            depth = search.depth
        elif search and search.kind == "trace":
            depth = max(1, min(reach, search.depth))
        evaluate = search.evaluate if search else None
        searchers = [
            Minimax(min(depth, reach), evaluate),
            *(AlphaBeta(depth, evaluate, order=order) for order in (None, "best", "worst")),
            MCTS(2000, seed=1),
        ]
        return {each.name: each for each in searchers if not search or each.name != search.name}

    @cached_property
    def view(self) -> Json:
        common = {"key": self.key, "caption": self.caption, "searchers": list(self.searchers)}
        if not (search := self.search):
            return common | {"search": None}
        game = search.state.game
        return common | {
            "search": {
                "kind": search.kind,
                "size": game.size,
                "sides": [side.title() for side in game.sides],
                "shapes": list(game.shapes),
                "side": game.sides.index(search.state.turn),
                "headline": phrases.headline(search, self.running),
                "facts": phrases.facts(search),
                "note": search.note,
                "coverage": search.coverage,
                "solved": search.solved,
                "running": self.running,
                "steps": has_steps(search),
                "tree": Cards(search).opening(),
                "engine": _engine(search) if search.kind == "engine" else None,
                "comparison": self.rival and _comparison(Comparison(search, self.rival)),
            }
        }


def _engine(search: Search) -> Json:
    return {
        "iterations": [
            [str(each.depth), words(each.score), f"{each.nodes:,}", " ".join(each.line)]
            for each in reversed(search.iterations)
        ],
        "moves": [
            [each.move, phrases.value(each, search.solved), f"{each.nodes:,}", " ".join(each.line)]
            for each in sorted(
                search.root.children,
                key=lambda each: (each is search.root.best, each.score or 0),
                reverse=True,
            )
        ],
    }


def _comparison(comparison: Comparison) -> Json:
    both = comparison.first, comparison.second
    return {
        "names": list(comparison.names),
        "summary": comparison.summary,
        "totals": [each.nodes for each in both],
        "byDepth": [list(pair) for pair in comparison.by_depth[1:13]],
        "coverage": comparison.second.coverage,
        "tree": PairCards(comparison).opening(),
    }
