"""How the perfect level plays Oustwit: by a proof, wherever it has one or can find one."""

from collections import deque
from dataclasses import replace

from ...rules import State
from ...search.budget import Budget
from ...search.score import win_score
from ...search.search import Node, Search
from ...solver.proofs.finding import gathered, stored_proof
from ...solver.proofs.strategy import Proof, proof_from
from . import engine
from .openings import openings

# Proofs found on earlier moves. Keeping to one makes every move bring the win nearer.
_recent: deque[Proof] = deque(maxlen=3)


def known_win(state: State, recall: bool) -> Search | None:
    """The quickest win that is stored, or with `recall` that was found lately."""
    recalled = [each for each in tuple(_recent) if recall and each.game == state.game]
    proofs = [stored_proof(state), *(proof_from(state, state.turn, p.entries) for p in recalled)]
    wins = [each for each in proofs if each and each.winner == state.turn]
    if wins:
        quickest = min(wins, key=lambda proof: proof.plies)
        return _search(state, quickest.line, quickest.plies)
    row = openings().find(state)
    if row and row.winner == state.turn and row.move and row.within:
        return _search(state, (row.move,), row.within)
    return None


def new_win(state: State, budget: Budget) -> Search | None:
    """A win that the engine proves within `budget`. Waiting for it to load uses that up."""
    if _is_lost(state):
        return None
    # Hard's part of the engine compiles first, since it is what plays when no proof is found.
    if not (compiled := engine.load(budget) and engine.load(budget, "prover")):
        return None
    prover = compiled.Prover(state, budget)
    if not (distance := prover.win(state)) or not (proof := gathered(prover, state, distance)):
        return None
    _recent.append(proof)
    return _search(state, proof.line, proof.plies, prover.nodes)


def without_proof(search: Search) -> Search:
    """Hard's search, with a note of why it is Hard that chose."""
    if (search.win_in or 0) > 0:
        return replace(search, note=_follows(search.state, search.win_in or 0))
    lost = search.win_in or _is_lost(search.state)
    why = "Best play loses here" if lost else "No proof of a win was found here"
    return replace(search, note=f"{why}, so Hard chose this move. {search.note}".strip())


def _is_lost(state: State) -> bool:
    known = stored_proof(state) or openings().find(state)
    return bool(known and known.winner == state.game.opponent(state.turn))


def _follows(state: State, plies: int) -> str:
    when = "now" if plies == 1 else f"within {plies} plies"
    return f"This move follows a proof that {state.turn.title()} wins {when}."


def _search(state: State, line: tuple[str, ...], plies: int, nodes: int = 0) -> Search:
    best = openings().best_line(state)
    line, exact = best or line, best or plies == 1
    root = Node(None, state, win_score(plies), "exact" if exact else "lower", nodes=2)
    root.add_line(line)
    return Search(
        root=root,
        move=line[0],
        depth=plies,
        nodes=max(nodes, root.nodes),
        win_chance=1.0,
        note=_follows(state, plies),
        coverage="The move comes from a proof, which gives no value to the other moves.",
    )
