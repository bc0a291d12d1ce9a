"""The search that MCTS returns: a tally in each node, and steps replayed from a log."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import pairwise
from typing import Any, Self

from ...draw.text import plies, plural
from ...rules import State
from ..node import Node, Path, score_of
from ..score import number, win_in
from ..search import Search
from ..views.description import Look, Role, other_moves, side_name
from ..views.steps import LazySteps, SearchStep

PHASES = ("select", "expand", "simulate", "back up")


@dataclass(slots=True, eq=False, repr=False)
class Tally(Node):
    """A node of MCTS. Its score is its `mean`, until a win is `proven` for either side."""

    children: list[Tally] = field(default_factory=list)
    visits: int = 0
    total: float = 0
    proven: bool = False
    untried: list[str] = field(default_factory=list)
    decisive: bool = False  # the side to move wins at once

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else 0.0


@dataclass(frozen=True, slots=True)
class Playout:
    """One round: the `path` through the tree, the random `moves` after it, and the result."""

    path: Path
    moves: tuple[str, ...]
    result: float
    scores: tuple[float, ...]  # of the root and of each node on the path, once backed up


def exploration_term(parent: Tally, child: Tally, weight: float) -> float:
    """The bonus of a move that has had few of its parent's visits."""
    return weight * math.sqrt(math.log(parent.visits) / child.visits)


def favourite(node: Tally, side: str) -> Tally | None:
    """The move to play: a proven win, else the most visited that is not a proven loss."""
    sign = 1 if node.state.turn == side else -1
    return max(
        node.children,
        key=lambda child: (sign * score_of(child) * child.proven, child.visits, sign * child.mean),
        default=None,
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SampledSearch(Search):
    """A search whose values are the mean results of playouts."""

    exploration: float
    playouts: Sequence[Playout] = ()  # the first rounds

    legend = ("sampled", "win", "skipped")
    skipped_word = "unvisited"
    figure_names = ("explore",)
    counting_note = "MCTS counts only its tree, not its playouts."
    value_source = "the results of playouts"
    why_stopped = "its tree ends before that move"
    _searched_below = "The tree grew {} below here."
    horizon = None

    @cached_property
    def kept(self) -> int:
        return super().kept + 2 * len(self.playouts)  # a playout takes the memory of two nodes

    def shortened(self, coverage: str) -> Self:
        return replace(super().shortened(coverage), playouts=())

    def facts(self) -> str:
        size, longest = plural(self.nodes, "position"), plies(self.depth)
        return f"{self.name}, {size} in its tree, whose longest branch is {longest}"

    def steps(self) -> Sequence[SearchStep]:
        return PlayoutSteps(self) if self.playouts else ()

    def role(self, state: State) -> Role:
        return ""

    def look(self, node: Node) -> Look:
        look = super().look(node)
        return "sampled" if look == "exact" else look

    def figures(self, node: Node, parent: Node) -> dict[str, float]:
        if not (isinstance(node, Tally) and isinstance(parent, Tally) and node.visits):
            return {}
        if node.proven or parent.proven or parent.pruned:  # selection does not use the term here
            return {}
        return {"explore": exploration_term(parent, node, self.exploration)}

    def columns(self, node: Node) -> dict[str, Any]:
        return {"mean": node.mean} if isinstance(node, Tally) else {}

    def bar(self, node: Node) -> tuple[float, str]:
        if self.look(node) != "sampled":
            return super().bar(node)
        share = (1 + score_of(node)) / 2
        return share, f"scores {share:.0%} in playouts"

    def why_pruned(self, node: Node) -> tuple[str, str]:
        mover, rest = node.state.turn, other_moves(node)
        for child in node.children:
            outcome, won = child.state.outcome, "win" if mover == self.side else "loss"
            if self.look(child) == won or (outcome and outcome.winner == mover):
                brief = f"{child.move} already wins"
                return brief, f"{brief} for {side_name(mover)}, so the {rest} needed no try."
        return "no playout got to them", (
            f"A visit tries at most one new move. With {plural(node.visits or 0, 'visit')} here, "
            f"no playout got to the {rest}."
        )

    def _worth(self, node: Node) -> str:
        if self.look(node) != "sampled":
            return super()._worth(node)
        mean, playouts = number(score_of(node)), plural(node.visits or 0, "playout")
        return f"{side_name(self.side)} averaged {mean} over {playouts} through here."


class PlayoutSteps(LazySteps):
    """Four steps for each playout."""

    def __init__(self, search: SampledSearch) -> None:
        self._search, self._side = search, search.side

    def __len__(self) -> int:
        return len(PHASES) * len(self._search.playouts)

    def _step(self, index: int) -> SearchStep:
        done, phase = divmod(index, len(PHASES))
        root, playout = Tally(None, self._search.state), self._search.playouts[done]
        for earlier in self._search.playouts[:done]:
            _count(_follow(root, earlier, grow=True), earlier)
        known = _follow(root, playout, grow=False)
        path = known if phase == 0 else _follow(root, playout, grow=True)
        position = None
        if phase == 0:
            text = self._selecting(known, playout)
        elif phase == 1:
            text = self._expanding(path[len(known) :])
        elif phase == 2:
            position = reduce(lambda state, move: state.play(move), playout.moves, path[-1].state)
            text = self._simulating(playout, position)
        else:
            _count(path, playout)
            text = (
                f"Each of the {len(path)} nodes on the path gains a visit, and "
                f"{number(playout.result)} goes into its mean."
            )
            if proven := [node.move or "the root" for node in path if node.proven]:
                text += f" The result is now proven from {proven[0]} down."
        for _, node in root.walk():
            if isinstance(node, Tally):
                node.best = favourite(node, self._side)
        last = len(self) - 1
        return SearchStep(
            self._search,
            PHASES[phase],
            f"Playout {done + 1:,}. {text}",
            root,
            playout.path[: len(path) - 1],
            position=position,
            phases=PHASES,
            jumps={"Next playout": min(index + len(PHASES), last) if index < last else None},
        )

    def _selecting(self, path: list[Tally], playout: Playout) -> str:
        if len(path) == 1:
            return "There is nothing to select: the root has a move that was never tried."
        parts = [self._choice(parent, child) for parent, child in pairwise(path)]
        if len(path) <= len(playout.path):
            parts.append(f"After {path[-1].move} there is a move that was never tried.")
        return " ".join(parts)

    def _choice(self, parent: Tally, child: Tally) -> str:
        mover, sign = side_name(parent.state.turn), 1 if parent.state.turn == self._side else -1
        if parent.proven and sign * score_of(parent) > 0:
            return f"{mover} follows a proven win: {child.move}."
        if parent.proven:
            return f"Every move of {mover}'s is a proven loss, and {child.move} is the slowest."
        bonus = exploration_term(parent, child, self._search.exploration)
        choice = (
            f"picks {child.move}: own mean {number(sign * child.mean)}, "
            f"plus {bonus:.2f} for exploring, is the highest"
        )
        if lost := sum(each.proven for each in parent.children):
            return f"{mover} skips {plural(lost, 'move')} proven to lose, and {choice} of the rest."
        return f"{mover} {choice}."

    def _expanding(self, new: list[Tally]) -> str:
        if not new:
            return "There is nothing to add: the game is over here."
        more = "".join(f" So does {node.move}, since it wins at once." for node in new[1:])
        return f"{new[0].move} joins the tree.{more}"

    def _simulating(self, playout: Playout, end: State) -> str:
        ending = end.game.verdict(end.outcome) if end.outcome else "It is called a draw."
        result = f"That is {number(playout.result)} for {side_name(self._side)}."
        if not playout.moves and end.outcome:
            return f"There is nothing to simulate: the game is over here. {ending} {result}"
        if not playout.moves:
            return f"The evaluation stands in for a random game. {result}"
        shown = " ".join(playout.moves[:8]) + ("…" if len(playout.moves) > 8 else ".")
        return f"{plural(len(playout.moves), 'random move')}: {shown} {ending} {result}"


def _follow(root: Tally, playout: Playout, grow: bool) -> list[Tally]:
    """The nodes on a playout's path. With `grow`, those that the tree lacks are added."""
    path = [root]
    for move in playout.path:
        node = path[-1]
        child = next((each for each in node.children if each.move == move), None)
        if child is None:
            if not grow:
                break
            child = Tally(move, node.state.play(move))
            node.children.append(child)
            for above in path:
                above.nodes += 1
        path.append(child)
    return path


def _count(path: list[Tally], playout: Playout) -> None:
    for node, score in zip(path, playout.scores, strict=True):
        node.visits += 1
        node.total += playout.result
        node.score, node.proven = score, win_in(score) is not None
