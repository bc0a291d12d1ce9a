"""`proof`: asks the game's knowledge for a strategy, and shows how the search is going."""

import sys
from dataclasses import replace

from ...rules import Game, State, as_state
from ...search.budget import Budget
from ...search.player import unfinished
from ..keys import Strategy
from ..knowledge import knowledge_of
from .strategy import Proof, proof_from

SECONDS = 10.0
QUIET_SECONDS = 1.0  # a search that is over by then shows no progress
DRAWN = "There is no proof of a win: with best play, this is a draw."
NOT_FOUND = "No proof was found. The game may be a draw, or may need more seconds or nodes."


def proof(
    state: State | Game | str,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    progress: bool = True,
) -> Proof | None:
    """A proof that one side wins, or None if the game is a draw or no proof was found.

    Args:
        state: A position, or a game or its name for the start.
        seconds: The most time to search: ten seconds, unless `nodes` is given.
        nodes: The most positions to search. With this, the same proof is always found.
        progress: Whether to show how a long search is going, and to say when it finds nothing.

    >>> bw.proof("oustwit")
    <Proof: Red wins Oustwit within 25 plies>
    """
    state, budget = as_state(state), Budget.from_options(seconds, nodes)
    budget, knowledge = budget if budget.is_limited else Budget(SECONDS), knowledge_of(state.game)
    watched = progress and (sys.stdout.isatty() or "ipykernel" in sys.modules)
    shown = ""

    def show(nodes: int) -> None:
        """As text, since a widget that has been closed is an error in the saved notebook."""
        nonlocal shown
        spent = min(max(nodes / budget.nodes, budget.elapsed / budget.seconds), 1)
        line = f"Proving: {spent:.0%} of the budget is spent."
        if watched and budget.elapsed > QUIET_SECONDS and line != shown:
            print(f"\r{(shown := line)}", end="", flush=True)

    if state.outcome:
        found: Strategy | None = Strategy(state.outcome.winner, {})
    else:
        found = knowledge.strategy(unfinished(state), replace(budget, progress=show))
    if shown:
        print(f"\r{'':{len(shown)}}\r", end="")
    if found and found.winner:
        return proof_from(state, found.winner, found.entries)
    if progress:
        print(DRAWN if found or knowledge.is_solved else NOT_FOUND)
    return None
