"""The searches that minimax and alpha-beta return. Their steps are read back from the tree."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar

from ...draw.text import plural
from ..gametree import GameTree
from ..node import Node, score_of
from ..score import chance_text, win_in
from ..search import Search
from ..views.description import LegendEntry, other_moves, side_name
from ..views.steps import LazySteps, OpenNode, SearchStep

NO_PRUNING = (
    "Alpha-beta can't prune here: an outcome that it has not seen could move the expectation "
    "anywhere. So each needs its exact value, and α and β start afresh below."
)


class DepthFirstSearch(Search):
    """A search that tried every move, to a fixed depth."""

    legend: ClassVar[tuple[LegendEntry, ...]] = ("exact", "win")

    def steps(self) -> Sequence[SearchStep]:
        return () if self.abridged else DepthFirstSteps(self)


class AlphaBetaSearch(DepthFirstSearch):
    """A depth-first search that cut off the moves which could not matter."""

    legend = ("exact", "bound", "win", "pruned")
    prune_equal = True

    def facts(self) -> str:
        if not isinstance(self.state, GameTree):
            return super().facts()
        return f"{super().facts()}. It prunes when {self.cut_rule}"

    @property
    def cut_rule(self) -> str:
        return "α ≥ β" if self.prune_equal else "α > β"

    def window(self, node: Node) -> tuple[float, float]:
        if isinstance(node, OpenNode) or not node.best:
            return node.alpha, node.beta
        if node.state.turn == self.side:
            return max(node.alpha, score_of(node)), node.beta
        return node.alpha, min(node.beta, score_of(node))

    def about(self, node: Node) -> str:
        unpruned = f" {NO_PRUNING}" if self.role(node.state) == "chance" else ""
        return super().about(node) + unpruned

    def columns(self, node: Node) -> dict[str, Any]:
        return {"alpha": node.alpha, "beta": node.beta}

    def why_pruned(self, node: Node) -> tuple[str, str]:
        assert node.best
        side, other = side_name(self.side), side_name(node.state.game.opponent(node.state.turn))
        held = node.alpha if other == side else node.beta
        if not (plies := win_in(held)):
            has = "already has" if other == side else f"can hold {side} to"
            brief = f"{other} {has} {self.words(held)} elsewhere"
        elif (plies > 0) == (other == side):
            brief = f"{other} already wins in {abs(plies)} elsewhere"
        else:
            brief = f"{other} can last until ply {abs(plies)} elsewhere"
        tie = " This search prunes on equality, which some courses do not."
        return brief, (
            f"{brief}. {self._refutation(node, node.best)}, which is no better for {other}. "
            f"So {other} has no reason to come here, and the {other_moves(node)} cannot matter."
            f"{tie if node.score == held else ''}"
        )


class StrictAlphaBetaSearch(AlphaBetaSearch):
    prune_equal = False


class DepthFirstSteps(LazySteps):
    """A leaf is one step. Any other node is entered, perhaps cut off, and backed up."""

    def __init__(self, search: Search) -> None:
        self._search, self._side = search, search.side
        self._pruning = search if isinstance(search, AlphaBetaSearch) else None
        self._parents: dict[Node, Node] = {}
        self._backed_up_at: dict[Node, int] = {}
        self._cutoffs: list[int] = []

    def __len__(self) -> int:
        return len(self._events)

    @cached_property
    def _events(self) -> list[tuple[str, Node]]:
        """Each step's phase and node."""
        events: list[tuple[str, Node]] = []

        def visit(node: Node) -> None:
            events.append(("enter" if node.children else "evaluate", node))
            for child in node.children:
                self._parents[child] = node
                visit(child)
            if node.pruned:
                self._cutoffs.append(len(events))
                events.append(("cut off", node))
            if node.children:
                self._backed_up_at[node] = len(events)
                events.append(("back up", node))

        visit(self._search.root)
        return events

    def _step(self, index: int) -> SearchStep:
        phase, node = self._events[index]
        shown, upwards = node, [node]
        while parent := self._parents.get(upwards[-1]):
            upwards.append(parent)
        if phase in ("enter", "cut off"):
            shown = self._open(node, [] if phase == "enter" else list(node.children))
            shown.cut = phase == "enter"

        copies = [shown]
        for child, parent in pairwise(upwards):
            done = list(parent.children[: parent.children.index(child)])
            copy = self._open(parent, [*done, child] if copies[-1] is child else done)
            copy.children = [*done, copies[-1]]
            copies.append(copy)

        # Once a node has its value, the window that matters is its parent's, or the root's last.
        active = shown
        if shown is node:
            active = copies[1] if len(copies) > 1 else self._open(node, list(node.children))
        if phase == "enter":
            text = self._entering(node)
        elif phase == "cut off" and self._pruning:
            text = f"{self._pruning.cut_rule}: a cut-off. {self._search.why_pruned(node)[1]}"
        else:
            text = f"{self._finishing(node)} {self._effect(node, active)}".rstrip()
        unfinished = self._parents.get(node, node) if shown is node else node
        end = self._backed_up_at[unfinished]
        jumps = {"Finish branch": end if end > index else None}
        if self._pruning:
            ahead = bisect_right(self._cutoffs, index)
            jumps["Next cut-off"] = self._cutoffs[ahead] if ahead < len(self._cutoffs) else None
        return SearchStep(
            self._search,
            phase,
            text,
            copies[-1],
            tuple(each.move or "" for each in upwards[-2::-1]),
            alpha=active.alpha if self._pruning else None,
            beta=active.beta if self._pruning else None,
            jumps=jumps,
        )

    def _open(self, node: Node, done: list[Node]) -> OpenNode:
        """`node` when only `done` of its children had their values."""
        copy = OpenNode(node.move, node.state, children=done, alpha=node.alpha, beta=node.beta)
        if self._search.role(node.state) == "chance":
            return copy
        if done and node.state.turn == self._side:
            copy.best = max(done, key=score_of)
            copy.alpha = max(node.alpha, score_of(copy.best))
        elif done:
            copy.best = min(done, key=score_of)
            copy.beta = min(node.beta, score_of(copy.best))
        # A move to come may be better, so the best so far is a bound, or says nothing at all.
        copy.bound = "lower" if node.state.turn == self._side else "upper"
        if copy.best and copy.best.bound in ("exact", copy.bound):
            copy.score = copy.best.score
        return copy

    def _entering(self, node: Node) -> str:
        opening = f"Try {node.move}." if node.move else "Start at the root."
        role = self._search.role(node.state)
        if role == "chance":
            text = f"{opening} {self._search.to_move(node.state)}, so the value is an expectation."
            return f"{text} {NO_PRUNING}" if self._pruning else text
        aim = "highest" if role == "max" else "lowest"
        text = f"{opening} {side_name(node.state.turn)} is to move, and wants the {aim} value."
        inherits = node.alpha > -math.inf or node.beta < math.inf
        return f"{text} α and β come down from above." if inherits else text

    def _finishing(self, node: Node) -> str:
        search = self._search
        value = search.words(node.score, node.bound)
        if isinstance(node.state, GameTree) and node.state.outcome:
            return f"Try {node.move}, which is worth {value}."
        if node.state.outcome:
            return f"Try {node.move}, which ends the game. {search.ending(node)}"
        if node.cut:
            seen = plural(node.nodes - 1, "position")
            return f"Try {node.move}. The tree does not keep the {seen} below. Result: {value}."
        if not node.children:
            return f"Try {node.move}. At the depth limit, it evaluates to {value}."
        if search.role(node.state) == "chance":
            name = node.move or "The root"
            return f"{name} is done, and is worth {value}: {search.averaging(node)}."
        if not node.move:
            return f"Every move is done. {search.headline()}: {value}."
        return f"{node.move} is done, and its value goes up: {value}."

    def _effect(self, node: Node, parent: Node) -> str:
        """What a finished node changed in its parent."""
        search = self._search
        if node.move and (chances := search.chances(parent.state, self._side)):
            return f"Its chance is {chance_text(chances[node.move])}."
        if not (node.move and parent.best):
            return ""
        mover, maximizing = side_name(parent.state.turn), parent.state.turn == self._side
        name, edge = ("α", parent.alpha) if maximizing else ("β", parent.beta)
        if not self._pruning:
            if parent.best is not node:
                return f"{mover} keeps {parent.best.move} ({search.words(parent.best.score)})."
            return f"That is {mover}'s best here so far."
        if (parent.alpha, parent.beta) == (node.alpha, node.beta):
            return f"That gains nothing for {mover}, so {name} stays at {search.amount(edge)}."
        change = f"{name} {'rises' if maximizing else 'falls'} to {search.amount(edge)}"
        text = f"That is {mover}'s best here so far, so {change}."
        untried = len(parent.children) < len(parent.state.legal_moves())
        if parent.alpha == parent.beta and untried and not self._pruning.prune_equal:
            text += " Now α = β, but this search does not prune on equality."
        return text
