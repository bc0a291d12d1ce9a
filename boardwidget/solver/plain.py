"""Solving and proving in plain Python, for any game, with the levels' own alpha-beta."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from time import perf_counter, sleep

from ..rules import State
from ..search.anytime.deepening import MAX_DEPTH, Deepening, Heuristic, no_opinion
from ..search.budget import Budget
from ..search.evaluate import winning_move
from ..search.player import moves_of
from .keys import PositionKeys, Strategy
from .retrograde import Distance, look_up, solve_all
from .solution import Solution

NODES = 300_000  # the usual budget: a few seconds
BURST = 0.0003  # the seconds for which a search in the background keeps other threads waiting

# Gives the earliest of the best moves and its exact distance, which is 0 where no win is known.
Quickest = Callable[[State, Sequence[str]], tuple[str, Distance]]


def solve(state: State, budget: Budget, depth: int | None) -> Solution:
    """Look for a short win with half of the budget, and at the whole game with the rest."""
    moves, half = moves_of(state), budget.share(0.5)
    *_, search = Deepening(state, moves, no_opinion, half).passes(depth or MAX_DEPTH)
    found = Solution.from_search(search)
    if found.result or (depth and depth < MAX_DEPTH):
        return found

    ending = Deepening(state, moves, no_opinion, replace(budget, nodes=half.nodes))
    for search in ending.to_the_end():
        found = Solution.from_search(search)
    # Only a list of every position can prove a draw that never ends.
    rest = replace(budget, nodes=half.nodes - ending.nodes)
    if not found.is_exact and (table := solve_all(state, lambda same: same, rest)):
        return Solution.from_search(look_up(state, moves, table.__getitem__))
    return found


def quickest_win(budget: Budget) -> Quickest:
    """Searches that all draw on one budget."""
    spent = 0

    def quickest(state: State, moves: Sequence[str]) -> tuple[str, Distance]:
        nonlocal spent
        deepening = Deepening(state, moves, no_opinion, budget, spent=spent)
        *_, search = deepening.passes()
        spent = deepening.nodes
        return search.move, search.win_in or 0

    return quickest


def strategy(start: State, keys: PositionKeys, quickest: Quickest) -> Strategy | None:
    """The winner's first quickest move, in each position that the loser can bring about."""
    if not (distance := quickest(start, moves_of(start))[1]):
        return None
    winner = start.turn if distance > 0 else start.game.opponent(start.turn)
    entries: dict[str, tuple[str, int]] = {}
    seen, pending = {start}, [start]
    while pending:
        state = pending.pop()
        if state.outcome or (state.turn == winner and winning_move(state)):
            continue
        moves = state.legal_moves()
        if state.turn == winner:
            key, orientation = keys.of(state)
            stored = orientation.to_board(entries[key][0]) if key in entries else None
            move, plies = quickest(state, sorted(moves, key=lambda move: move != stored))
            if not plies:  # the budget ran out
                return None
            entry, moves = (orientation.to_key(move), plies), (move,)
            if entries.setdefault(key, entry) != entry:
                raise ValueError(
                    f"A proof knows a position by its pieces, and in {state.game.title} the same "
                    "pieces can call for different play. Use bw.solve, which stores no proof."
                )
        unseen = [after for after in map(state.play, moves) if after not in seen]
        seen.update(unseen)
        pending += unseen
    return Strategy(winner, entries)


def sharing_time(judge: Heuristic) -> Heuristic:
    """`judge`, pausing often: Python lets a busy thread run for 5 ms, and so delay each click."""
    resumed = perf_counter()

    def pausing(state: State) -> float:
        nonlocal resumed
        if perf_counter() - resumed > BURST:
            sleep(1e-6)
            resumed = perf_counter()
        return judge(state)

    return pausing
