"""Cases in which one kind of ending decides the move, so that a search must score it rightly."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, product, zip_longest
from typing import NamedTuple

from ....rules import State
from ....search.evaluate import winning_move
from .tree import WON, Case, Evaluation, ExamNode, Line, Played, TooLarge, Tree

FAVOURED = 0.6


class Ending(NamedTuple):
    """Finished positions that the same line of a student's code would score."""

    reason: str
    mover: str  # the side whose move ended the game
    winner: str | None
    by_root: bool  # whether the mover is the side that the search plays for
    at_horizon: bool


Error = tuple[Ending, float]  # an ending, and a wrong value that a search might give it


def endings_in(tree: Tree) -> dict[ExamNode, Ending]:
    endings = {}
    for parent in tree.positions:
        mover, by_root = parent.state.turn, tree.maximises(parent)
        for child in parent.children.values():
            if outcome := child.state.outcome:
                at_horizon = child.ply == tree.depth
                endings[child] = Ending(outcome.reason, mover, outcome.winner, by_root, at_horizon)
    return endings


def errors_of(ending: Ending, side: str) -> set[Error]:
    """The two wrong values for `ending`, in a search for `side`."""
    true = 0 if ending.winner is None else WON if ending.winner == side else -WON
    return {(ending, value) for value in (-WON, 0, WON) if value != true}


def choices(case: Case, error: Error) -> list[str]:
    """The moves that seem best to a search that makes `error`."""
    tree, kinds = case.tree, endings_in(case.tree)
    values = tree.values(
        case.values.__getitem__, lambda at: error[1] if kinds[at] == error[0] else tree.ending(at)
    )
    return tree.best_moves(values)


def exposes(case: Case, error: Error) -> bool:
    """Whether a search that makes `error` chooses a worse move, however it breaks ties."""
    return set(choices(case, error)).isdisjoint(case.best)


def favouring(tree: Tree, move: str, rest: float) -> Evaluation:
    """An evaluation by which `move` leads to good leaves, and all other leaves are worth `rest`."""
    favoured = {position for _, position in tree.root.children[move].lines()}
    leaves = (position for position in tree.positions if position.leaf)
    return tree.evaluation(0, {leaf: FAVOURED if leaf in favoured else rest for leaf in leaves})


def deciding_cases(
    played: Iterable[Played], exposed: set[Error], *, largest: int, budget: int
) -> Iterator[tuple[Case, str, float]]:
    """Cases that expose errors not yet in `exposed`, each with its arguments for `favouring`.

    The errors are added to `exposed`. The positions come from the ends of the `played` games. A
    tree has at most `largest` positions, and all the trees tried have `budget`.
    """
    for moves, state, move, depth, ending in _candidates(played):
        errors = errors_of(ending, state.turn)
        if errors <= exposed or len(state.legal_moves()) ** depth > 2 * largest or budget < 0:
            continue
        try:
            tree = Tree(state, depth, largest)
        except TooLarge:
            budget -= largest
            continue
        budget -= tree.root.size
        # Both errors show at once if the other moves are worth between the ending and a draw.
        low_first = (-FAVOURED / 2, FAVOURED / 2)
        for rest in low_first[::-1] if ending.winner == state.turn else low_first:
            case = Case.of(moves, tree, favouring(tree, move, rest))
            if found := {error for error in errors - exposed if exposes(case, error)}:
                exposed |= found
                yield case, move, rest


class _Candidate(NamedTuple):
    moves: Line  # from the game's start to `state`
    state: State
    move: str  # the first on the way to the ending
    depth: int
    ending: Ending


def _candidates(played: Iterable[Played]) -> list[_Candidate]:
    """Positions one or two plies before an ending, narrowest first. The endings take turns."""
    found: defaultdict[Ending, dict[State, _Candidate]] = defaultdict(dict)
    for moves, states in played:
        for ply in range(max(len(moves) - 3, 1), len(moves)):
            state, before = states[ply], states[ply - 1]
            for (reason, winner), move in _ways_to_end(state).items():
                roots = [(ply, move, 1)]
                if not winning_move(before):
                    roots.append((ply - 1, moves[ply - 1], 2))
                for (start, first, plies), beyond in product(roots, (0, 1)):
                    root = states[start]
                    ending = Ending(reason, state.turn, winner, state.turn == root.turn, not beyond)
                    candidate = _Candidate(moves[:start], root, first, plies + beyond, ending)
                    found[ending][root] = candidate
    queues = (
        sorted(each.values(), key=lambda candidate: len(candidate.state.legal_moves()))
        for each in found.values()
    )
    in_turn = filter(None, chain.from_iterable(zip_longest(*queues)))
    return sorted(in_turn, key=lambda candidate: candidate.depth)


def _ways_to_end(state: State) -> dict[tuple[str, str | None], str]:
    """A move for each reason and winner with which the side to move can end the game.

    An ending decides nothing where the mover can win in another way, so those are left out.
    """
    outcomes = {move: state.play(move).outcome for move in state.legal_moves()}
    ways = {(each.reason, each.winner): move for move, each in outcomes.items() if each}
    wins = {way for way in ways if way[1] == state.turn}
    return {way: move for way, move in ways.items() if wins <= {way}}
