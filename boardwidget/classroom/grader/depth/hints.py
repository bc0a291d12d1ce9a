"""The cause of a fault, named only where the evidence of the whole exam supports it."""

import math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import NamedTuple

from ....search.node import Node
from .attempt import Attempt
from .reference import right_tree
from .tree import WON, Case, ExamNode, Line, Reply

Score = Callable[[Case, ExamNode], float]
SIGNS = "Check the signs and the players."
DRAW = "A draw has state.outcome.winner None, and is worth 0."
_FINISHED = "Look at state.outcome first, at every depth: a win outranks any evaluation."
WINNER = "Score a finished game for the side that won it, which is state.outcome.winner."
_OWN_EVALUATION = (
    "It never called the evaluate that it was given. Does it use one of its own, "
    "or values that it kept from an earlier call?"
)
_TIES = (
    "It takes the later of two moves that seem equal. But a move that was cut short has only a "
    "bound, and may be far worse. At the root, change your choice only for a value that is "
    "strictly better: use > and not >=."
)
_TABLE = (
    "It goes wrong only where two lines reach the same position. If it keeps a table: "
    "a value holds for one depth only."
)
_TOO_EAGER = "Prune only once {}. In negamax, a child's window is (-beta, -alpha)."


def _leaf(case: Case, at: ExamNode) -> float:
    return case.values[at] if at.leaf else case.evaluate(at.state, case.tree.side)


def _ending(case: Case, at: ExamNode) -> float:
    return case.tree.ending(at)


def _mover(case: Case, at: ExamNode) -> float:
    """1 where the root's side is to move, and -1 elsewhere."""
    return 1 if case.tree.maximises(at) else -1


def _first(case: Case, at: ExamNode) -> float:
    return 1 if case.tree.side == case.state.game.sides[0] else -1


def _times(*factors: Score | float) -> Score:
    return lambda case, at: math.prod(
        each(case, at) if callable(each) else each for each in factors
    )


def _draw(*factors: Score | float) -> Score:
    return lambda case, at: _ending(case, at) or _times(*factors)(case, at)


class Mistake(NamedTuple):
    """A right search with one rule changed. One that always chooses as it does has that fault."""

    symptom: str
    cure: str
    leaf: Score = _leaf
    ending: Score = _ending
    turn: Score = _mover  # above 0 where it takes the highest value
    reply: Reply | None = None  # what it does elsewhere, if that is the mistake

    def best(self, case: Case) -> list[str]:
        leaf, ending = partial(self.leaf, case), partial(self.ending, case)
        tree = case.tree.against(self.reply) if self.reply else case.tree
        return tree.choices(leaf, ending, lambda at: self.turn(case, at) > 0)


MISTAKES = [
    Mistake("a draw were a loss", DRAW, ending=_draw(-WON)),
    Mistake("a draw were a win", DRAW, ending=_draw(WON)),
    Mistake("a draw were a loss for the side to move", DRAW, ending=_draw(_mover, -1)),
    Mistake("a draw were a win for the side to move", DRAW, ending=_draw(_mover)),
    Mistake("the side that moved last always won", WINNER, ending=_times(_mover, -1)),
    Mistake(
        "every game that is not drawn were won by the side that moved last",
        WINNER,
        ending=lambda case, at: -abs(_ending(case, at)) * _mover(case, at),
    ),
    Mistake("wins were losses", WINNER, ending=_times(_ending, -1)),
    Mistake("every finished game were a draw", WINNER, ending=lambda *_: 0),
    Mistake("wins were scored for the first side", WINNER, ending=_times(_ending, _first)),
    Mistake("wins were scored for the side to move", WINNER, ending=_times(_ending, _mover)),
    Mistake("it called evaluate on a finished game", _FINISHED, ending=_leaf),
    Mistake(
        "it called evaluate on a finished game at the last ply",
        _FINISHED,
        ending=lambda case, at: (_leaf if at.ply == case.tree.depth else _ending)(case, at),
    ),
    Mistake("evaluate were asked about the wrong side", SIGNS, leaf=_times(_leaf, -1)),
    Mistake("evaluate were always for the side to move", SIGNS, leaf=_times(_leaf, _mover)),
    Mistake(
        "evaluate were always for the side that just moved", SIGNS, leaf=_times(_leaf, _mover, -1)
    ),
    Mistake("evaluate were always for the first side", SIGNS, leaf=_times(_leaf, _first)),
    Mistake(
        "it always played for the first side",
        SIGNS,
        _times(_leaf, _first),
        _times(_ending, _first),
    ),
    Mistake("it wanted to lose", SIGNS, _times(_leaf, -1), _times(_ending, -1)),
    Mistake("both sides took the highest value", SIGNS, turn=lambda *_: 1),
    Mistake(
        "negamax had lost its minus",
        SIGNS,
        _times(_leaf, _mover),
        _times(_ending, _mover),
        _times(1),
    ),
    Mistake(
        "the sides always took turns",
        "A side can move twice running in this game, so look at state.turn.",
        turn=lambda _, at: (-1) ** at.ply,
    ),
]


def _mistake_in(attempts: Sequence[Attempt], among: Sequence[Mistake] = MISTAKES) -> Mistake | None:
    """The mistake that accounts for every move that was chosen, if one does."""
    answered = sorted((each for each in attempts if each.move), key=lambda each: each.right)
    fitting = (m for m in among if all(each.move in m.best(each.case) for each in answered))
    return next(fitting, None)


def why_wrong(
    attempt: Attempt,
    attempts: Sequence[Attempt],
    mistakes: Sequence[Mistake] = MISTAKES,
    stop: str = "",
) -> tuple[str, Line]:
    """Why `attempt` chose a worse move, given all of `attempts`, and the line to show for it.

    `stop` says when to prune, for a search that does.
    """
    prunes = bool(stop)
    chosen, wrong = (attempt.move,), [each for each in attempts if each.wrong]
    if not any(each.evaluations for each in attempts):
        return _OWN_EVALUATION, chosen
    if mistake := _mistake_in(attempts, mistakes):
        return f"In every position it chose as if {mistake.symptom}. {mistake.cure}", chosen
    if prunes and _ties_go_to_the_last(attempts):
        return _TIES, chosen
    plain = sum(not each.tree.transposes for each in attempts)
    if 3 * plain > len(attempts) and len(wrong) > 1 and all(each.tree.transposes for each in wrong):
        bounds = " A value from a search that was cut short is only a bound." if prunes else ""
        return _TABLE + bounds, chosen
    if prunes and pruned_blindly(attempts):
        right = right_tree(attempt, prunes)
        played = {node.state for _, node in attempt.trace.root.walk()}
        for line in ((attempt.move, *right.child(attempt.move).line), right.line):
            end = reduce(lambda at, move: at.children[move], line, attempt.tree.root)
            if end not in attempt.seen and (
                end.leaf or not (attempt.untraced_leaves or end.state in played)
            ):
                skipped = f"It skipped {' '.join(line)}, which the value of {line[0]} rests on."
                return f"{skipped} {_TOO_EAGER.format(stop)}", line
    return "", chosen


def pruned_blindly(attempts: Sequence[Attempt]) -> list[Attempt]:
    """The wrong attempts, if they are wrong for having evaluated too little.

    Trees with a finished game in them cannot show that, since its score may be what is wrong.
    """
    wrong = [each for each in attempts if each.wrong]
    plain = [each for each in wrong if not each.tree.has_endings]
    blind = plain and all(each.rival for each in plain) and not _mistake_in(attempts)
    return wrong if blind and not _ties_go_to_the_last(attempts) else []


def _ties_go_to_the_last(attempts: Sequence[Attempt]) -> bool:
    """Whether it errs as `>=` at the root does: never for a move that it tried before a best one.

    At depth 1 nothing is cut short, so such a search is right there.
    """
    later = 0
    for attempt in attempts:
        if attempt.wrong and attempt.tree.depth == 1:
            return False
        order = {route[0][0]: at for at, route in enumerate(attempt.routes)}
        best = [order[move] for move in attempt.case.best if move in order]
        # A search may tell a near win from a far one, so those are no ties.
        if best and attempt.move in order and abs(attempt.case.values[attempt.tree.root]) < WON:
            if order[attempt.move] < max(best):
                return False
            later += attempt.wrong
    return later > 1


def why_raised(attempts: Sequence[Attempt]) -> str:
    """Why it raised, if it does so only just after it has ended a game."""
    lasts = []
    for each in attempts:
        if each.error:
            last = next((entry for entry in reversed(each.trace.log) if type(entry) is Node), None)
            if each.error.startswith(("NameError", "AttributeError")) or not last:
                return ""
            lasts.append(last.state.outcome)
    if all(outcome and outcome.winner is None for outcome in lasts):
        return f"That happens only at a drawn game. {DRAW}"
    return "That happens only at a finished game, which has no moves." if all(lasts) else ""
