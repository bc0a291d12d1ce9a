"""How the searches of the levels and the solvers describe themselves."""

from dataclasses import dataclass

from ..draw.text import plies, plural
from .node import Node, score_of
from .score import rough_chance, win_in, words
from .search import Search
from .views.description import other_moves
from .views.steps import LinesTable


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EngineSearch(Search):
    """A search in passes, each listed in `iterations`. The tree is that of the last pass."""

    calibrated: bool = False  # `win_chance` was measured against games

    legend = ("exact", "bound", "win", "pruned")
    value_source = "the level's evaluation"
    why_stopped = "its last pass stopped before that move"
    _who, _searched_below = "the last pass", "The last pass saw {} below here."

    def facts(self) -> str:
        start, deep = f"{self.name}, {plural(self.nodes, 'position')}", plies(self.depth)
        passes = plural(len(self.iterations), "pass", "passes")
        if self.why_chosen and self.nodes > self.iterations[-1].nodes:
            passes += " and a search for traps"
        reach = max(max(len(c.line) + 1, abs(win_in(c.score) or 0)) for c in self.root.children)
        further = ", and saw further along some lines" if reach > self.depth else ""
        return f"{start} in {passes}. The last pass aimed {deep} deep{further}"

    def tables(self) -> list[LinesTable]:
        passes = [
            [str(each.depth), words(each.score), f"{each.nodes:,}", " ".join(each.line)]
            for each in reversed(self.iterations)
        ]
        moves = [
            [each.move or "", self.value(each), f"{each.nodes:,}", " ".join(each.line)]
            for each in _ranked(self.root)
        ]
        heads = ["Move", "Value", "Positions", "Then"]
        return [
            LinesTable("Passes", ["Depth", "Value", "Positions so far", "Best line"], passes),
            LinesTable("First moves, in the last pass", heads, moves, of_moves=True),
        ]

    def bar(self, node: Node) -> tuple[float, str]:
        chance, measured = rough_chance(score_of(node)), self.look(node) == "exact"
        return chance, f"about {chance:.0%} to win" if self.calibrated and measured else ""

    def why_pruned(self, node: Node) -> tuple[str, str]:
        if not node.best or node.alpha < score_of(node) < node.beta:
            return super().why_pruned(node)
        # The window may be a narrow one, whose edge is not a value that either side really has.
        return f"{node.best.move} was enough", (
            f"{self._refutation(node, node.best)}, which keeps this position off the best line. "
            f"So the {other_moves(node)} cannot matter."
        )


class BestFirstSearch(EngineSearch):
    """A search that went deepest where play looked best. `depth` is that of its best line."""

    why_stopped = "its tree ends before that move"
    _searched_below = "The search saw {} below here."

    def facts(self) -> str:
        start = f"{self.name}, {plural(self.nodes, 'position')}"
        return f"{start}, the most promising first. Its best line is {plies(self.depth)} long"


class Lookup(Search):
    """Values that were read from a solved game or a proof, with no search."""

    skipped_word = "not listed"
    value_source = "proven results"
    why_incomparable = "searched nothing: it looked its moves up"
    why_stopped = "it looked up only the best line"
    _searched_below = ""
    horizon = None

    def facts(self) -> str:
        return f"{self.name}, {plural(len(self.root.children), 'move')} looked up, with no search"

    def tables(self) -> list[LinesTable]:
        rows = [[c.move or "", self.value(c), " ".join(c.line)] for c in _ranked(self.root)]
        return [LinesTable("First moves", ["Move", "Value", "Then"], rows, of_moves=True)]

    def why_pruned(self, node: Node) -> tuple[str, str]:
        return "they were not looked up", f"The {other_moves(node)} from here had no look-up."


def _ranked(root: Node) -> list[Node]:
    return sorted(root.children, key=lambda each: (each is root.best, score_of(each)), reverse=True)
