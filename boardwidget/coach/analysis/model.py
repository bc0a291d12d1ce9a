"""An analysis: a tree of variations, and a cursor that walks and edits it."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from typing import Any

from ...record import Match, as_match
from ...record import file as match_file
from ...rules import Game, State
from ...rules.options import whole, whole_or_none
from ...search.anytime.deepening import MAX_DEPTH
from ...search.budget import Budget, positive_time
from ...search.recorder import unfinished
from . import file, text
from .tree import Variation, checked_comment, restore
from .values import Evaluation, evaluations


class Analysis:
    """It starts with a match as its main line, and its cursor after `ply` moves, or at the end."""

    def __init__(self, source: Match | State | Game | str, ply: int | None = None) -> None:
        self._source = match = as_match(source)
        self._root = node = Variation(match.states[0])
        for move, state in zip(match.moves, match.states[1:], strict=True):
            node.children.append(Variation(state, move, node, node.ply + 1))
            node = node.children[0]
        self._node = node if ply is None else node.path()[whole("ply", ply, 0, node.ply)]
        self._deleted: list[tuple[Variation, int]] = []  # each with its place among its siblings
        self._listener: Callable[[bool], None] = lambda edited: None  # told of each change

    @staticmethod
    def load(path: str | PathLike[str]) -> Analysis:
        """The analysis in a file that `save` wrote, or a new one of a match's file."""
        return Analysis.from_dict(match_file.read(path))

    @staticmethod
    def from_dict(data: Any) -> Analysis:
        analysis = Analysis(file.match_in(data))
        analysis._node = file.annotate(analysis._root, data)
        return analysis

    @staticmethod
    def from_text(written: str, game: Game | State | str | None = None) -> Analysis:
        """Reads what `Match.from_text` does, and keeps the variations and comments."""
        analysis = Analysis(Match.from_text(written, game))
        text.annotate(analysis._root, written)
        return analysis

    def save(self, path: str | PathLike[str]) -> None:
        """Write the tree, its comments and the cursor as JSON."""
        match_file.write(path, match_file.dumps(self.to_dict()))

    def to_dict(self) -> dict[str, Any]:
        return file.content(self.main_line, self._root, self._node)

    def to_text(self) -> str:
        """The whole tree in the manner of PGN, to paste into a message."""
        return text.write(self.main_line, self._root)

    @property
    def game(self) -> Game:
        return self._root.state.game

    @property
    def state(self) -> State:
        """The position under the cursor."""
        return self._node.state

    @property
    def match(self) -> Match:
        """The game as far as the cursor, by way of its variation."""
        return self._match_to(self._node)

    @property
    def main_line(self) -> Match:
        return self._match_to(self._root.end())

    @property
    def variations(self) -> tuple[str, ...]:
        """The moves that the tree has from here, the main one first."""
        return tuple(child.move for child in self._node.children)

    @property
    def text(self) -> str:
        """The tree as a book has it: "1. c3 d4 (1… e4 {a comment}) 2. e2"."""
        return text.write_moves(self._root)

    @property
    def comment(self) -> str:
        """On the move that led here."""
        return self._node.comment

    @comment.setter
    def comment(self, words: str) -> None:
        self._node.comment = checked_comment(words)
        self._edited(self._node)

    def play(self, moves: str | Iterable[str]) -> None:
        """Make one move or several from here, for whichever side is to move.

        A move that the tree lacks starts a variation. If any is illegal, none is made.
        """
        self._add(self._node, moves)

    def go(self, moves: str | Iterable[str] = ()) -> None:
        """As `play`, but from the start."""
        self._add(self._root, moves)

    def back(self, plies: int = 1) -> None:
        path = self._node.path()
        self._moved(path[max(len(path) - 1 - whole("plies", plies, 0), 0)])

    def forward(self, plies: int = 1) -> None:
        """Along the line that the cursor is in."""
        onward = self._node.end().path()[self._node.ply :]
        self._moved(onward[min(whole("plies", plies, 0), len(onward) - 1)])

    def promote(self, to_main: bool = False) -> None:
        """Swap the cursor's variation with the line that it left, or make it the main line."""
        for node in self._node.branches()[0 if to_main else -1 :]:
            node.siblings.remove(node)
            node.siblings.insert(0, node)
        self._edited(self._node)

    def delete(self) -> None:
        """Remove the move that led here, and all that follows it."""
        if not (parent := (node := self._node).parent):
            raise ValueError("This is the start, so there is no move to delete.")
        self._deleted.append((node, parent.children.index(node)))
        parent.children.remove(node)
        self._edited(parent)

    def undelete(self) -> None:
        """Put back what was deleted last."""
        if not self._deleted:
            raise ValueError("Nothing has been deleted.")
        self._edited(restore(self._root, *self._deleted.pop()))

    def evaluate(
        self, *, depth: int | None = None, nodes: int | None = None, seconds: float | None = None
    ) -> Evaluation:
        """Value every move from here, within those limits, or else for a second."""
        depth, nodes = whole_or_none("depth", depth), whole_or_none("nodes", nodes)
        seconds = positive_time(seconds) or (math.inf if depth or nodes else 1)
        passes = evaluations(
            unfinished(self.state), Budget(seconds, nodes or math.inf), depth or MAX_DEPTH
        )
        return deque(passes, maxlen=1)[0]

    def __repr__(self) -> str:
        return f"<Analysis of {self.game.name} at ply {self._node.ply}>"

    def _add(self, node: Variation, moves: str | Iterable[str]) -> None:
        for move in Match.from_moves(node.state, moves).moves:
            node = node.add(move)
        self._edited(node)

    def _match_to(self, node: Variation) -> Match:
        """The source's ending and move limit belong only to its own moves."""
        path, source = node.path(), self._source
        moves = tuple(each.move for each in path[1:])
        if moves == source.moves:
            return source
        states = tuple(each.state for each in path)
        return replace(source, moves=moves, states=states, move_limit=None, concession=None)

    def _adopt(self, other: Analysis) -> None:
        self._source, self._root, self._deleted = other._source, other._root, []
        self._edited(other._node)

    def _moved(self, node: Variation) -> None:
        self._node = node
        self._listener(False)

    def _edited(self, node: Variation) -> None:
        self._node = node
        self._listener(True)
