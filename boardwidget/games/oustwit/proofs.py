"""Oustwit's proofs: the shipped one, the opening table's, and those that the engine finds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import as_file, files
from typing import Any, Literal

from ...rules import State
from ...search.budget import Budget
from ...search.engine import Lookup
from ...search.node import Node
from ...search.score import win_score
from ...search.search import Search
from ...solver.proofs.strategy import Proof, proof_from
from ...solver.solution import Solution
from . import engine
from .openings import openings
from .rules import Oustwit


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


def stored_solution(state: State) -> Solution | None:
    """What the shipped proof or the opening table knows."""
    if proof := stored_proof(state):
        return _bounded(state, proof.winner, proof.plies, proof.line)
    if (row := openings().find(state)) and row.winner and row.within and row.move:
        return _bounded(state, row.winner, row.within, (row.move,))
    return None


def exact(line: tuple[str, ...]) -> Solution:
    """The solution with this best line, whose last move is the winner's."""
    return Solution.forced(len(line) if len(line) % 2 else -len(line), line)


def shortest(state: State, budget: Budget, share: float, known: Solution | None) -> Solution | None:
    """Find the winner unless that is `known`, then ever shorter wins, on a share of the budget."""
    if not (compiled := engine.load(Budget(stop=budget.stop), "prover")):
        return known
    prover = compiled.Prover(state, budget.share(share))
    if not (longest := known.within if known else prover.distance(state)):
        return None
    distance, is_least = prover.shorten(state, longest)
    if is_least:
        return exact(prover.best_line(state, distance))
    if known and distance == longest:
        return known
    proof = _gathered(prover, state, distance)
    return _bounded(state, proof.winner, proof.plies, proof.line) if proof else None


def result(state: State, budget: Budget) -> Literal["win", "loss"] | None:
    """Whether the side to move wins, by the first proof that the engine finds."""
    compiled = engine.load(Budget(stop=budget.stop), "prover")
    if not (distance := compiled and compiled.Prover(state, budget.share(1)).distance(state)):
        return None
    return "win" if distance % 2 else "loss"


def search_with(prover: Any, state: State, limit: int | None = None) -> Proof | None:
    """The proof that the engine's `Prover` finds; of a win within `limit` plies, if given."""
    return _gathered(prover, state, prover.distance(state, limit))


def known_win(state: State, others: Sequence[Proof]) -> Search | None:
    """The move of the quickest win that is stored, or that one of the `others` covers."""
    found = [stored_proof(state), *(proof_from(state, state.turn, each.entries) for each in others)]
    if wins := [each for each in found if each and each.winner == state.turn]:
        quickest = min(wins, key=lambda proof: proof.plies)
        return _as_search(state, quickest.line, quickest.plies)
    row = openings().find(state)
    if row and row.winner == state.turn and row.move and row.within:
        return _as_search(state, (row.move,), row.within)
    return None


def new_win(state: State, budget: Budget) -> tuple[Proof, Search] | None:
    """A win that the engine proves within `budget`. Waiting for it to load uses that up."""
    # Hard's part of the engine compiles first, since it is what plays when no proof is found.
    if _is_lost(state) or not (compiled := engine.load(budget) and engine.load(budget, "prover")):
        return None
    prover = compiled.Prover(state, budget)
    proof = _gathered(prover, state, prover.win(state))
    return (proof, _as_search(state, proof.line, proof.plies, prover.nodes)) if proof else None


def with_reason(search: Search) -> Search:
    """Hard's search, with a note of why Perfect played by it."""
    if search.win_in and search.win_in > 0:
        return replace(search, note=_follows(search.state, search.win_in))
    lost = search.win_in or _is_lost(search.state)
    why = "Best play loses here" if lost else "No proof of a win was found here"
    return replace(search, note=f"{why}, so Hard chose this move. {search.note}".strip())


def _gathered(prover: Any, state: State, distance: int | None) -> Proof | None:
    """The proof of a distance, if `prover` has found one."""
    if not distance:
        return None
    winner = state.turn if distance % 2 else state.game.opponent(state.turn)
    return proof_from(state, winner, prover.entries(state, distance))


def _bounded(state: State, winner: str, plies: int, line: tuple[str, ...]) -> Solution:
    return Solution.forced(plies if winner == state.turn else -plies, line, exact=False)


def _is_lost(state: State) -> bool:
    known = stored_proof(state) or openings().find(state)
    return bool(known and known.winner == state.game.opponent(state.turn))


def _follows(state: State, plies: int) -> str:
    when = "now" if plies == 1 else f"within {plies} plies"
    return f"This move follows a proof that {state.turn.title()} wins {when}."


def _as_search(state: State, line: tuple[str, ...], plies: int, nodes: int = 0) -> Search:
    best = openings().best_line(state)
    root = Node(None, state, win_score(plies), "exact" if best or plies == 1 else "lower", nodes=2)
    root.add_line(best or line)
    return Lookup(
        root=root,
        move=root.line[0],
        depth=plies,
        nodes=max(nodes, root.nodes),
        win_chance=1.0,
        note=_follows(state, plies),
        coverage="The move comes from a proof, which gives no value to the other moves.",
    )
