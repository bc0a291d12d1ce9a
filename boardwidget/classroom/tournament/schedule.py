"""Who plays whom, from which opening."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, cycle

from ...record import Match
from ...rules import State
from ...solver.knowledge import knowledge_of
from ...solver.solve import solve
from .games import TournamentGame
from .swiss import Pair, pair

_OPENING_PLIES = (2, 3, 4)  # the longer are for when the shorter run out


@dataclass(frozen=True)
class Rules:
    """The options that decide a tournament's result."""

    pairing: str
    rounds: int | None  # None in a round robin
    games: int
    seed: int | None
    opening_plies: int | None
    move_limit: int
    timeout: float
    max_timeouts: int | None


class Schedule:
    """Makes the games. Each random draw comes from the seed, so a resumed run repeats them."""

    def __init__(self, start: Match, names: Sequence[str], rules: Rules) -> None:
        self._names, self._rules, self._rng = list(names), rules, random.Random(rules.seed)
        lengths = [plies for plies in _OPENING_PLIES if plies < rules.move_limit] or [0]
        if rules.opening_plies is not None:
            lengths = [rules.opening_plies]
        count = (rules.games + 1) // 2 * (rules.rounds or 1)
        self._openings = enumerate(cycle(_openings(start, lengths, count, self._rng)))
        self._met: set[frozenset[str]] = set()
        self._starts = Counter[str]()
        if rules.rounds:
            self._rng.shuffle(self._names)  # the order among equal scores

    def round_robin(self) -> list[TournamentGame]:
        return list(self._games(list(combinations(self._names, 2)), None))

    def swiss_round(
        self, number: int, points: dict[str, float], byes: list[str], recorded: dict[int, Pair]
    ) -> tuple[list[TournamentGame], str | None]:
        """The games between those who are in `points`, and who has the bye.

        `recorded` has the pairs that a journal shows to have met, each by its place in the round.
        They stand, even if the release that wrote the journal paired by another rule.
        """
        ranked = sorted(filter(points.__contains__, self._names), key=lambda name: -points[name])
        pairs, bye = self._pair(ranked, byes)
        if any(pairs[at] != each for at, each in recorded.items()):
            taken = {name for each in recorded.values() for name in each}
            rest, bye = self._pair([name for name in ranked if name not in taken], byes)
            pairs = [recorded.get(at) or rest.pop(0) for at in range(len(pairs))]
        for first, second in pairs:
            self._met.add(frozenset((first, second)))
            self._starts.update({first: 1, second: -1})
        return list(self._games(pairs, number)), bye

    def _pair(self, ranked: list[str], byes: list[str]) -> tuple[list[Pair], str | None]:
        """With an odd number of games, the first named of a pair starts once more."""
        pairs, bye = pair(ranked, self._met, byes)
        starts = self._starts
        return [(a, b) if starts[a] <= starts[b] else (b, a) for a, b in pairs], bye

    def _games(self, pairs: list[Pair], round: int | None) -> Iterator[TournamentGame]:
        """Each pair plays once before any plays again, so that an interrupted table is fair."""
        for turn in range(self._rules.games):
            if turn % 2 == 0:
                number, opening = next(self._openings)
            for first, second in pairs:
                names = (second, first) if turn % 2 else (first, second)
                match = replace(opening, players=names, kinds=("program", "program"))
                seed = None if self._rules.seed is None else self._rng.getrandbits(31)
                yield TournamentGame(match, round or turn + 1, number, seed)


def _openings(start: Match, lengths: list[int], count: int, rng: random.Random) -> list[Match]:
    """Up to `count` different openings. In a solved game, only drawn ones, if there are any."""
    found: dict[State, Match] = {}
    fair: list[Match] = []
    for plies in lengths:
        misses = 0
        while len(fair) < count and misses < 500:
            match, misses = start, misses + 1
            while len(match.moves) < plies and not match.outcome:
                match = match.play(rng.choice(match.state.legal_moves()))
            if match.outcome or match.state in found:
                continue
            found[match.state] = match
            if not knowledge_of(start.game).is_solved or solve(match.state).result == "draw":
                fair.append(match)
                misses = 0
    if not found:
        raise ValueError(f"Random games are over within {lengths[0]} plies. Lower opening_plies.")
    return fair or list(found.values())
