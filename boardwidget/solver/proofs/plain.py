"""Finding a proof in plain Python, for any game. The win that it finds is the shortest."""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial

from ...rules import State
from ...search.budget import Budget, OutOfBudget
from ...search.recorder import moves_of
from ..retrograde import tictactoe_distance
from .file import MAX_PLIES
from .positions import key_of
from .strategy import Proof, proof_from, win_at_once

REMEMBERED = 300_000  # positions in the table, which starts afresh when it is full

WinsWithin = Callable[[State, int], bool]


class _Search:
    """Depth-first search for a forced win, a ply deeper each time."""

    def __init__(self, budget: Budget, progress: Callable[[int], None]) -> None:
        self.budget, self.progress, self.nodes = budget, progress, 0
        self.bounds: dict[tuple[State, str], tuple[float, float]] = {}  # on the shortest win
        self.cutoffs = Counter[str]()

    def wins_within(self, winner: str, state: State, plies: int) -> bool:
        return self.length(state, winner, plies) <= plies

    def length(self, state: State, winner: str, plies: int) -> float:
        """Up to `plies`, the length of a win; past it, a length that no win is shorter than."""
        if state.outcome:
            return 0 if state.outcome.winner == winner else math.inf
        least, most = self.bounds.get((state, winner), (1, math.inf))
        if not least <= plies < most:
            return least if plies < least else most

        attacking, lengths = state.turn == winner, []
        for move in sorted(moves_of(state), key=self.cutoffs.__getitem__, reverse=True):
            self._count_node()
            lengths.append(1 + self.length(state.play(move), winner, plies - 1))
            if (lengths[-1] <= plies) == attacking:
                self.cutoffs[move] += 1
                break
        found = min(lengths) if attacking else max(lengths)
        if len(self.bounds) >= REMEMBERED:
            self.bounds = {}
        self.bounds[state, winner] = (least, found) if found <= plies else (found, most)
        return found

    def _count_node(self) -> None:
        self.nodes += 1
        if self.nodes > self.budget.nodes:
            raise OutOfBudget
        if self.nodes % 256 == 0:
            self.progress(self.nodes)
            if not self.budget.time_left():
                raise OutOfBudget


def search(state: State, budget: Budget, progress: Callable[[int], None]) -> Proof | None:
    searcher = _Search(budget, progress)
    try:
        for plies in range(1, MAX_PLIES + 1):
            for side in state.game.sides:
                if searcher.wins_within(side, state, plies):
                    return _gather(state, side, plies, partial(searcher.wins_within, side))
    except OutOfBudget:
        pass
    return None


def from_solved_game(state: State) -> Proof | None:
    """A proof for tic-tac-toe, whose every distance is known."""
    if not (distance := tictactoe_distance(state)):  # type: ignore[arg-type]
        return None
    winner = state.turn if distance > 0 else state.game.opponent(state.turn)

    def wins_within(state: State, plies: int) -> bool:
        if state.outcome:
            return state.outcome.winner == winner
        distance = tictactoe_distance(state)  # type: ignore[arg-type]
        return 0 < distance * (1 if state.turn == winner else -1) <= plies

    return _gather(state, winner, abs(distance), wins_within)


def _gather(start: State, winner: str, plies: int, wins_within: WinsWithin) -> Proof | None:
    """The first quickest move in each position that the loser can bring about."""
    entries: dict[str, tuple[str, int]] = {}
    seen, pending = {start}, [start]
    while pending:
        state = pending.pop()
        if state.outcome or (state.turn == winner and win_at_once(state)):
            continue
        moves = state.legal_moves()
        if state.turn == winner:
            left = next(n for n in range(2, plies + 1) if wins_within(state, n))
            key, orientation = key_of(state)
            stored = orientation.to_board(entries[key][0]) if key in entries else None
            good = [each for each in (stored, *moves) if each in moves]
            move = next(each for each in good if each and wins_within(state.play(each), left - 1))
            entry, moves = (orientation.to_key(move), left), (move,)
            if entries.setdefault(key, entry) != entry:
                raise ValueError(
                    f"A proof knows a position by its pieces, and in {state.game.title} the same "
                    "pieces can call for different play. Use bw.solve, which stores no proof."
                )
        unseen = [after for after in map(state.play, moves) if after not in seen]
        seen.update(unseen)
        pending += unseen
    return proof_from(start, winner, entries)
