"""The exam for MCTS: the made-up games of each part, and a few real positions."""

import reprlib
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import chain, islice
from random import Random

from ....games import SMALL_GAME
from ....rules import Game, as_game
from ..assignment import Assignment, Call, Function, Marks, Steps, borrowed, part_mark
from ..depth.cases import late_positions
from ..depth.tree import random_games
from ..report import Failure
from . import formulas, parts
from .attempt import Attempt, Question
from .endings import ENDINGS, FINISHED, OWN_GOAL, USEFUL_DRAW, Ending
from .game import DRAW

_REAL_POSITIONS, _PLAYOUTS_A_MOVE = 3, 3
_DRAWS = "It seems to count a draw as a loss. It would play better with a draw worth half a win."
_EVALUATES = (
    "It calls the game's evaluate, so the grader could not see the result of each playout. "
    "It was judged by its moves, and by where it spent its effort."
)


class MCTSAssignment(Assignment):
    arguments = "state", "playouts"
    weights = {"legal moves": 10, "budget": 15, "sides": 25, "exploration": 30, "endings": 20}  # noqa: RUF012
    why_hung = (
        "Look for a loop that never ends. Stop after playouts rounds, and count a round that "
        "reaches a finished game too."
    )

    @property
    def title(self) -> str:
        return "MCTS"

    def first(self) -> Failure:
        return _real_positions(self.game)[0]

    def steps(self, function: Function) -> Steps:
        endings = [each for each in ENDINGS if each is not OWN_GOAL or _has_own_goals(self.game)]
        attempts: dict[Question, Attempt] = {}
        for question in [*parts.BUDGET, *parts.SIDES, *parts.EXPLORATION, *endings, USEFUL_DRAW]:
            yield question.asked
            attempts[question] = attempt = Attempt(function, question, watch=not attempts)
            if attempt.call.built_in:
                yield borrowed(question.asked, attempt.call.built_in)
                return
        answers = [_no_answer(each, attempts) for each in attempts.values()]
        # Only the made-up games can stop a search that runs on.
        runs_on = any(each.deal.stopped for each in attempts.values())
        for asked in () if runs_on else _real_positions(self.game):
            yield asked
            call = Call(partial(function, asked.state, asked.playouts))
            answers.append(None if call.move(asked.state) else asked.saying(_problem(call)))
        yield _marks(attempts, answers, endings)


def _marks(attempts: parts.Attempts, answers: parts.Faults, endings: list[Ending]) -> Marks:
    fit = formulas.fit(attempts[formulas.QUESTION])
    budget, sides = parts.budget_faults(attempts), parts.side_faults(attempts)
    exploration = parts.exploration_faults(attempts, fit)
    ends = [each.fault(attempts[each]) for each in endings]
    # A fault in one part can show in those after it. A formula that fits exactly is the cause.
    choices = [*exploration, *sides] if fit.is_wrong else [*sides, *exploration]
    failure = next(filter(None, chain(answers, budget, choices, ends)), None)

    def mark(questions: list[Question] | list[Ending], faults: parts.Faults) -> float:
        """Only a search that ran, and did some work, shows anything but a legal move."""
        ran = (attempts[each] for each in questions)
        shown = (each.deal.played and not each.call.error for each in ran)
        right = sum(bool(ok) and not fault for ok, fault in zip(shown, faults, strict=True))
        return part_mark(right, len(faults), faulty=right < len(faults)) if searches else 0

    searches = all(attempts[each].deal.played >= parts.BUDGET[0].playouts for each in parts.SIDES)
    marks = [
        part_mark(answers.count(None), len(answers), faulty=any(answers)),
        mark(parts.BUDGET, budget),
        mark(parts.SIDES, sides),
        mark(parts.EXPLORATION, exploration),
        mark(endings, ends),
    ]
    advice = [_EVALUATES] if any(each.deal.evaluated for each in attempts.values()) else []
    if not (failure or advice) and USEFUL_DRAW.fault(attempts[USEFUL_DRAW]):
        advice.append(_DRAWS)
    faults = sum(map(bool, chain(answers, budget, choices, ends)))
    return Marks(max(len(answers) - faults, 0), failure, marks, " ".join(advice))


def _problem(call: Call) -> str:
    if call.error:
        return f"It raised {call.error}."
    return f"It returned {reprlib.repr(call.result)}, which is not a legal move."


def _no_answer(attempt: Attempt, attempts: Mapping[Question, Attempt]) -> Failure | None:
    if attempt.move or attempt.deal.stopped:
        return None
    raised = [each for each in attempts.values() if each.call.error]
    hint = ""
    if raised and all(_has_draws(each) for each in raised):
        hint = "That happens only at a drawn game, where state.outcome.winner is None."
    elif raised and all(each.game.endings or each.reached_the_end for each in raised):
        hint = f"That happens only where its tree reaches a finished game. {FINISHED}"
    elif raised and all(len(each.games) <= 1 and "empty" in each.call.error for each in raised):
        hint = "A state whose game is over has no legal moves. Look at state.outcome first."
    return attempt.failure(_problem(attempt.call), hint)


def _has_draws(attempt: Attempt) -> bool:
    return DRAW in (*attempt.game.endings.values(), *attempt.results(()))


@lru_cache(maxsize=1)
def _real_positions(game: Game | None) -> list[Failure]:
    """Positions near the end of the game, in which it must only return a legal move."""
    late = islice(late_positions(game or as_game(SMALL_GAME), seed=0), _REAL_POSITIONS)
    return [
        Failure(state, moves=moves, playouts=_PLAYOUTS_A_MOVE * len(state.legal_moves()) + 10)
        for moves, state in late
    ]


@lru_cache(maxsize=1)
def _has_own_goals(game: Game | None) -> bool:
    """Whether a move can lose at once. A search for any game must allow for it."""
    return game is None or any(
        (outcome := states[-1].outcome) and outcome.winner not in (None, states[-2].turn)
        for _, states in random_games(game, 100, Random(0))
    )
