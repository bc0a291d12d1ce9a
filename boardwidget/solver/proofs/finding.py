"""`proof`: the shipped one where it applies, and otherwise a search."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from importlib.resources import as_file, files
from typing import Any

from ...games.oustwit import engine
from ...games.oustwit.rules import Oustwit
from ...rules import Game, State, as_state
from ...rules.options import whole_or_none
from ...search.budget import Budget, positive_time
from ..retrograde import is_solved
from . import plain
from .strategy import Proof, proof_from

SECONDS = 10.0
MAX_CORES = 4  # more would mostly repeat each other's work
QUIET_SECONDS = 1.0  # a search that is over by then shows no progress bar


def proof(
    state: State | Game | str,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    progress: bool = True,
) -> Proof | None:
    """A proof that one side wins from this position, or from a game's start; or else None.

    The search takes up to ten seconds, unless `seconds` or `nodes` is given. With `nodes` it uses
    one core, and so always finds the same proof.
    """
    state = as_state(state)
    nodes, seconds = whole_or_none("nodes", nodes), positive_time(seconds)
    if state.outcome:
        return Proof(state, state.outcome.winner, 0, {}) if state.outcome.winner else None
    if is_solved(state.game):
        return plain.from_solved_game(state)
    if stored := stored_proof(state):
        return stored

    compiled = engine.load(Budget(), "prover") if engine.plays(state.game) else None
    budget = Budget(seconds or (math.inf if nodes else SECONDS), nodes or math.inf)
    with _progress_bar(budget, progress) as show:
        if not compiled:
            return plain.search(state, budget, show)
        cores = 1 if nodes else min(os.cpu_count() or 1, MAX_CORES)
        return search_with(compiled.Prover(state, budget, cores, show), state)


def search_with(prover: Any, state: State, limit: int | None = None) -> Proof | None:
    """The proof that the engine's `Prover` finds; of a win within `limit` plies, if given."""
    distance = prover.distance(state, limit)
    return gathered(prover, state, distance) if distance else None


def gathered(prover: Any, state: State, distance: int) -> Proof | None:
    """The proof of a distance that `prover` has found."""
    winner = state.turn if distance % 2 else state.game.opponent(state.turn)
    return proof_from(state, winner, prover.entries(state, distance))


@cache
def shipped() -> Proof:
    """The proof that Red wins Oustwit."""
    with as_file(files(__package__) / "oustwit.proof") as path:
        return Proof.load(path)


def stored_proof(state: State) -> Proof | None:
    """The part of the shipped proof that starts here. It serves either colour."""
    if state.game != Oustwit():
        return None
    for side in state.game.sides:
        if part := proof_from(state, side, shipped().entries):
            return part if part.plies > 2 else replace(part, entries={})
    return None


@contextmanager
def _progress_bar(budget: Budget, wanted: bool) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes the nodes so far, and shows the share of the budget spent."""
    bars: list[Any] = []

    def show(nodes: int) -> None:
        if not wanted or budget.elapsed < QUIET_SECONDS:
            return
        if not bars:
            from tqdm.auto import tqdm

            layout = "Proving: {percentage:3.0f}% of the budget {bar}{postfix}"
            bar = tqdm(total=1, leave=False, bar_format=layout, mininterval=0.25, disable=None)
            bars.append(stack.enter_context(bar))
        spent = min(max(nodes / budget.nodes, budget.elapsed / budget.seconds), 1)
        bars[0].set_postfix_str(f"{nodes:,} positions", refresh=False)
        bars[0].update(spent - bars[0].n)

    with ExitStack() as stack:
        yield show
