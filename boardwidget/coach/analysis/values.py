"""The value of every move in a position, from ever deeper searches."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace

from ...draw.text import printable
from ...rules import State
from ...search.anytime.deepening import MAX_DEPTH
from ...search.budget import Budget
from ...search.node import Node
from ...search.score import number, rough_chance, win_in
from ...search.search import Search
from ...solver.knowledge import knowledge_of


@dataclass(frozen=True, repr=False)
class Line:
    """A move and the play that is expected to follow. `score` is for the side that makes it."""

    moves: tuple[str, ...]
    score: float
    proved: bool = False  # a win, a loss or a draw is certain

    @property
    def move(self) -> str:
        return self.moves[0]

    @property
    def win_in(self) -> int | None:
        """The most plies that a proved win takes, this move included. Negative for a loss."""
        return win_in(self.score)

    @property
    def chance(self) -> float:
        return rough_chance(self.score)

    @property
    def value(self) -> str:
        """As the board writes it: "+2.5", or a proved "Win 5", "Loss 4" or "Draw"."""
        if plies := self.win_in:
            return f"{'Win' if plies > 0 else 'Loss'} {abs(plies)}"
        return "Draw" if self.proved else number(round(self.score, 1 if abs(self.score) > 1 else 2))

    def __repr__(self) -> str:
        return printable(f"<Line {self.value}: {' '.join(self.moves)}>")


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Every legal move's line, from the best to the worst, and the search that found them."""

    lines: tuple[Line, ...]
    search: Search = field(compare=False)

    @property
    def best(self) -> Line:
        return self.lines[0]

    @property
    def depth(self) -> int:
        return self.search.depth

    @property
    def settled(self) -> bool:
        """Whether every move's result is proved."""
        return all(line.proved for line in self.lines)

    def __repr__(self) -> str:
        best = ", ".join(f"{line.move} {line.value}" for line in self.lines[:3])
        return printable(f"<Evaluation for {self.search.state.turn.title()}: {best}>")


def evaluations(
    state: State, budget: Budget, depth: int = MAX_DEPTH, hurried: bool = False
) -> Generator[Evaluation, None, None]:
    """One for each pass, until all is proved or the budget ends. A proof is never given up.

    When `hurried`, a weaker search gives the first ones while a compiled one loads.
    """
    proofs: dict[str, Line] = {}
    for search in knowledge_of(state.game).move_values(state, budget, depth, hurried):
        found = [_line(child, search.solved) for child in search.root.children]
        proofs |= {line.move: line for line in found if line.proved}
        lines = [proofs.get(line.move, line) for line in found]
        lines.sort(key=lambda line: -line.score)
        yield (evaluation := Evaluation(tuple(lines), replace(search, name="Analysis")))
        if evaluation.settled:
            return


def _line(child: Node, solved: bool) -> Line:
    score = child.score or 0
    proved = solved or bool(win_in(score) or child.state.outcome)
    return Line((str(child.move), *child.line), score, proved)
