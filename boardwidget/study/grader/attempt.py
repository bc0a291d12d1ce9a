"""One run of a student's search, and the first thing that is wrong with it.

Right searches differ in what they explore, so a tree is held between two: the least that any
right search explores with the student's order of moves, and the most.
"""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable
from typing import Any

from ...ai.score import words
from ...ai.search import Node
from ...ai.trace import Tracer, note
from ...rules import State
from ..sandbox import last_words
from .reference import Case, Path, Style, evaluate, paths, worth
from .report import Failure

_TEXTBOOK = Style()
_STYLES = [Style(True, equality, root) for root in (True, False) for equality in (True, False)]
_DEPTH = "The depth counts plies from the root: at depth 1, play each move and evaluate the result."
_FINISHED = (
    "It called evaluate on a finished game. Look at state.outcome first, at every depth: "
    "a win is worth more than any evaluation, and its winner need not be the side that just moved."
)


class Attempt:
    def __init__(self, function: Callable[..., Any], case: Case, prunes: bool) -> None:
        self._case, self._prunes = case, prunes
        self._evaluations, self._evaluated_finished, self._error = 0, False, ""
        tracer = Tracer(case.tree.state, "It", 5 * case.tree.nodes + 100)
        try:
            tracer.run(function, case.depth, self._evaluate)
        except (Exception, SystemExit) as error:
            self._error = last_words(error)
        self._trace = tracer.search()
        self._nodes = dict(paths(self._trace.root))
        self._searched = self._when_searched()
        # A search with a table looks at a position once, however it is reached.
        self._known = {(len(path), self._nodes[path].state) for path in self._searched}

    def failure(self) -> Failure | None:
        return self._stopped() or self._wrong_move() or self._too_little() or self._too_much()

    def ignores_root_alpha(self) -> bool:
        """Whether it would have pruned more by handing the root's α down."""
        return self._prunes and self._extra(*self._most(from_root=True)) is not None

    def _evaluate(self, state: State, side: str) -> float:
        self._evaluations += 1
        self._evaluated_finished |= state.outcome is not None
        return note(state, evaluate(state, side), side)

    def _when_searched(self) -> dict[Path, int]:
        """When each position was looked into. Just making it, to sort the moves, does not count."""
        path_of = {node: path for path, node in self._nodes.items()}
        times: dict[Path, int] = {(): -1}
        for time, entry in enumerate(self._trace.log):
            if isinstance(entry, Node):
                times.setdefault(path_of[entry][:-1], time)
                if entry.state.outcome:
                    times.setdefault(path_of[entry], time)
            elif len(path_of[entry[0]]) == self._case.depth:
                times.setdefault(path_of[entry[0]], time)
        return times

    def _stopped(self) -> Failure | None:
        trace, depth = self._trace, self._case.depth
        if self._error:
            ended = [path for path, node in self._nodes.items() if node.state.outcome]
            hint = "Does it notice a finished game, which has no moves?" if ended else ""
            return self._failed(f"It raised {self._error}.", hint, list(self._nodes)[-1])
        for path in self._nodes:
            if len(path) > depth:
                far = f"{trace.depth} plies deep" if trace.finished else "on until it was stopped"
                return self._failed(f"It searched {far}, past depth {depth}.", _DEPTH, path)
        if not trace.finished:
            return self._failed(
                "It played the same moves again and again, and was stopped.", "", ()
            )
        if trace.move and trace.depth < depth and (missing := self._missing()):
            return self._failed(f"It stopped at depth {trace.depth}, not {depth}.", _DEPTH, missing)
        return None

    def _wrong_move(self) -> Failure | None:
        tree, move = self._case.tree, self._trace.move
        if not move:
            lost = worth(tree) == -1
            hint = "Every move loses here, and it must still choose one." if lost else ""
            answer = reprlib.repr(self._trace.result)
            return self._failed(f"It returned {answer}, which is not a legal move.", hint, ())
        chosen = tree.child(move)
        if worth(chosen) == worth(tree):
            return None
        if chosen.state.outcome or abs(worth(tree)) == 1 or abs(worth(chosen)) == 1:
            hint = "Check the signs, and that a finished game is scored for the side that won it."
        elif self._prunes and self._case.depth > 1 and self._missing():
            hint = "Check the signs and the players, then the test that prunes."
        else:
            hint = "Are signs or players swapped? Each side picks what is best for itself."
        best = f"{tree.line[0]} ({words(tree.score)})"
        problem = f"It chose {move} ({words(chosen.score)}), but {best} is better."
        return self._failed(problem, hint, (move,))

    def _too_little(self) -> Failure | None:
        if not (path := self._missing()):
            return None
        if not self._evaluations:
            hint = "It never called the evaluate that it was given."
        elif self._prunes:
            hint = "Prune only once α ≥ β. Check the signs, and what is passed down as α and β."
        else:
            hint = "Minimax searches every move. Pruning is for alpha-beta."
        problem = f"It skipped {' '.join(path)}, which could have mattered."
        return self._failed(problem, hint, path)

    def _too_much(self) -> Failure | None:
        if not self._prunes:
            return None
        if not (path := self._extra(*self._most(from_root=True), *self._most(from_root=False))):
            return None
        # Show a right search that is as like theirs as possible, up to the fault.
        firsts = {each: self._extra(each.search(self._case.tree, self._order)) for each in _STYLES}
        style = next((each for each in _STYLES if firsts[each] == path), _TEXTBOOK)
        path = firsts[style] or path
        hint = (
            "Raise α after each of your moves, lower β after each of the opponent's, "
            "pass both down, and stop once α ≥ β."
        )
        if len(self._nodes) == self._case.tree.nodes:
            hint = f"It pruned nothing here. {hint}"
        if self._trace.log.count(self._trace.root.children[0]) > 1:
            hint += " It also played a root move twice: if it deepens in passes, check one alone."
        problem = f"It searched {' '.join(path)}, which alpha-beta prunes."
        return self._failed(problem, hint, path, style)

    def _sorts_moves(self) -> bool:
        """Whether it evaluates more than its leaves. Pruning at the last ply is then unseen."""
        leaves = [self._nodes[path] for path in self._searched if len(path) == self._case.depth]
        return self._evaluations > sum(not leaf.state.outcome for leaf in leaves)

    def _most(self, *, from_root: bool) -> list[Node]:
        """The trees of right searches that prune as little as they can."""

        def late(path: Path, node: Node) -> float:  # a finished game may be made early, seen late
            return math.inf if node.state.outcome else self._order(path, node)

        style = Style(on_equality=False, from_root=from_root, clamped=not self._sorts_moves())
        return [style.search(self._case.tree, order) for order in (late, self._order)]

    def _order(self, path: Path, node: Node) -> float:
        return self._searched.get(path, math.inf)

    def _seen(self, path: Path, node: Node) -> bool:
        return (len(path), node.state) in self._known

    def _missing(self) -> Path | None:
        """The first position that every right search would have looked into, and this did not."""
        least = Style(self._prunes, stops_at_a_win=True).search(self._case.tree, self._order)
        for path, node in paths(least):
            if path[:-1] in self._searched and not self._seen(path, node):
                return path
        return None

    def _extra(self, *trees: Node) -> Path | None:
        """The first position that this looked into and none of `trees` has."""
        most = {path for tree in trees for path, _ in paths(tree)}
        deepest = self._case.depth - self._sorts_moves()
        for path in sorted(self._searched, key=self._searched.__getitem__):
            if path not in most and len(path) <= deepest and not self._nodes[path].state.outcome:
                return path
        return None

    def _failed(self, problem: str, hint: str, path: Path, style: Style = _TEXTBOOK) -> Failure:
        tree = self._case.tree
        right = style.search(tree, self._order) if self._prunes else tree
        if self._evaluated_finished and hint != _DEPTH:
            hint = _FINISHED
        return Failure(tree.state, self._case.depth, problem, hint, self._trace.root, right, path)
