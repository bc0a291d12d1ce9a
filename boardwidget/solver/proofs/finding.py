"""`proof`: asks the game's knowledge for a strategy, and shows how the search is going."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

from ...rules import Game, State, as_state
from ...search.budget import Budget
from ..knowledge import knowledge_of
from .strategy import Proof, proof_from

SECONDS = 10.0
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
    state, budget = as_state(state), Budget.from_options(seconds, nodes)
    if state.outcome:
        return Proof(state, state.outcome.winner, 0, {}) if state.outcome.winner else None
    budget = budget if budget.is_limited else Budget(SECONDS)
    with _progress_bar(budget, progress) as show:
        found = knowledge_of(state.game).strategy(state, replace(budget, progress=show))
    return proof_from(state, *found) if found else None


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
