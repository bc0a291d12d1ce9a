"""Expectimax: minimax's exam, against an opponent that moves at random.

An average depends on what a win counts for, and that is the student's choice. So a move is wrong
only if another is better for every such choice, as `Tree.choices` has it.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from statistics import fmean

from ....rules import Game
from ....search.node import Node
from ....search.score import number
from ....search.textbook.expectimax import Expectimax
from .attempt import Attempt
from .cases import smallest_first
from .endings import FAVOURED, favouring
from .hints import MISTAKES, Mistake, why_wrong
from .minimax import MinimaxAssignment
from .tree import WON, Case, Line
from .verdict import MinimaxVerdict

_AVERAGE = "Take the highest value on your own turn, and the mean of all moves on the opponent's."
_CLOSE_CALLS = 4  # at each depth, for each way round
_MISTAKES = [
    Mistake("the opponent chose its best reply, as in minimax", _AVERAGE, reply=min),
    Mistake("the replies were added up, and never divided", _AVERAGE, reply=sum),
    Mistake("only the first reply counted", _AVERAGE, reply=lambda values: values[0]),
    Mistake("only the last reply counted", _AVERAGE, reply=lambda values: values[-1]),
    Mistake("its own later moves were random too", _AVERAGE, turn=lambda _, at: not at.ply),
    Mistake(
        "its own later moves were random, and the opponent's were chosen to help it",
        _AVERAGE,
        turn=lambda case, at: not (at.ply and case.tree.maximises(at)),
    ),
    *MISTAKES,
]


class ExpectimaxAssignment(MinimaxAssignment):
    @property
    def title(self) -> str:
        return "expectimax"

    def cases(self) -> list[Case]:
        return _cases(self.game)

    def verdict(self, attempts: Sequence[Attempt], remembers: bool) -> MinimaxVerdict:
        return ExpectimaxVerdict(attempts, remembers)


class ExpectimaxVerdict(MinimaxVerdict):
    why_skipping_is_wrong = "Expectimax searches every move: any reply can change an average."

    def _comparison(self, attempt: Attempt) -> str:
        tree, values = attempt.tree, attempt.case.values
        worth = {move: values[child] for move, child in tree.root.children.items()}
        best = max(worth, key=worth.__getitem__)
        chosen, better = (f"{move} ({worth[move]:+.4g})" for move in (attempt.move, best))
        ends = any(at.state.outcome and at.state.outcome.winner for at in tree.positions)
        scale = f" A win counts as {number(WON)} here, and more changes nothing." if ends else ""
        return f"It chose {chosen}, but {better} is better.{scale}".replace("(-", "(−")

    def _why_wrong(self, attempt: Attempt) -> tuple[str, Line]:
        return why_wrong(attempt, self._attempts, _MISTAKES)

    def _right_tree(self, attempt: Attempt) -> Node:
        search = Expectimax(attempt.tree.depth, attempt.case.evaluate, win=WON)
        return search.search(attempt.case.state).root


@lru_cache(maxsize=1)
def _cases(game: Game | None) -> list[Case]:
    cases = [
        Case.of(case.moves, case.tree.against(fmean), case.evaluate)
        for case in MinimaxAssignment(game).cases()
    ]
    for depth in (2, 3, 4):
        quiet = [each for each in cases if each.tree.depth == depth and not each.tree.has_endings]
        cases += islice(_close_calls(quiet), 2 * _CLOSE_CALLS)
    return smallest_first(cases)


def _close_calls(cases: Sequence[Case]) -> Iterator[Case]:
    """Cases that only a true mean gets right: the best move leads by a hair, and has more or fewer
    replies than another. Elsewhere a sum, or a mean over the wrong count, chooses as it does.
    """
    for case in cases:
        replies = {move: len(child.children) for move, child in case.tree.root.children.items()}
        if len(set(replies.values())) > 1:
            for pick in (min, max):
                move = pick(replies, key=replies.__getitem__)
                yield Case.of(case.moves, case.tree, favouring(case.tree, move, FAVOURED - 0.001))
