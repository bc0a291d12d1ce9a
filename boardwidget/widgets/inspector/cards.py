"""The nodes of a search as the inspector draws them. See js/inspector/view.ts."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from ...ai.node import Node
from ...ai.playouts import Tally, exploration_term
from ...ai.result import SearchResult
from ...ai.score import number, rough_chance, win_in
from ...ai.views import phrases
from ...ai.views.excerpt import DEEPEST, Path, leading, merit, prominent
from ...ai.views.steps import Open, SearchStep
from ...rules import State
from ..base import Json

CARDS = 120  # about as many go to the page unasked, however large the search


def cells(state: State) -> str:
    """A character for each square: "." or the side's index, and "a" or "b" where it blinks."""
    marks = {}
    for index, side in enumerate(state.game.sides):
        for square in state.pieces(side):
            marks[square] = "ab"[index] if square == state.blinking else str(index)
    return "".join([marks.get(square, ".") for square in state.game.squares])


class Cards:
    """One search's tree. A branch is a node's details and a card for each of its children."""

    def __init__(self, search: SearchResult) -> None:
        self.search, self.root, self.side = search, search.root, search.state.turn

    def opening(self) -> Json:
        """What shows first: the tree open along its best line."""
        paths = way(leading(self.root))
        for rival in prominent(self.root, self.side) if self.search.kind == "engine" else ():
            if rival is not self.root.best and len(rival.children) == 1:  # its own best line
                paths += self._chain((rival.move or "",))
        return self._sight(sorted(paths, key=len), selected=())

    def fetch(self, path: Path) -> Json:
        """The branch at `path`, and those below it for as long as there is only one way on."""
        return self._branches(self._chain(path), path)

    def _chain(self, path: Path) -> list[Path]:
        paths, node = [path], self.find(path)
        while len(node.children) == 1 and not node.pruned and len(paths) < DEEPEST:
            node = node.children[0]
            paths.append((*paths[-1], node.move or ""))
        return paths

    def find(self, path: Path) -> Node:
        node = self.root
        for move in path:
            node = node.child(move)
        return node

    def _sight(self, paths: list[Path], selected: Path) -> Json:
        return {
            "root": self._card(self.root, None, ()) | {"best": True},
            "branches": self._branches(paths, selected),
            "selected": " ".join(selected),
        }

    def _branches(self, paths: Iterable[Path], selected: Path) -> Json:
        """Only the selected node's branch is whole. The others withhold what a fold would hide."""
        branches: Json = {}
        room = CARDS
        for path in paths:
            if room < 0 and len(path) > len(selected):
                break
            node = self.find(path)
            shown = prominent(node, self.side, self._unfolded(node, path))
            onward = selected[len(path) : len(path) + 1]
            sent = [c for c in node.children if path == selected or c in shown or c.move in onward]
            heat = _heat(node, self.side)
            cards = [
                self._card(child, node, (*path, child.move or ""))
                | {"heat": heat[child], "best": child is node.best, "minor": child not in shown}
                for child in sent
            ]
            row = {"children": cards, "withheld": len(node.children) - len(sent)}
            branches[" ".join(path)] = self._branch(node, path) | row
            room -= len(cards) + 2  # the details weigh as much as two cards
        return branches

    def _branch(self, node: Node, path: Path) -> Json:
        state, pruned = node.state, node.pruned
        brief, why = phrases.why_pruned(node, self.search) if pruned else ("", "")
        line: list[list[str | int | None]] = []
        along = node
        while along.best and len(line) < DEEPEST:
            line.append([along.best.move, state.game.sides.index(along.state.turn)])
            along = along.best
        return {
            "about": phrases.about(node, self.search),
            "chance": self._chance(node),
            "winning": list(state.outcome.squares) if state.outcome else [],
            "line": line,
            "pruned": list(pruned),
            "brief": brief,
            "why": why,
            "waiting": node.waiting if isinstance(node, Open) else 0,
        }

    def _unfolded(self, node: Node, path: Path) -> Collection[Node]:
        """The children that a long row must show."""
        return ()

    def _card(self, node: Node, parent: Node | None, path: Path) -> Json:
        state, search = node.state, self.search
        card: Json = {
            "move": node.move or "",
            "turn": None if state.outcome else state.game.sides.index(state.turn),
            "cells": cells(state),
            "value": phrases.value(node, search.solved),
            "look": "open" if isinstance(node, Open) else phrases.look(node, search.solved),
            "opens": bool(node.children),
        }
        if node.cut and not node.children and not isinstance(node, Open) and node.nodes > 1:
            card["cut"] = True
        if search.kind == "alphabeta" and (pruned := node.pruned):
            card["pruned"] = len(pruned)
        if isinstance(node, Tally):
            card["visits"] = node.visits
            if isinstance(parent, Tally) and node.visits and not (node.proven or parent.proven):
                card["explore"] = f"{exploration_term(parent, node, search.exploration):.2f}"
        return card

    def _chance(self, node: Node) -> float | None:
        if node is self.search.root:
            return self.search.win_chance
        if node.score is None:
            return None
        if node.visits is not None and not win_in(node.score):
            return (1 + node.score) / 2
        return rough_chance(node.score)


class StepCards(Cards):
    """The tree as it stood at one step."""

    def __init__(self, search: SearchResult, step: SearchStep) -> None:
        super().__init__(search)
        self.root, self.step = step.root, step

    def opening(self) -> Json:
        step, path = self.step, self.step.path[:DEEPEST]
        window = [_edge(step.alpha), _edge(step.beta)] if step.alpha is not None else None
        position = step.position
        return self._sight(way(path), path) | {
            "phase": step.phase,
            "text": step.text,
            "window": window,
            "over": step.over,
            "cutoff": step.cutoff,
            "ending": position
            and {
                "cells": cells(position),
                "winning": list(position.outcome.squares) if position.outcome else [],
            },
        }

    def _unfolded(self, node: Node, path: Path) -> Collection[Node]:
        return node.children[-3:] if isinstance(node, Open) else ()

    def _card(self, node: Node, parent: Node | None, path: Path) -> Json:
        card = super()._card(node, parent, path)
        if isinstance(node, Open) and self.step.alpha is not None:
            card["window"] = [_edge(node.alpha), _edge(node.beta)]
        return card

    def _branch(self, node: Node, path: Path) -> Json:
        branch = super()._branch(node, path)
        if isinstance(node, Open) or (node.cut and self.search.kind == "trace"):
            branch["about"] = f"{node.state.turn.title()} to move. The search is not done here."
        return branch


def way(path: Path) -> list[Path]:
    """The root, and each node from there to `path`."""
    return [path[:length] for length in range(len(path) + 1)]


def _heat(node: Node, side: str) -> dict[Node, float]:
    """From 0 for the mover's worst move to 1 for the best. Proofs would flatten the scale."""
    plain = [c for c in node.children if c.score is not None and not win_in(c.score)]
    merits = {child: max(-1e300, min(1e300, merit(child, node, side))) for child in plain}
    low, high = min(merits.values(), default=0), max(merits.values(), default=0)
    span, even = high - low, 1 if node.best in merits else 0.3
    heat = {c: round((m - low) / span, 2) if span else even for c, m in merits.items()}
    return dict.fromkeys(node.children, 0.0) | heat


def _edge(score: float | None) -> str:
    """α or β in a few characters."""
    plies = win_in(score)
    return f"{'win' if plies > 0 else 'loss'} in {abs(plies)}" if plies else number(score or 0)
