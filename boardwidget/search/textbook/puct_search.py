"""The search that PUCT returns: the network's opinion beside the search's, and each step."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple, Self, cast

from ...draw.text import plies, plural
from ...rules import State
from ..node import Node, Path, score_of
from ..score import number
from ..search import Search
from ..views.description import HeatMap, Look, Role, listed, side_name
from ..views.steps import LazySteps, LinesTable, SearchStep
from .puct_tree import PUCTNode, back_up

PHASES = ("select", "evaluate", "back up")


class Playout(NamedTuple):
    """One round: the `path` to a leaf, its value for the root's side, and the moves from it."""

    path: Path
    value: float
    moves: Sequence[PUCTNode]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PUCTSearch(Search):
    """A search whose values are the means of a network's values."""

    root: PUCTNode
    exploration: float
    log: Sequence[Playout] = ()  # the first rounds

    legend = ("sampled", "win")
    skipped_word = "unvisited"
    figure_names = ("prior", "net")
    value_source = "a network's values"
    why_stopped = "no playout got to that move"
    _searched_below = "The playouts reached {} below here."
    horizon = None

    @cached_property
    def kept(self) -> int:
        return super().kept + len(self.log)  # a playout takes the memory of a node

    def shortened(self, coverage: str) -> Self:
        return replace(super().shortened(coverage), log=())

    def facts(self) -> str:
        size, longest = plural(self.nodes, "position"), plies(self.depth)
        return f"{self.name}, {size} visited, whose longest line is {longest}"

    def heat_maps(self) -> list[HeatMap]:
        return [
            HeatMap("search", (), "What the search found: each move's mean, and its visits."),
            HeatMap(
                "network",
                self.figure_names,
                "What the network thought: each move's prior, and if visited, the value after it.",
            ),
        ]

    def tables(self) -> list[LinesTable]:
        rows = []
        for child in sorted(self.root.children, key=lambda child: (-child.visits, -child.prior)):
            figures = self.figure_texts(child)
            thought = [figures.get(name, "–") for name in self.figure_names]
            found = [self.value(child) or "–", f"{child.visits:,}", listed(child.line)]
            rows.append([str(child.move), *thought, *found])
        heads = ["Move", "Prior", "Network's value", "Mean", "Visits", "Then"]
        return [LinesTable("The network and the search", heads, rows, of_moves=True)]

    def steps(self) -> Sequence[SearchStep]:
        return PUCTSteps(self) if self.log else ()

    def role(self, state: State) -> Role:
        return ""

    def look(self, node: Node) -> Look:
        look = super().look(node)
        return "sampled" if look == "exact" else look

    def own_figures(self, node: Node) -> dict[str, float]:
        figures = super().own_figures(node) if node.move else {}
        value = cast(PUCTNode, node).network_value
        return figures if value is None else figures | {"net": value}

    def figure_text(self, name: str, figure: float) -> str:
        return number(round(figure, 2)) if name == "net" else super().figure_text(name, figure)

    def columns(self, node: Node) -> dict[str, Any]:
        own = cast(PUCTNode, node)
        return {
            "mean": own.mean if own.visits else None,
            "prior": own.prior if own.move else None,
            "network_value": own.network_value,
        }

    def bar(self, node: Node) -> tuple[float, str]:
        if self.look(node) != "sampled":
            return super().bar(node)
        return (1 + score_of(node)) / 2, f"network {self.figure_texts(node)['net']}"

    def _worth(self, node: Node) -> str:
        side, figures = side_name(self.side), self.figure_texts(node)
        if "net" not in figures:
            return "No playout has come here, so the network has not seen this position."
        thought = f"The network gave {side} {figures['net']}"
        if not node.visits:
            return f"{thought}."
        visits = plural(node.visits, "visit")
        return f"{thought}, and the mean after {visits} is {number(score_of(node))}."


class PUCTSteps(LazySteps):
    """The root's evaluation. Then for each playout: each selection, the leaf, and the back-up."""

    def __init__(self, search: PUCTSearch) -> None:
        self._search, self._side = search, search.side
        # The first step of each playout, and last the number of steps.
        self._starts = [*accumulate((len(each.path) + 2 for each in search.log), initial=1)]

    def __len__(self) -> int:
        return self._starts[-1]

    def _step(self, index: int) -> SearchStep:
        search, done = self._search, bisect_right(self._starts, index) - 1
        root = PUCTNode(None, search.state, nodes=1, network_value=search.root.network_value)
        root.children = _unvisited(search.root.children)
        for earlier in search.log[: max(done, 0)]:
            path = _follow(root, earlier)
            _grow(path[-1], earlier)
            back_up(path, earlier.value)
        if index:
            phase, text, table, where = self._in_playout(root, done, index - self._starts[done])
            text = f"Playout {done + 1:,}. {text}"
        else:
            phase, where = "evaluate", ()
            text, table = self._evaluating(root, cast(float, root.network_value))
        for _, node in root.walk():
            if node.nodes > 1:
                node.best = cast(PUCTNode, node).favourite(self._side)
        last = len(self) - 1
        jumps = {"Next playout": min(self._starts[done + 1], last) if index < last else None}
        return SearchStep(search, phase, text, root, where, phases=PHASES, jumps=jumps, table=table)

    def _in_playout(self, root: PUCTNode, done: int, at: int) -> tuple[str, str, LinesTable, Path]:
        playout = self._search.log[done]
        path = _follow(root, playout)
        if at < len(playout.path):
            return "select", *self._selecting(path[at], path[at + 1]), playout.path[: at + 1]
        _grow(path[-1], playout)
        if at == len(playout.path):
            return "evaluate", *self._evaluating(path[-1], playout.value), playout.path
        back_up(path, playout.value)
        return "back up", *self._backing_up(path, playout.value), playout.path

    def _selecting(self, parent: PUCTNode, chosen: PUCTNode) -> tuple[str, LinesTable]:
        c, mover = self._search.exploration, side_name(parent.state.turn)
        pairs = zip(parent.q(self._side), parent.u(c), strict=True)
        terms = dict(zip(parent.children, pairs, strict=True))
        ranked = sorted(terms, key=lambda child: -(terms[child][0] + terms[child][1]))
        q, u = terms[chosen]
        tied = sum(a + b == q + u for a, b in terms.values())
        why = f"the first of {tied} moves that tie for" if tied > 1 else "which has"
        source = f"its mean for {mover}" if chosen.visits else "as for any move with no visit"
        text = (
            f"{mover} picks {chosen.move}, {why} the highest Q + U.\n"
            f"Q = {_decimal(q)}, {source}.\n"
            f"U = c × P × √N / (1 + n) = {c:g} × {chosen.prior:.4g} × √{parent.count} / "
            f"(1 + {chosen.visits}) = {_decimal(u)}.\n"
            f"Q + U = {_decimal(q + u)}."
        )
        rows = [
            [
                *(str(child.move), f"{child.prior:.4g}", str(child.visits)),
                *map(_decimal, (*terms[child], terms[child][0] + terms[child][1])),
            ]
            for child in ranked
        ]
        visits = plural(parent.count - 1, "visit")
        caption = f"{mover}'s moves. N = 1 + their {visits} = {parent.count}"
        return text, LinesTable(caption, ["Move", "Prior P", "Visits n", "Q", "U", "Q + U"], rows)

    def _evaluating(self, leaf: PUCTNode, value: float) -> tuple[str, LinesTable]:
        state, side = leaf.state, side_name(self._side)
        if state.outcome:
            text = (
                f"The game is over, so the network is not asked. {self._search.ending(leaf)} "
                f"That is {_decimal(value)} for {side}."
            )
            return text, LinesTable("No moves follow", [], [])
        own = state.turn == self._side
        seen = f"the position after {leaf.move}" if leaf.move else "the root, before any playout"
        text = (
            f"The network sees {seen}. It gives each move a prior, and a value of "
            f"{_decimal(value if own else -value)} for {side_name(state.turn)}, who is to move."
        )
        if not own:
            text += f" That is {_decimal(value)} for {side}."
        if not leaf.move and self._search.note:
            text += f" {self._search.note}"
        ranked = sorted(leaf.children, key=lambda child: -child.prior)
        rows = [[str(child.move), f"{child.prior:.4g}"] for child in ranked]
        return text, LinesTable(f"{side_name(state.turn)}'s moves", ["Move", "Prior P"], rows)

    def _backing_up(self, path: list[PUCTNode], value: float) -> tuple[str, LinesTable]:
        side = side_name(self._side)
        text = (
            f"Each of the {len(path)} nodes on the path gains a visit, and {_decimal(value)} goes "
            f"into its total. Its mean is its total divided by its visits."
        )
        rows = [
            [node.move or "root", _decimal(node.total), str(node.visits), _decimal(node.mean)]
            for node in path
        ]
        return text, LinesTable(f"The path, for {side}", ["Move", "Total", "Visits", "Mean"], rows)


def _unvisited(moves: Sequence[PUCTNode]) -> list[PUCTNode]:
    return [PUCTNode(each.move, each.state, prior=each.prior) for each in moves]


def _follow(root: PUCTNode, playout: Playout) -> list[PUCTNode]:
    path = [root]
    for move in playout.path:
        path.append(next(child for child in path[-1].children if child.move == move))
    return path


def _grow(leaf: PUCTNode, playout: Playout) -> None:
    if playout.moves:
        leaf.children, leaf.network_value = _unvisited(playout.moves), playout.value


def _decimal(figure: float) -> str:
    """To three places, with no sign on a zero."""
    return f"{figure:z.3f}".replace("-", "−")
