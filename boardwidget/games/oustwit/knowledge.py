"""What is known of Oustwit: a rule of thumb at any size, and more on the usual board.

There the engine searches, under any `double_win`. Under the usual rules there are proofs too.
"""

import math
import os
from collections import deque
from contextlib import closing
from dataclasses import replace
from functools import cache
from typing import Literal

from ...rules import Game, State, grid
from ...search.anytime.deepening import ABOUT_TO_WIN, MAX_DEPTH, Heuristic
from ...search.budget import Budget
from ...solver.compiled.knowledge import CompiledKnowledge
from ...solver.keys import Strategy
from ...solver.knowledge import Knowledge, MoveRequest, Passes
from ...solver.ladder import HARD, PERFECT, Effort, Ladder, Rung
from ...solver.proofs import Proof
from ...solver.solution import Solution
from . import engine, proofs
from .openings import openings
from .rules import Oustwit, OustwitState

_GLANCE = Effort(nodes=12_000, compiled_nodes=60)
LADDER: Ladder = {
    "easy": Rung(Effort(1)),
    1: Rung(Effort(1)),
    2: Rung(Effort(1), Effort(2), 0.5),
    3: Rung(Effort(2)),
    4: Rung(Effort(2), Effort(3), 0.55),
    5: Rung(Effort(3), _GLANCE, 0.12),
    "medium": Rung(Effort(4)),
    6: Rung(Effort(3), _GLANCE, 0.48),
    7: Rung(Effort(3), _GLANCE, 0.86),
    8: Rung(Effort(compiled_nodes=100_000, traps=True)),
    "hard": Rung(HARD),
}
WITH_PERFECT: Ladder = {**LADDER, "perfect": Rung(PERFECT, proved_for="red")}
SOLVE_NODES = 10_000_000  # a couple of seconds
EVERY_MOVE_SHARE = 0.25  # of those, before the proof search takes over
PERFECT_NODES = 3_000_000  # for a move, where no clock runs
PROOF_SHARE = 0.6  # of Perfect's budget; Hard gets the rest if no proof is found
MAX_CORES = 4  # for a proof; more would mostly repeat each other's work


def knowledge(game: Oustwit) -> Knowledge:
    if game == Oustwit():
        return WithProofs(game)
    return WithEngine(game) if (game.size, game.pieces) == (6, 8) else AnySize(game)


class AnySize(Knowledge):
    is_symmetric = True

    def rule_of_thumb(self) -> Heuristic:
        return _pieces_and_pairs


class WithEngine(CompiledKnowledge, AnySize):
    ladder, driver_name = LADDER, f"{engine.__name__}.driver"

    def solve(self, state: State, budget: Budget, depth: int | None) -> Solution:
        if 0 < len(line := openings().best_line(state)) <= (depth or math.inf):
            return proofs.exact(line)
        if driver := self.driver(Budget(stop=budget.stop)):
            budget = budget.or_nodes(SOLVE_NODES)
            first = budget.share(1 if depth else EVERY_MOVE_SHARE)
            found: Solution = driver.solve(state, first, depth or MAX_DEPTH)
        else:
            found = super().solve(state, budget, depth)
        if found.result:
            return found

        known = proofs.stored_solution(state)
        if driver and not depth:
            known = proofs.shortest(state, budget, 1 - EVERY_MOVE_SHARE, known)
        if not known or (known.within or 0) > (depth or math.inf):
            return found
        return known if known.plies else replace(known, depth=found.depth)

    def result(self, state: State, budget: Budget) -> Literal["win", "loss", "draw"] | None:
        if not self.is_compiled:
            return super().result(state, budget)
        return proofs.result(state, budget.or_nodes(SOLVE_NODES))

    def strategy(self, state: State, budget: Budget) -> Strategy | None:
        if not (proof := proofs.stored_proof(state)):
            if not (compiled := engine.load(Budget(), "prover")):
                return super().strategy(state, budget)
            # One core always finds the same proof.
            cores = 1 if budget.nodes < math.inf else min(os.cpu_count() or 1, MAX_CORES)
            proof = proofs.search_with(compiled.Prover(state, budget.share(1), cores), state)
        return Strategy(proof.winner, proof.entries) if proof else None


class WithProofs(WithEngine):
    """Perfect follows a proof wherever it has one or can find one, and otherwise plays as Hard."""

    ladder = WITH_PERFECT

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        # Proofs found on earlier moves. Keeping to one makes every move bring the win nearer.
        self._recent: deque[Proof] = deque(maxlen=3)

    def warm_up(self, effort: Effort) -> None:
        super().warm_up(HARD if effort.perfect else effort)
        if effort.perfect:
            engine.load(Budget(), "prover")
            proofs.known_win(self.game.start(), ())

    def choose_move(self, request: MoveRequest) -> Passes:
        return self._perfect(request) if request.effort.perfect else super().choose_move(request)

    def _perfect(self, request: MoveRequest) -> Passes:
        state, budget = request.state, request.budget.or_nodes(PERFECT_NODES)
        if won := proofs.known_win(state, () if request.seeded else tuple(self._recent)):
            yield won
        elif proved := proofs.new_win(state, budget.share(PROOF_SHARE)):
            proof, search = proved
            self._recent.append(proof)
            yield search
        else:
            rest = budget.share(1 - PROOF_SHARE)
            rest = replace(rest, seconds=max(budget.time_left(), rest.seconds / 2))
            hard = replace(request, effort=replace(HARD, traps=request.effort.traps), budget=rest)
            with closing(super().choose_move(hard)) as passes:
                yield from map(proofs.with_reason, passes)


def _pieces_and_pairs(state: OustwitState) -> float:
    """Counts pieces and open pairs. It does not see lines that a push would make."""
    size = state.game.size
    own, other = (state.red, state.blue) if state.turn == "red" else (state.blue, state.red)
    board, inner = _regions(size)
    own_ends = other_ends = 0
    for step in (1, size, size + 1, size + 2):
        if pairs := own & own >> step:
            own_ends |= pairs >> step | pairs << 2 * step
        if pairs := other & other >> step:
            other_ends |= pairs >> step | pairs << 2 * step
    empty = board ^ own ^ other
    if own_ends & empty:
        return ABOUT_TO_WIN
    lead = own.bit_count() - other.bit_count()
    inner_lead = (own & inner).bit_count() - (other & inner).bit_count()
    return 2 * lead + inner_lead - (other_ends & empty).bit_count()


@cache
def _regions(size: int) -> tuple[int, int]:
    """The whole board, and the part of it away from the edge, as bitboards."""
    return grid.mask(size), grid.mask(size, "bcdefghijk"[: size - 2], range(2, size))
