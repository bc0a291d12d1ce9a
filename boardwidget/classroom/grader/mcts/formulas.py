"""Which formula a search selects by, read from the order of its games and their results.

Each choice at a node says that one move scored at least as high as the others, which bounds the
constant c. A formula fits if one c accounts for every choice. Over hundreds of choices only the
search's own formula does, and a search of another kind fits none.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from .attempt import Attempt, Question
from .game import LOSS, WIN, DealtGame, Line, Script, row

UCT = "UCT adds c √(ln N / n) to a move's mean, where n counts its visits and N its parent's."
_MOVES, _PLAYOUTS, _CYCLE = 4, 400, 20
_FEWEST, _CONVINCING = 25, 100  # games: for a hint, and to fail a search
_SMALLEST_CONSTANT = 0.05  # with less, every formula selects as if it had no exploration term
_ROUNDING = 1e-4  # allows for the small number that some add to a count, to divide by it
# A node's first games may be playouts from it or its parent, which count for none of its moves.
# Its own playout may count among its visits, and so may the round under way.
_READINGS = list(product(range(3), range(3)))


class Counts(NamedTuple):
    """What a search knows of one move when it chooses."""

    wins: int
    visits: int
    parent: int
    root: int


Term = Callable[[Counts], float]


class Formula(NamedTuple):
    """mean + c √(ln `above` / `below`), which `symptom` describes."""

    symptom: str
    above: Term = lambda move: move.parent
    below: Term = lambda move: move.visits
    mean: Term = lambda move: move.wins / move.visits


RIGHT = Formula("")
GREEDY = Formula(
    "there were no exploration term, or the same one for every move", lambda _: 2, lambda _: 1
)
_PARENTS_MEAN = "a move's total were divided by its parent's visits, and not its own"
_FORMULAS = [
    GREEDY,
    GREEDY._replace(mean=lambda move: move.wins / (move.visits + 1)),
    RIGHT,
    Formula("the logarithm were of the move's own visits", lambda move: move.visits),
    Formula("N and n had changed places", lambda move: move.visits, lambda move: move.parent),
    Formula("the logarithm were of the root's visits, at every node", lambda move: move.root),
    Formula("the logarithm were of a fixed number, such as playouts", lambda _: _PLAYOUTS),
    Formula("the exploration term were divided by a move's wins", below=lambda move: move.wins),
    Formula(_PARENTS_MEAN, mean=lambda move: move.wins / move.parent),
    Formula(_PARENTS_MEAN, mean=lambda move: (2 * move.wins - move.visits) / move.parent),
]


def _script(wins: int) -> Script:
    """That many wins in each cycle, spread evenly. The first game is lost, so that the opponent
    begins with a win for each reply, and even a small c comes back to all of them.
    """
    cycle = (WIN if (index * wins) % _CYCLE < wins else LOSS for index in range(_CYCLE))
    return Script("".join(cycle), start=LOSS)


QUESTION = Question(
    DealtGame(
        "x",
        (_MOVES, _MOVES),
        {
            (move, reply): _script(8 + (first + second) % _MOVES + first % 2)
            for first, move in enumerate(row(0, _MOVES))
            for second, reply in enumerate(row(1, _MOVES))
        },
        width=16,  # so that even with a small c, its tree is slow to reach an ending
    ),
    _PLAYOUTS,
    "Each move wins about half of its games.",
)


class Fit(NamedTuple):
    """The formulas that account for every choice in a search's first `games`."""

    formulas: Sequence[Formula] = ()
    games: int = 0

    @property
    def symptom(self) -> str:
        """What the wrong formulas that fit have wrong. "" if the right one fits too."""
        symptoms = dict.fromkeys(each.symptom for each in self.formulas)
        if GREEDY.symptom in symptoms:
            return GREEDY.symptom
        return "" if RIGHT in self.formulas else ", or as if ".join(symptoms)

    @property
    def is_right(self) -> bool:
        return self.games >= _CONVINCING and RIGHT in self.formulas and not self.symptom

    @property
    def is_wrong(self) -> bool:
        """Whether this is evidence enough to fail a search."""
        return self.games >= _CONVINCING and bool(self.symptom)


Choice = tuple[Counts, list[Counts]]  # the move that was taken, and all of the moves
_IMPOSSIBLE: Choice = Counts(0, 1, 1, 1), [Counts(1, 1, 1, 1)]
Range = tuple[float, float]


def fit(attempt: Attempt) -> Fit:
    """`attempt` is at QUESTION."""
    games = attempt.games[: min(attempt.games_before_the_end, _PLAYOUTS)]
    nodes = [
        [list(_choices(games, line, *reading)) for reading in _READINGS]
        for line in [(), *zip(row(0, _MOVES))]
    ]
    # Each game makes two choices, once every move has been tried. Too few would fit any formula.
    if len(games) < _FEWEST or sum(len(readings[0]) for readings in nodes) < len(games):
        return Fit()
    return Fit([each for each in _FORMULAS if _fits(each, nodes)], len(games))


def _choices(
    games: Sequence[tuple[Line, str]], node: Line, uncounted: int, extra: int
) -> Iterator[Choice]:
    """The choices at `node`, from the time that each of its moves has been tried."""
    ply = len(node)
    wins, visits = (dict.fromkeys(row(ply, _MOVES), 0) for _ in range(2))
    through = [(index, *game) for index, game in enumerate(games) if game[0][:ply] == node]
    for parent, (root, line, result) in enumerate(through[uncounted:]):
        if all(visits.values()):
            above = parent + extra, root + extra
            moves = {move: Counts(wins[move], visits[move], *above) for move in visits}
            yield moves[line[ply]], list(moves.values())
        elif parent > 10 * _MOVES:  # by any of the formulas, it would have tried each move
            yield _IMPOSSIBLE
        visits[line[ply]] += 1
        wins[line[ply]] += result == (LOSS if ply else WIN)


def _fits(formula: Formula, nodes: Sequence[Sequence[Sequence[Choice]]]) -> bool:
    """Whether one c suits each node, in one of the ways to read its games."""
    for pads in product((0, 1), repeat=2):  # many add 1 to a count, to keep clear of 0
        ranges: list[Range] = [(_SMALLEST_CONSTANT, math.inf)]
        for readings in nodes:
            narrowed = (_narrow(each, formula, pads, read) for each in ranges for read in readings)
            ranges = list(set(filter(None, narrowed)))
        if ranges:
            return True
    return False


def _narrow(
    allowed: Range, formula: Formula, pads: tuple[int, ...], choices: Sequence[Choice]
) -> Range | None:
    """The part of `allowed` in which c accounts for `choices`."""

    def term(move: Counts) -> float:
        below = max(formula.below(move) + pads[1], 1)
        return math.sqrt(math.log(formula.above(move) + pads[0]) / below)

    low, high = allowed
    for chosen, moves in choices:
        mean, bonus = formula.mean(chosen), term(chosen)
        for other in moves:
            behind, ahead = formula.mean(other) - mean - _ROUNDING, bonus - term(other)
            if ahead > 0:
                low = max(low, behind / ahead)
            elif ahead < 0:
                high = min(high, behind / ahead)
            elif behind > 0:
                return None
        if low > high:
            return None
    return low, high
