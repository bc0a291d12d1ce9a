"""The steps of MCTS and of a trace, played back from their logs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

from ..node import Node, score_of
from ..playouts import Playout, Tally, exploration_term, favourite
from ..result import SearchResult
from ..score import number, win_in
from . import phrases
from .depth_first import DepthFirst
from .steps import SearchStep, Steps

PHASES = ("select", "expand", "simulate", "back up")


def has_steps(search: SearchResult) -> bool:
    if search.playouts or search.log:
        return True
    # A search still running, or shortened, has lost the order.
    whole = not search.root.cut and not any(c.cut and c.children for c in search.root.children)
    return search.kind in ("minimax", "alphabeta") and whole


def steps(search: SearchResult) -> Sequence[SearchStep]:
    if not has_steps(search):
        return ()
    if search.playouts:
        return Playouts(search)
    return Plays(search) if search.log else DepthFirst(search)


class Playouts(Steps):
    """Four steps for each playout."""

    def __init__(self, search: SearchResult) -> None:
        self._search, self._side = search, search.state.turn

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
            ending = position.game.verdict(position.outcome) if position.outcome else None
            text = self._simulating(playout, ending)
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
        return SearchStep(
            PHASES[phase],
            f"Playout {done + 1:,}. {text}",
            root,
            playout.path[: len(path) - 1],
            position=position,
            over=min(index + len(PHASES), len(self) - 1) if index + 1 < len(self) else None,
        )

    def _selecting(self, path: list[Tally], playout: Playout) -> str:
        parts = [self._choice(parent, child) for parent, child in pairwise(path)]
        if len(path) == 1:
            return "There is nothing to select: the root has a move that was never tried."
        if len(path) <= len(playout.path):
            parts.append(f"After {path[-1].move} there is a move that was never tried.")
        return " ".join(parts)

    def _choice(self, parent: Tally, child: Tally) -> str:
        mover, sign = parent.state.turn.title(), 1 if parent.state.turn == self._side else -1
        if parent.proven and sign * score_of(parent) > 0:
            return f"{mover} follows a proven win: {child.move}."
        if parent.proven:
            return f"Every move of {mover}'s is a proven loss, and {child.move} is the slowest."
        bonus = exploration_term(parent, child, self._search.exploration)
        lost = sum(each.proven for each in parent.children)
        skips = f"skips {phrases.count(lost, 'move')} proven to lose, and " * bool(lost)
        return (
            f"{mover} {skips}picks {child.move}: own mean {number(sign * child.mean)}, "
            f"plus {bonus:.2f} for exploring, is the highest{' of the rest' * bool(lost)}."
        )

    def _expanding(self, new: list[Tally]) -> str:
        if not new:
            return "There is nothing to add: the game is over here."
        more = "".join(f" So does {node.move}, since it wins at once." for node in new[1:])
        return f"{new[0].move} joins the tree.{more}"

    def _simulating(self, playout: Playout, ending: str | None) -> str:
        result = f"That is {number(playout.result)} for {self._side.title()}."
        if not playout.moves and ending:
            return f"There is nothing to simulate: the game is over here. {ending} {result}"
        if not playout.moves:
            return f"The evaluation stands in for a random game. {result}"
        shown = " ".join(playout.moves[:8]) + ("…" if len(playout.moves) > 8 else ".")
        played = phrases.count(len(playout.moves), "random move")
        return f"{played}: {shown} {ending or 'It is called a draw.'} {result}"


def _follow(root: Tally, playout: Playout, grow: bool) -> list[Tally]:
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


class Plays(Steps):
    """A step for each move that a traced function played, and for each value that it noted."""

    def __init__(self, search: SearchResult) -> None:
        self._search = search
        self._parents = {c: node for _, node in search.root.walk() for c in node.children}

    def __len__(self) -> int:
        return len(self._search.log)

    def _step(self, index: int) -> SearchStep:
        root, entry = self._search.root, self._search.log[index]
        copies = {root: Node(None, root.state, cut=True)}
        for each in self._search.log[: index + 1]:
            if isinstance(each, tuple):
                copies[each[0]].score = each[1]
            elif each not in copies:
                copies[each] = Node(each.move, each.state)
                parent = copies[self._parents[each]]
                parent.children, parent.cut = (*parent.children, copies[each]), True
        node = entry[0] if isinstance(entry, tuple) else entry
        path: list[str] = []
        while node is not root:
            path.append(node.move or "")
            node = self._parents[node]
        where = " ".join(reversed(path)) if len(path) <= 12 else f"a line of {len(path)} moves"
        if isinstance(entry, tuple):
            phase, text = "note", f"It notes {number(entry[1])} for {where or 'the root'}."
        else:
            phase, text = "play", f"The function plays {entry.move}, and reaches {where}."
        return SearchStep(phase, text, copies[root], tuple(reversed(path)))
