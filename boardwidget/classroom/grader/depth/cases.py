"""The positions that a search is tested on."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, zip_longest

from ....record import Match
from ....rules import Game, State
from ....rules.catalog import built_in
from ....solver.knowledge import knowledge_of
from .endings import deciding_cases, favouring
from .tree import Case, Evaluation, Line, TooLarge, Tree, random_games

_DEEPEST, _CASES_A_DEPTH, _LARGEST = 5, 40, 1_500
_PRUNING_DEPTH, _LARGEST_PRUNING = 3, 40_000  # any shallower, and some right searches never prune


def smallest_first(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: (case.tree.root.size, case.tree.depth))


@cache
def standard_cases() -> list[Case]:
    """The positions in the games' `exam.json` files, which scripts/choose_exam.py writes."""
    cases = []
    for kind in built_in().values():
        file = knowledge_of(kind()).data_file("exam.json")
        for options, text, depth, values in json.loads(file.read_bytes()) if file else ():
            match = Match.from_moves(kind(**options), text.split())
            tree = Tree(match.state, depth)
            evaluate = Evaluation(values) if isinstance(values, int) else favouring(tree, *values)
            cases.append(Case.of(match.moves, tree, evaluate))
    return smallest_first(cases)


@lru_cache(maxsize=1)
def cases_for(game: Game) -> list[Case]:
    """Positions from random games of any game. Raises ValueError if it is too wide."""
    cases = sampled_cases(game, positions_a_depth=5_000)
    if all(case.tree.depth < _PRUNING_DEPTH for case in cases):
        cases += _narrow_cases(game)
    played = random_games(game, 100, random.Random(0))
    deciding = deciding_cases(played, set(), largest=_LARGEST, budget=15_000)
    return smallest_first(cases + [case for case, *_ in deciding])


def sampled_cases(game: Game, positions_a_depth: int) -> list[Case]:
    """At each depth, small trees in which the choice matters, and a few in which all is lost."""
    cases: list[Case] = []
    for depth in range(1, _DEEPEST + 1):
        spent = found = all_lost = 0
        for moves, state in late_positions(game, seed=depth):
            if spent >= positions_a_depth or found == _CASES_A_DEPTH:
                break
            # The last factor allows for a board that fills up.
            if len(state.legal_moves()) ** depth > _LARGEST * depth:
                continue
            try:
                case = Case.of(moves, Tree(state, depth, _LARGEST), Evaluation(len(cases)))
            except TooLarge:
                spent += _LARGEST // 4
                continue
            tied = len(case.best) == len(case.tree.root.children)
            if tied and (case.values[case.tree.root] != -1 or (all_lost := all_lost + 1) > 2):
                continue
            cases.append(case)
            spent, found = spent + case.tree.root.size, found + 1
    return cases


def _narrow_cases(game: Game) -> list[Case]:
    """A few cases of a wide game that are deep enough to show pruning."""
    quiet = [
        (moves, state)
        for moves, state in late_positions(game, seed=0)
        if not any(state.play(move).outcome for move in state.legal_moves())
    ]
    cases = []
    for moves, state in sorted(quiet, key=lambda pair: len(pair[1].legal_moves()))[:2]:
        if len(state.legal_moves()) ** _PRUNING_DEPTH <= _LARGEST_PRUNING:
            with suppress(TooLarge):
                tree = Tree(state, _PRUNING_DEPTH, _LARGEST_PRUNING)
                cases.append(Case.of(moves, tree, Evaluation(1)))
    if not cases:
        raise ValueError(
            f"{game!r} has no positions in which a search can be tested {_PRUNING_DEPTH} plies "
            "deep in good time. Leave out game=, or choose a smaller board."
        )
    return cases


def late_positions(game: Game, seed: int, games: int = 30) -> Iterator[tuple[Line, State]]:
    """Positions with a choice, near the ends of random games. Each kind of ending takes a turn."""
    rng, seen = random.Random(seed), set[State]()
    kinds: defaultdict[object, list[tuple[Line, State]]] = defaultdict(list)
    for moves, states in random_games(game, games, rng):
        ending = states[-1].outcome
        kind = ending and (ending.winner is None, ending.winner == states[-1].turn)
        for back in rng.sample(range(1, 9), 4):
            ply = max(len(moves) - back, 0)
            if len(states[ply].legal_moves()) > 1 and states[ply] not in seen:
                seen.add(states[ply])
                kinds[kind].append((moves[:ply], states[ply]))
    return filter(None, chain.from_iterable(zip_longest(*kinds.values())))
