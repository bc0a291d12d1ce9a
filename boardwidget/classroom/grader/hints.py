"""The cause of a fault, named only where the evidence of the whole exam supports it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...search.node import Node
from .attempt import Attempt
from .cases import Case
from .tree import WON, Position

Score = Callable[[Case, Position], float]
_SIGNS = "Check the signs and the players."
_DRAW = "A draw has state.outcome.winner None, and is worth 0."
_FINISHED = "Look at state.outcome first, at every depth: a win outranks any evaluation."
_WINNER = "Score a finished game for the side that won it, which is state.outcome.winner."


def _leaf(case: Case, position: Position) -> float:
    return case.evaluate(position.state, case.tree.side)


def _ending(case: Case, position: Position) -> float:
    return case.tree.ending(position)


def _on_turn(case: Case, position: Position) -> float:
    """1 where the root's side is to move, and -1 elsewhere."""
    return 1 if case.tree.maximises(position) else -1


def _first(case: Case, position: Position) -> float:
    return 1 if case.tree.side == case.state.game.sides[0] else -1


def _times(score: Score, factor: Score | float) -> Score:
    if callable(factor):
        return lambda case, at: score(case, at) * factor(case, at)
    return lambda case, at: score(case, at) * factor


def _draw_worth(score: Score) -> Score:
    return lambda case, at: _ending(case, at) or score(case, at)


class Mistake(NamedTuple):
    """Minimax with one rule bent. A search that always chooses as it does has that fault."""

    symptom: str
    cure: str
    leaf: Score = _leaf
    ending: Score = _ending
    turn: Score = _on_turn  # above 0 where it takes the highest value

    def best(self, case: Case) -> list[str]:
        values = case.tree.values(
            lambda at: self.leaf(case, at),
            lambda at: self.ending(case, at),
            lambda at: self.turn(case, at) > 0,
        )
        return case.tree.best_moves(values)


MISTAKES = [
    Mistake("a draw were a loss", _DRAW, ending=_draw_worth(lambda *_: -WON)),
    Mistake("a draw were a win", _DRAW, ending=_draw_worth(lambda *_: WON)),
    Mistake(
        "a draw were a loss for the side to move", _DRAW, ending=_draw_worth(_times(_on_turn, -1))
    ),
    Mistake("a draw were a win for the side to move", _DRAW, ending=_draw_worth(_on_turn)),
    Mistake("the side that moved last always won", _WINNER, ending=_times(_on_turn, -1)),
    Mistake(
        "every game that is not drawn were won by the side that moved last",
        _WINNER,
        ending=lambda case, at: -abs(_ending(case, at)) * _on_turn(case, at),
    ),
    Mistake("wins were losses", _WINNER, ending=_times(_ending, -1)),
    Mistake("every finished game were a draw", _WINNER, ending=lambda *_: 0),
    Mistake("wins were scored for the first side", _WINNER, ending=_times(_ending, _first)),
    Mistake("wins were scored for the side to move", _WINNER, ending=_times(_ending, _on_turn)),
    Mistake("it called evaluate on a finished game", _FINISHED, ending=_leaf),
    Mistake(
        "it called evaluate on a finished game at the last ply",
        _FINISHED,
        ending=lambda case, at: (_leaf if at.ply == case.tree.depth else _ending)(case, at),
    ),
    Mistake("evaluate were asked about the wrong side", _SIGNS, leaf=_times(_leaf, -1)),
    Mistake("evaluate were always for the side to move", _SIGNS, leaf=_times(_leaf, _on_turn)),
    Mistake(
        "evaluate were always for the side that just moved",
        _SIGNS,
        leaf=_times(_times(_leaf, _on_turn), -1),
    ),
    Mistake("evaluate were always for the first side", _SIGNS, leaf=_times(_leaf, _first)),
    Mistake(
        "it always played for the first side",
        _SIGNS,
        _times(_leaf, _first),
        _times(_ending, _first),
    ),
    Mistake("it wanted to lose", _SIGNS, _times(_leaf, -1), _times(_ending, -1)),
    Mistake("both sides took the highest value", _SIGNS, turn=lambda *_: 1),
    Mistake(
        "negamax had lost its minus",
        _SIGNS,
        _times(_leaf, _on_turn),
        _times(_ending, _on_turn),
        lambda *_: 1,
    ),
    Mistake(
        "the sides always took turns",
        "A side can move twice running in this game, so look at state.turn.",
        turn=lambda _, at: (-1) ** at.ply,
    ),
]


def why_wrong(attempt: Attempt, attempts: Sequence[Attempt], prunes: bool) -> str:
    """Why `attempt` chose a worse move, given all of `attempts`."""
    if not any(each.evaluations for each in attempts):
        return (
            "It never called the evaluate that it was given. Does it use one of its own, "
            "or values that it kept from an earlier call?"
        )
    wrong = [each for each in attempts if each.wrong]
    answered = wrong + [each for each in attempts if each.right]
    for mistake in MISTAKES:
        if all(each.move in mistake.best(each.case) for each in answered):
            return f"In every position it chose as if {mistake.symptom}. {mistake.cure}"
    plain = sum(not each.tree.transposes for each in attempts)
    if 3 * plain > len(attempts) and len(wrong) > 1 and all(each.tree.transposes for each in wrong):
        bounds = ", and a value from a search that was cut short is only a bound" * prunes
        return (
            "It goes wrong only where two lines reach the same position. If it keeps a table: "
            f"a value holds for one depth only{bounds}."
        )
    if prunes and all(each.rival for each in wrong):
        for move in (attempt.move, attempt.case.best[0]):
            line, end = attempt.tree.best_play(move, attempt.case.values)
            if end.leaf and end not in attempt.seen:
                return (
                    f"It never evaluated {' '.join(line)}, where the best play after {move} leads. "
                    "Prune only once α ≥ β. A move that was cut short has only a bound, "
                    "so it must not win a tie."
                )
    return ""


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
        return f"That happens only at a drawn game. {_DRAW}"
    return "That happens only at a finished game, which has no moves." if all(lasts) else ""
