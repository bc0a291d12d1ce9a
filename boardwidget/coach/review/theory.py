"""Moves as perfect play judges them, or the engine where nothing is proved.

They are judged from the last to the first, so that each knows what came of it. A side's chance
then falls only by its own moves.
"""

from threading import Event
from typing import NamedTuple

from ...record import Match
from ...rules import Game, State
from ...rules.options import whole_or_none
from ...search.score import rough_chance
from ...search.search import Search
from ...solver.knowledge import knowledge_of
from ...solver.levels import AI

_PLAIN_NODES = 15_000
_UNPROVEN_PLIES = 6  # how much to trust of a line that is not forced


class Prospect(NamedTuple):
    """What a position is worth to the side to move, and the best play from it."""

    chance: float
    line: tuple[str, ...]
    drawn: bool = False  # proved to be, where a chance of a half may be only a guess

    @classmethod
    def of(cls, search: Search, line: tuple[str, ...]) -> "Prospect":
        return cls(rough_chance(search.score or 0), line, search.solved and not search.score)

    @property
    def decided(self) -> bool:
        """Only a proof is certain."""
        return self.chance in (0, 1)

    def trusted(self, state: State) -> tuple[str, ...]:
        """A proof's whole line, or the start of any other. Only a proof may end in a win."""
        if self.decided:
            return self.line
        line = self.line[:_UNPROVEN_PLIES]
        ending = Match.from_moves(state, line).outcome
        return line[:-1] if ending and ending.winner else line


class Comparison(NamedTuple):
    """The best move and the one played. Each line starts with its move."""

    best: Prospect
    played: Prospect

    @property
    def drop(self) -> float:
        if self.best.line[0] == self.played.line[0]:
            return 0
        return points_lost(self.best.chance, self.played.chance)


def points_lost(before: float, after: float) -> float:
    return round(max(100 * (before - after), 0), 1)


class Theory:
    def __init__(self, game: Game, nodes: int | None) -> None:
        knowledge = knowledge_of(game)
        hard = knowledge.ladder["hard"].effort
        usual = hard.compiled_nodes if knowledge.is_compiled else _PLAIN_NODES
        nodes = whole_or_none("nodes", nodes) or usual
        # Two lines, so that the best move other than the one played always has an exact score.
        level = "perfect" if knowledge.is_solved else "hard"
        self._judge = AI(level, nodes=nodes, seed=0, lines=2, traps=False)
        self._searches: dict[State, Search] = {}  # long games go round in circles

    def prospect(self, state: State, stop: Event | None) -> Prospect:
        """Of the match's last position."""
        if outcome := state.outcome:
            chance = float(outcome.winner == state.turn) if outcome.winner else 0.5
            return Prospect(chance, (), not outcome.winner)
        search = self._search(state, stop)
        return Prospect.of(search, search.line)

    def compare(self, state: State, move: str, ahead: Prospect, stop: Event | None) -> Comparison:
        """`ahead` is of the position after `move`."""
        moves_again = state.play(move).turn == state.turn
        chance = ahead.chance if moves_again else 1 - ahead.chance
        played = Prospect(chance, (move, *ahead.line), ahead.drawn)
        search = self._search(state, stop)
        if search.win_in or search.solved:
            equals = (
                each
                for each in search.root.children
                if (each.move, each.score, each.bound) == (move, search.score, "exact")
            )
            line = next(((move, *each.line) for each in equals), search.line)
            return Comparison(Prospect.of(search, line), played)
        others = [each for each in search.root.children if each.move != move]
        other = max(others, key=lambda each: (each.score, each.bound == "exact"), default=None)
        if other and (chance := rough_chance(other.score or 0)) > played.chance:
            return Comparison(Prospect(chance, (str(other.move), *other.line)), played)
        return Comparison(played, played)

    def _search(self, state: State, stop: Event | None) -> Search:
        if state not in self._searches:
            self._searches[state] = self._judge.search(state, stop=stop)
        return self._searches[state]
