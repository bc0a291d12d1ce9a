"""An analysis: a tree of variations, and a cursor that walks and edits it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from typing import Any

from ...files import write_whole
from ...record import Match, as_match
from ...record.file import dumps
from ...rules import Game, State
from ...rules.options import whole, whole_or_none
from ...search.anytime.deepening import MAX_DEPTH
from ...search.budget import Budget
from ...search.player import unfinished
from . import file, text
from .tree import Variation, checked_comment, restore
from .values import Evaluation, evaluations


class Analysis:
    """It starts with a match as its main line, and its cursor after `ply` moves, or at the end.

    A screen reads `root`, `cursor` and `deleted`, and sets `listener` to hear of each change.
    """

    def __init__(self, source: Match | State | Game | str, ply: int | None = None) -> None:
        self._source = match = as_match(source)
        self.root = node = Variation(match.states[0])
        for move, state in zip(match.moves, match.states[1:], strict=True):
            node.children.append(Variation(state, move, node, node.ply + 1))
            node = node.children[0]
        self.cursor = node if ply is None else node.path()[whole("ply", ply, 0, node.ply)]
        self.deleted: list[tuple[Variation, int]] = []  # each with its place among its siblings
        self.listener: Callable[[bool], None] = lambda edited: None

    @staticmethod
    def load(path: str | PathLike[str]) -> Analysis:
        """The analysis in a file that `save` wrote, or a new one of a match's file."""
        return Analysis.from_dict(file.FORMAT.read(path))

    @staticmethod
    def from_dict(data: Any) -> Analysis:
        data = file.FORMAT.check(data)
        analysis = Analysis(Match.from_dict(data["match"]))
        analysis.cursor = file.annotate(analysis.root, data)
        return analysis

    @staticmethod
    def from_text(written: str, game: Game | State | str | None = None) -> Analysis:
        """Reads what `Match.from_text` does, and keeps the variations and comments."""
        analysis = Analysis(Match.from_text(written, game))
        text.annotate(analysis.root, written)
        return analysis

    def save(self, path: str | PathLike[str]) -> None:
        """Write the tree, its comments and the cursor to the JSON file at `path`."""
        write_whole(path, dumps(self.to_dict()))

    def to_dict(self) -> dict[str, Any]:
        return file.content(self.main_line, self.root, self.cursor)

    def to_text(self) -> str:
        """The whole tree in the manner of PGN, to paste into a message."""
        return text.write(self.main_line, self.root)

    @property
    def game(self) -> Game:
        return self.root.state.game

    @property
    def state(self) -> State:
        """The position under the cursor."""
        return self.cursor.state

    @property
    def match(self) -> Match:
        """The game as far as the cursor, by way of its variation."""
        return self._match_to(self.cursor)

    @property
    def main_line(self) -> Match:
        """The whole main line, wherever the cursor is."""
        return self._match_to(self.root.end())

    @property
    def variations(self) -> tuple[str, ...]:
        """The moves that the tree has from here, the main one first."""
        return tuple(child.move for child in self.cursor.children)

    @property
    def text(self) -> str:
        """The tree as a book has it: "1. c3 d4 (1… e4 {a comment}) 2. e2"."""
        return text.write_moves(self.root)

    @property
    def comment(self) -> str:
        """The comment on the move that led here. Assign to it to change it."""
        return self.cursor.comment

    @comment.setter
    def comment(self, words: str) -> None:
        self.cursor.comment = checked_comment(words)
        self.move_to(self.cursor, edited=True)

    def play(self, moves: str | Iterable[str]) -> None:
        """Make one move or several from here, for whichever side is to move.

        A move that the tree lacks starts a variation. If any is illegal, none is made.

        Args:
            moves: A move, a text such as "c3 d4", or a list of moves.
        """
        self._add(self.cursor, moves)

    def go(self, moves: str | Iterable[str] = ()) -> None:
        """Make `moves` as `play` does, but from the start."""
        self._add(self.root, moves)

    def back(self, plies: int = 1) -> None:
        """Move the cursor back by `plies`, or as far as the start."""
        path = self.cursor.path()
        self.move_to(path[max(len(path) - 1 - whole("plies", plies, 0), 0)])

    def forward(self, plies: int = 1) -> None:
        """Move the cursor on by `plies` along its line, or as far as the end."""
        onward = self.cursor.end().path()[self.cursor.ply :]
        self.move_to(onward[min(whole("plies", plies, 0), len(onward) - 1)])

    def promote(self, to_main: bool = False) -> None:
        """Swap the cursor's variation with the line that it left, or `to_main` the main one."""
        for node in self.cursor.branches()[0 if to_main else -1 :]:
            node.siblings.remove(node)
            node.siblings.insert(0, node)
        self.move_to(self.cursor, edited=True)

    def delete(self) -> None:
        """Remove the move that led here, and all that follows it."""
        if not (parent := (node := self.cursor).parent):
            raise ValueError("This is the start, so there is no move to delete.")
        self.deleted.append((node, parent.children.index(node)))
        parent.children.remove(node)
        self.move_to(parent, edited=True)

    def undelete(self) -> None:
        """Put back what was deleted last."""
        if not self.deleted:
            raise ValueError("Nothing has been deleted.")
        self.move_to(restore(self.root, *self.deleted.pop()), edited=True)

    def evaluate(
        self, *, depth: int | None = None, nodes: int | None = None, seconds: float | None = None
    ) -> Evaluation:
        """Value every move from here, within those limits, or else for a second."""
        budget, depth = Budget.from_options(seconds, nodes), whole_or_none("depth", depth)
        budget = budget if budget.is_limited or depth else Budget(seconds=1)
        *_, deepest = evaluations(unfinished(self.state), budget, depth or MAX_DEPTH)
        return deepest

    def move_to(self, node: Variation, edited: bool = False) -> None:
        """Put the cursor on a node of the tree, and tell the listener whether it was `edited`."""
        self.cursor = node
        self.listener(edited)

    def adopt(self, other: Analysis) -> None:
        """Take the tree and cursor of `other` in place of these."""
        self._source, self.root, self.deleted = other._source, other.root, []
        self.move_to(other.cursor, edited=True)

    def follow(self, match: Match) -> None:
        """Go to the end of `match`, as the main line. Variations from the same start are kept."""
        if match.states[0] != self.root.state:
            return self.adopt(Analysis(match))
        self._source = match
        self.go(match.moves)
        return self.promote(to_main=True)

    def __repr__(self) -> str:
        return f"<Analysis of {self.game.name} at ply {self.cursor.ply}>"

    def _add(self, node: Variation, moves: str | Iterable[str]) -> None:
        for move in Match.from_moves(node.state, moves).moves:
            node = node.add(move)
        self.move_to(node, edited=True)

    def _match_to(self, node: Variation) -> Match:
        """The source's ending and move limit belong only to its own moves."""
        path, source = node.path(), self._source
        moves = tuple(each.move for each in path[1:])
        if moves == source.moves:
            return source
        states = tuple(each.state for each in path)
        return replace(source, moves=moves, states=states, move_limit=None, concession=None)
