"""How a search describes itself: its values, its sentences and its steps.

The inspector and the exports know a search only through `DescribedSearch`. An algorithm subclasses
`Search`, and overrides what is different for it.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from ...draw.text import plies, plural
from ...rules import State
from ...rules.moves import PASS
from ..evaluate import default_evaluation
from ..gametree import CHANCE, SIDES, GameTree
from ..node import Node, score_of
from ..result import SearchResult
from ..score import amount, chance_text, number, proves, rough_chance, win_in
from .steps import LinesTable, OpenNode, SearchStep

# The styles in which a value is drawn.
Look = Literal["exact", "sampled", "noted", "bound", "win", "loss", "draw", "none"]
LegendEntry = Literal["exact", "expected", "sampled", "noted", "bound", "win", "pruned", "skipped"]
Role = Literal["max", "min", "chance", ""]
OWN_EVALUATION = "its own evaluation"


class HeatMap(NamedTuple):
    """One of the things that the inspector's board can be switched to show."""

    label: str
    figures: tuple[str, ...]  # in place of each move's value and visits. The first gives the heat
    caption: str = ""


class DescribedSearch(SearchResult):
    """The defaults suit a plain search that backs up the best value of each position."""

    legend: ClassVar[tuple[LegendEntry, ...]] = ("exact", "win", "skipped")
    skipped_word: ClassVar[str] = "pruned"  # for legal moves that have no node
    counting_note: ClassVar[str] = ""  # what a comparison must say of how `nodes` is counted
    why_incomparable: ClassVar[str] = ""  # why `nodes` cannot be compared. Completes "It ..."
    why_stopped: ClassVar[str] = "it looks no deeper"  # why a line ends where nothing was pruned
    _who: ClassVar[str] = "the search"  # that did not try a move
    _searched_below: ClassVar[str] = "The search saw {} below here."  # takes "12 positions"

    # The search as a whole.

    def headline(self, running: bool = False) -> str:
        """Its choice, or while it is `running`, its choice so far."""
        side = side_name(self.state.turn)
        if not self.move:
            return self.to_move(self.state)
        if running:
            return f"{side} is leaning to {self.move}"
        return f"{side} passes" if self.move == PASS else f"{side} plays {self.move}"

    def facts(self) -> str:
        """Who searched, how much and how deep."""
        if isinstance(tree := self.state, GameTree):
            facts, kept = f"{self.name}, {plural(self.nodes, 'node')}", [*self.root.walk()]
            seen = sum(bool(node.state.outcome) for _, node in kept)
            leaves = f"{seen:,} of {plural(len(tree.leaves), 'leaf', 'leaves')}"
            return f"{facts}, {leaves}" if len(kept) == self.nodes else facts
        where = " in its last pass" if self.iterations else ""
        deep = plies(len(self.by_depth) - 1 if self.by_depth else self.depth)
        return f"{self.name}, {plural(self.nodes, 'position')}{where}, {deep} deep"

    @property
    def horizon(self) -> int | None:
        """How many plies it looked ahead, or None if it had no fixed depth."""
        return None if isinstance(self.state, GameTree) else self.depth

    @property
    def value_source(self) -> str:
        """What gave it its values. Completes "It uses ..."."""
        if isinstance(self.state, GameTree):
            return "the values at the leaves"
        return "the default evaluation" if self.evaluate is default_evaluation else OWN_EVALUATION

    @property
    def figure_names(self) -> tuple[str, ...]:
        """The keys that `figures` may return."""
        return ()

    def heat_maps(self) -> list[HeatMap]:
        """What the board can show of each move. It starts with the first."""
        return [HeatMap("values", ()), *(HeatMap(name, (name,)) for name in self.figure_names)]

    def tables(self) -> list[LinesTable]:
        """What the Lines tab shows."""
        return []

    def steps(self) -> Sequence[SearchStep]:
        """What the algorithm did, a step at a time. Empty where the order was not recorded."""
        return ()

    # What a node's card and row show.

    def role(self, state: State) -> Role:
        """How a position gets its value from those below it."""
        if self.chances(state, self.side):
            return "chance"
        return "max" if state.turn == self.side else "min"

    @staticmethod
    def chances(state: State, side: str) -> dict[str, float] | None:
        """How likely each move is, where a search for `side` takes the move to be random."""
        return state.chances if isinstance(state, GameTree) else None

    def window(self, node: Node) -> tuple[float, float] | None:
        """A node's α and β as they last stood, in a search that has them."""
        return None

    def look(self, node: Node) -> Look:
        """The style in which a node's value is drawn."""
        if node.score is None:
            return "none"
        if proven := proves(node.score, node.bound):
            return "win" if proven > 0 else "loss"
        if node.bound != "exact":
            return "bound"
        outcome = node.state.outcome
        drawn = outcome.winner is None if outcome else self.solved and node.score == 0
        return "draw" if drawn and not isinstance(node.state, GameTree) else "exact"

    def value(self, node: Node) -> str:
        """A node's value in a few characters."""
        look = self.look(node)
        if look == "noted" and win_in(node.score):  # a function's own scale has no proofs
            return number(score_of(node))
        return "draw" if look == "draw" else self.words(node.score, node.bound)

    def figures(self, node: Node, parent: Node) -> dict[str, float]:
        """More numbers for a move's card. The board's heat map can be switched to each."""
        return self.own_figures(node)

    def own_figures(self, node: Node) -> dict[str, float]:
        """The `figures` that need no parent. The exports show these too."""
        return {} if node.prior is None else {"prior": node.prior}

    def figure_text(self, name: str, figure: float) -> str:
        """A figure in a few characters."""
        if name != "prior":
            return f"{figure:.2f}"
        return "<1%" if 0 < figure < 0.01 else ">99%" if 0.99 < figure < 1 else f"{figure:.0%}"

    def figure_texts(self, node: Node) -> dict[str, str]:
        """A node's `own_figures`, as they are written."""
        return {name: self.figure_text(name, each) for name, each in self.own_figures(node).items()}

    def columns(self, node: Node) -> dict[str, Any]:
        """More values for a node's row in `rows()`."""
        return {}

    def bar(self, node: Node) -> tuple[float, str]:
        """How full the evaluation bar is, from 0 to 1, and its caption if that was measured."""
        return rough_chance(score_of(node)), ""

    # Sentences about a node.

    def about(self, node: Node) -> str:
        """Where a node's value came from."""
        state = node.state
        if state.outcome:
            return self.ending(node)
        if isinstance(node, OpenNode):
            return self._not_done(node)
        parts = [f"{self.to_move(state)}.", self._worth(node)]
        if node is self.root and self.why_chosen and node.best:
            parts.append(f"{self.move} ({self.value(node.best)}) was chosen {self.why_chosen}.")
        if node.nodes > 1 and not (node.cut and node is self.root):
            parts.append(self._searched_below.format(plural(node.nodes - 1, "position")))
        if node.cut and node is not self.root:
            kept = "Only part of what follows is" if node.children else "What follows is not"
            parts.append(f"{kept} kept.")
        return " ".join(filter(None, parts))

    def ending(self, node: Node) -> str:
        """What a finished game came to."""
        assert node.state.outcome
        return node.state.game.verdict(node.state.outcome)

    def to_move(self, state: State) -> str:
        """Who, or what, picks the next move."""
        if state.turn == CHANCE:
            return "Chance decides"
        at_random = self.chances(state, self.side)
        return f"{side_name(state.turn)} {'moves at random' if at_random else 'to move'}"

    def why_pruned(self, node: Node) -> tuple[str, str]:
        """Why some moves from `node` were not searched: in a few words, and in full."""
        in_full = f"{self._who.capitalize()} did not try the {other_moves(node)} from here."
        return f"{self._who} did not try them", in_full

    def amount(self, score: float | None) -> str:
        """A score as the object of a sentence."""
        return amount(score) if win_in(score) else self.words(score)

    def averaging(self, node: Node) -> str:
        """How a chance node's value comes from those of its children."""
        chances = [*(self.chances(node.state, self.side) or {}).values()]
        values = [self.words(child.score) for child in node.children]
        if len(set(chances)) == 1:
            listed = f" ({', '.join(values)})" if len(values) <= 6 else ""
            return f"the average of the {plural(len(values), 'value')} below{listed}"
        if len(values) > 6:
            return f"the sum of the {len(values)} values below, each times its chance"
        terms = zip(map(chance_text, chances), values, strict=True)
        return "the expectation " + " + ".join(f"{chance} × {value}" for chance, value in terms)

    def _not_done(self, node: Node) -> str:
        return f"{self.to_move(node.state)}. The search is not done here."

    def _worth(self, node: Node) -> str:
        side, other = side_name(self.side), side_name(self.state.game.opponent(self.side))
        look, worth = self.look(node), self.amount(node.score)
        distance, winner = abs(win_in(node.score) or 0), side if score_of(node) > 0 else other
        if look == "none":
            return ""
        if look in ("win", "loss"):
            return f"Proven: {winner} wins within {plies(distance)} of the root."
        if look == "draw":
            return "Proven: neither side can force a win."
        if look == "bound":
            known = f"Worth at {'most' if node.bound == 'upper' else 'least'} {worth} to {side}"
            if distance:
                known = f"The search found that {winner} cannot force a win before ply {distance}"
            why = "has not finished" if node is self.root else "did not need the exact value"
            return f"{known}. It {why}."
        if self.role(node.state) == "chance" and node.children and not node.cut:
            return f"Worth {worth} to {side}: {self.averaging(node)}."
        for child in () if node.cut else (node.best, *node.children):
            if child and (child.score, child.bound) == (node.score, "exact"):
                pick = "highest" if node.state.turn == self.side else "lowest"
                return f"Worth {worth} to {side}: the {pick} value below, from {child.move}."
        if self.evaluate and not (node.cut or node.children):
            return f"At the depth limit, the evaluation gives {side} {worth}."
        return f"Worth {worth} to {side}."

    def _refutation(self, node: Node, best: Node) -> str:
        mover, side = side_name(node.state.turn), side_name(self.side)
        return f"Here {mover} can play {best.move} (for {side}: {self.value(best)})"


def has_board(state: State) -> bool:
    """False in a game of `size` 0, whose positions are drawn with no picture."""
    return bool(state.game.squares)


def side_name(side: str) -> str:
    return side.upper() if side in SIDES else side.title()


def listed(moves: Sequence[str]) -> str:
    """Moves in a row. Commas part them where a name has a space in it."""
    return (", " if any(" " in move for move in moves) else " ").join(moves)


def other_moves(node: Node) -> str:
    return plural(len(node.pruned), "other move")
