"""`solve`: what a position is really worth."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from ..games.oustwit import engine
from ..rules import Game, State, as_state
from ..rules.options import whole_or_none
from ..search.anytime.deepening import MAX_DEPTH, Deepening
from ..search.anytime.heuristics import no_opinion
from ..search.budget import Budget, positive_time
from ..search.search import Search
from .perfect import look_up
from .proofs import Proof, openings
from .proofs.finding import gathered, stored_proof
from .retrograde import is_solved as is_solved
from .retrograde import solve_all, tictactoe_distance

ENGINE_NODES, PLAIN_NODES = 10_000_000, 300_000  # a couple of seconds each
EVERY_MOVE_SHARE = 0.25  # of the engine's budget, before the proof search takes over

Result = Literal["win", "loss", "draw"]


@dataclass(frozen=True, repr=False)
class Solution:
    """The result of best play for the side to move, or None where nothing was proved.

    Where the winner is known and the distance is not, `plies` is None and `within` is a bound.
    """

    result: Result | None
    plies: int | None = None  # to the end: by the shortest win, against the longest resistance
    line: tuple[str, ...] = ()
    depth: int = 0  # where nothing was proved, neither side can force a win in this many plies
    within: int | None = None  # the winner needs no more plies than this

    @property
    def move(self) -> str | None:
        return self.line[0] if self.line else None

    def __repr__(self) -> str:
        if self.result is None:
            return f"<Solution: nothing proved; no forced win within {_plies(self.depth)}>"
        distance = f" in {_plies(self.plies)}" if self.plies else ""
        if self.within and not self.plies:
            distance = f" within {_plies(self.within)}"
        return f"<Solution: {self.result}{distance}{f', by {self.move}' if self.move else ''}>"


def solve(
    state: State | Game | str,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    depth: int | None = None,
) -> Solution:
    """Prove who wins, and in how many plies.

    Tic-tac-toe is always solved, and so is Oustwit's start. Anything else is searched until
    `nodes`, `seconds` or `depth` plies run out, and the result is None if that proved nothing.
    """
    state = as_state(state)
    nodes, seconds = whole_or_none("nodes", nodes), positive_time(seconds)
    depth = whole_or_none("depth", depth)
    if state.outcome:
        winner = state.outcome.winner
        return (
            Solution("draw")
            if not winner
            else Solution("win" if winner == state.turn else "loss", 0, within=0)
        )
    if is_solved(state.game):
        return _solution(look_up(state, state.legal_moves(), tictactoe_distance))

    if 0 < len(line := openings().best_line(state)) <= (depth or math.inf):
        return _forced(len(line) if len(line) % 2 else -len(line), line)

    compiled = engine.load(Budget()) if engine.plays(state.game) else None
    usual = math.inf if seconds else ENGINE_NODES if compiled else PLAIN_NODES
    budget = Budget(seconds or math.inf, nodes or usual)
    if not compiled:
        found = _solve_plainly(state, budget, depth or MAX_DEPTH)
    else:
        first = budget if depth else _share(budget, EVERY_MOVE_SHARE)
        last = compiled.prove(state, first, depth or MAX_DEPTH)
        found = Solution(None, depth=last.depth)
        if last.plies:
            found = _forced(last.plies, last.iteration.line)
    if found.result:
        return found

    stored = _stored(state)
    if compiled and not depth:
        stored = _prove(state, _share(budget, 1 - EVERY_MOVE_SHARE), stored)
    if not stored or (stored.within or 0) > (depth or math.inf):
        return found
    return stored if stored.plies else replace(stored, depth=found.depth)


def _stored(state: State) -> Solution | None:
    """What the shipped proof or the opening table knows."""
    if proof := stored_proof(state):
        return _bounded(proof)
    if (row := openings().find(state)) and row.winner and row.move:
        result: Result = "win" if row.winner == state.turn else "loss"
        return Solution(result, line=(row.move,), within=row.within)
    return None


def _prove(state: State, budget: Budget, known: Solution | None) -> Solution | None:
    """Find the winner unless that is `known`, then ever shorter wins until there is none."""
    if not (compiled := engine.load(Budget(), "prover")):
        return known
    prover = compiled.Prover(state, budget)
    if not (longest := known.within if known else prover.distance(state)):
        return None
    distance, exact = prover.shorten(state, longest)
    if exact:
        return _forced(distance if distance % 2 else -distance, prover.best_line(state, distance))
    if known and distance == longest:
        return known
    proof = gathered(prover, state, distance)
    return _bounded(proof) if proof else None


def _share(budget: Budget, share: float) -> Budget:
    """A part of the budget, whose clock starts now."""
    return Budget(share * budget.seconds, share * budget.nodes)


def _solve_plainly(state: State, budget: Budget, depth: int) -> Solution:
    """Look for a win; failing that, try to list every position, which can prove an endless draw."""
    moves = state.legal_moves()
    half = _share(budget, 0.5)
    *_, search = Deepening(state, moves, no_opinion, half).passes(depth)
    if search.win_in or search.solved:
        return _solution(search)
    if depth >= MAX_DEPTH and (
        table := solve_all(state, lambda same: same, replace(budget, nodes=half.nodes))
    ):
        return _solution(look_up(state, moves, table.__getitem__))
    return Solution(None, depth=search.depth)


def _solution(search: Search) -> Solution:
    return (
        _forced(search.win_in, search.line) if search.win_in else Solution("draw", line=search.line)
    )


def _forced(plies: int, line: tuple[str, ...]) -> Solution:
    return Solution("win" if plies > 0 else "loss", abs(plies), line, abs(plies), abs(plies))


def _bounded(proof: Proof) -> Solution:
    result: Result = "win" if proof.winner == proof.start.turn else "loss"
    return Solution(result, line=proof.line, within=proof.plies)


def _plies(count: int) -> str:
    return f"{count} {'ply' if count == 1 else 'plies'}"
