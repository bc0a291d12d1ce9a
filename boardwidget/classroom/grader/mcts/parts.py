"""The parts of MCTS. Each has made-up games that show it, and finds the faults in the attempts.

The margins leave room for any usual constant and scale of results. Only `formulas.py` looks closer.
"""

from collections.abc import Callable, Mapping
from itertools import product
from typing import NamedTuple

from ....draw.text import plural
from ..report import Failure
from . import formulas
from .attempt import Attempt, Question
from .game import DRAW, LONGEST, LOSS, WIN, DealtGame, Line, Script, row

Attempts = Mapping[Question, Attempt]
Faults = list[Failure | None]  # one for each of a part's questions
_FLIPPED = str.maketrans(WIN + LOSS, LOSS + WIN)


def _lines(*widths: int) -> list[Line]:
    return list(product(*(row(ply, width) for ply, width in enumerate(widths))))


def _for_mover(ply: int, cycle: str, start: str = "") -> Script:
    """A script whose results are given for the side that moves at `ply`."""
    script = Script(cycle, start)
    return Script(*(each.translate(_FLIPPED) for each in script)) if ply % 2 else script


# The budget. All games are drawn, so no search has a reason to stop early.

_DRAWN = DealtGame("x", (3,), dict.fromkeys(_lines(3), Script(DRAW)))
BUDGET = [Question(_DRAWN, playouts, "Every game is drawn.") for playouts in (30, 400)]
_ROUNDS = "Do one round for each playout: select, expand, play one game, and back up."


def budget_faults(attempts: Attempts) -> Faults:
    few, many = (attempts[question] for question in BUDGET)
    faults = [_miscounted(few), _miscounted(many)]
    if not any(faults) and many.deal.evaluated and many.deal.played < 3 * few.deal.played:
        problem = (
            f"It played {many.deal.played:,} moves for {many.playouts} playouts, "
            f"and {few.deal.played:,} for {few.playouts}."
        )
        return [many.failure(problem, _ROUNDS)] * 2
    return faults


def _miscounted(attempt: Attempt) -> Failure | None:
    games, asked = len(attempt.games), attempt.playouts
    if attempt.deal.stopped:
        problem = f"It went on past {asked} playouts, and was stopped after {games - 1:,} games."
        return attempt.failure(problem, _ROUNDS)
    if games > 1.25 * asked + 5:
        return attempt.failure(f"It played {games:,} games, and not {asked}.", _ROUNDS)
    # One that does not explore soon reaches an ending, and its rounds then play no move.
    if games < 0.75 * asked - 5 and attempt.all_seen and not attempt.neglected:
        problem = f"It played {plural(games, 'game')} to the end, and not {asked}."
        return attempt.failure(problem, f"{_ROUNDS} No game here is over {LONGEST} plies long.")
    return None


# Whose result is backed up. One move decides the game, at each ply and for each side.


class Decision(NamedTuple):
    first: str
    ply: int
    pause: bool = False  # a forced move follows, so most playouts start on the other side's turn

    @property
    def mover(self) -> str:
        return self.first if self.ply % 2 == 0 else _DRAWN.opponent(self.first)

    @property
    def moves(self) -> Line:
        """The move that wins, and the one that loses."""
        return row(self.ply, 2)[:: -1 if self.first == "x" else 1]

    def question(self) -> Question:
        widths, (wins, loses) = (2,) * (self.ply + 1), self.moves
        scripts = {
            line: _for_mover(self.ply, WIN if line[-1] == wins else LOSS)
            for line in _lines(*widths)
        }
        story = (
            f"{self.mover.title()} wins every game with {wins}, and loses every one with {loses}."
        )
        game = DealtGame(self.first, (*widths, 1) if self.pause else widths, scripts)
        return Question(game, 80 * 2**self.ply, story)


_KINDS = product("xo", [(0, False), (1, False), (2, False), (0, True)])
_DECISIONS = {each: each.question() for each in (Decision(side, *kind) for side, kind in _KINDS)}
SIDES = list(_DECISIONS.values())
_PREFERS = 0.6  # of the effort, where a search with no preference spends half
_BACK_UP = (
    "Add each result to every node on the path, and count it for the side that moved into "
    "that node, since that side is the one to choose it."
)
_WRONG_SIDES: dict[str, Callable[[Decision], bool]] = {
    "each node counted results for the side to move there": lambda _: True,
    "every node counted results for the side to move at the root": lambda it: it.ply == 1,
    "every node counted results for the root's opponent": lambda it: it.ply != 1,
    "every node counted results for X": lambda it: it.mover == "o",
    "every node counted results for O": lambda it: it.mover == "x",
    "results were counted on the assumption that X is to move at the root": (
        lambda it: it.first == "o"
    ),
}


def side_faults(attempts: Attempts) -> Faults:
    shares = {each: _share(attempts[question], each) for each, question in _DECISIONS.items()}
    hint = f"Are its results counted for the right side at every depth, and is c near 1? {_BACK_UP}"
    for symptom, inverts in _WRONG_SIDES.items():
        if all((1 - s if inverts(each) else s) >= _PREFERS for each, s in shares.items()):
            hint = f"In every game it searched as if {symptom}. {_BACK_UP}"
    return [
        _side_fault(attempts[question], each, shares[each], hint)
        for each, question in _DECISIONS.items()
    ]


def _share(attempt: Attempt, decision: Decision) -> float:
    """The share of its effort that went to the winning move."""
    lines = attempt.game.scripts
    won = attempt.plays(line for line in lines if line[-1] == decision.moves[0])
    return won / total if (total := attempt.plays(lines)) else 0.5


def _side_fault(attempt: Attempt, decision: Decision, share: float, hint: str) -> Failure | None:
    (wins, loses), mover = decision.moves, decision.mover.title()
    if share < _PREFERS:
        losing = [line for line in attempt.game.scripts if line[-1] == loses]
        problem = (
            f"Where {mover} chooses between {wins}, which always wins, and {loses}, which always "
            f"loses, it spent {1 - share:.0%} of its effort on {loses}."
        )
        return attempt.failure(problem, hint, max(losing, key=lambda line: attempt.plays([line])))
    if not decision.ply and attempt.move == loses:
        problem = f"It searched {wins} most, which always wins, and yet returned {loses}."
        hint = "Return the root's move with the most visits, or the best mean for the root's side."
        return attempt.failure(problem, hint, (loses,))
    return None


# Exploration. A move that starts badly must be tried again, and so must one that ties.

_BAD_START = 2  # games


def _unlucky(first: str, ply: int) -> Question:
    widths, (poor, good) = (2,) * (ply + 1), row(ply, 2)
    scripts = {
        poor: _for_mover(ply, LOSS * 7 + WIN, start=WIN * _BAD_START),
        good: _for_mover(ply, WIN, start=LOSS * _BAD_START),
    }
    story = (
        f"For {'{second}' if ply else '{first}'}, {good} loses its first two games and wins all "
        f"the rest, while {poor} wins its first two and then one in eight."
    )
    game = DealtGame(first, widths, {line: scripts[line[-1]] for line in _lines(*widths)})
    return Question(game, 200 * (ply + 1), story)


_UNLUCKY = [_unlucky("x", 0), _unlucky("o", 1)]
_TIED = Question(
    DealtGame("o", (3,), dict.fromkeys(_lines(3), Script(WIN))), 90, "{first} wins every game."
)
EXPLORATION = [*_UNLUCKY, _TIED, formulas.QUESTION]


def exploration_faults(attempts: Attempts, fit: formulas.Fit) -> Faults:
    if fit.symptom:
        cause = f"In {fit.games} games it selected exactly as if {fit.symptom}."
    elif fit.is_right:
        cause = "Its formula seems right, so try a c near 1."
    else:
        cause = "It explores too little. Check the counts in its formula, and the sign of the term."
    hint = f"{cause} {formulas.UCT}"
    faults = [*(_gave_up(attempts[each], hint) for each in _UNLUCKY), _stuck(attempts[_TIED], hint)]
    miscounts = attempts[formulas.QUESTION].failure("It does not select by UCT.", hint)
    return [*faults, miscounts if fit.is_wrong else None]


def _gave_up(attempt: Attempt, hint: str) -> Failure | None:
    lines = list(attempt.game.scripts)
    poor, good = max(
        zip(lines[::2], lines[1::2], strict=True), key=lambda pair: attempt.plays(pair)
    )
    given, others = len(attempt.results(good)), len(attempt.results(poor))
    if given > _BAD_START or others < 10 * _BAD_START or attempt.deal.evaluated:
        return None
    problem = (
        f"It gave up on {' '.join(good)} after {plural(given, 'game')}, and played "
        f"{others} through {' '.join(poor)}, which is far worse."
    )
    return attempt.failure(problem, hint, good)


def _stuck(attempt: Attempt, hint: str) -> Failure | None:
    if not attempt.neglected:
        return None
    least, share = attempt.neglected
    problem = f"It spent {share:.0%} of its effort on {least[0]}, which is as good as any move."
    return attempt.failure(problem, hint, least)
