"""A move's grade and tags, from what a person could have seen.

The grade is read off the chances that are shown, and those are first made to agree with what is
proved. So a good move never costs much, and a slip always costs something.
"""

from ...solver.retrograde import preference
from .lookahead import IN_SIGHT, SHORT_LOSS, SLOW_WIN, Lookahead, Tactics
from .move import GRADES, Grade, Tag
from .theory import Comparison

Drops = dict[Grade, float]  # the least points of chance lost, for each grade from the worst

COACH: Drops = {"blunder": 30, "mistake": 20, "inaccuracy": 10}
THEORY: Drops = {"blunder": 15, "mistake": 10, "inaccuracy": 5}
NOISE = 4  # the points by which estimates may differ where no better move is known


def by_drop(drop: float, drops: Drops) -> Grade:
    return next((grade for grade, least in drops.items() if drop >= least), "good")


def mildest_grade(tactics: Tactics) -> Grade:
    """A proved fault is a slip, however little was left to lose."""
    if tactics.missed_short_win or tactics.allowed_short_loss:
        return "mistake"
    return "inaccuracy" if tactics.gave_up_win or tactics.walked_into_loss else "good"


def grade_of(tactics: Tactics, drop: float, drops: Drops) -> Grade:
    return max(by_drop(drop, drops), mildest_grade(tactics) if drop else "good", key=GRADES.index)


def agreed_chance(
    look: Lookahead, tactics: Tactics, theory: Comparison, before: float, after: float
) -> float:
    """The chance `before` a move, corrected by what the deeper searches know of that move.

    If no move was better, the position was worth little more than it is `after` this one.
    """
    if mildest_grade(tactics) != "good":
        return max(before, min(after + 0.01, 0.99))
    if tactics.has_fault:
        return before
    most: float = NOISE
    if theory.drop >= THEORY["inaccuracy"] and not 0 < abs(tactics.played.plies) <= SLOW_WIN:
        too_harsh: Grade = "blunder" if look.knowledge.coaching.trusts_evaluation else "mistake"
        most = min(theory.drop, COACH[too_harsh] - 1)
    return min(before, after + most / 100)


def tags_of(look: Lookahead, tactics: Tactics, theory: Comparison, grade: Grade) -> tuple[Tag, ...]:
    best, played, sight = tactics.best, tactics.played, tactics.sight
    lost = best.loses_within(sight) or played.loses_within(sight)
    lost = grade == "good" and (lost or (sight > IN_SIGHT and theory.best.chance == 0))
    tactical = lost or tactics.has_fault or played.wins_within(SLOW_WIN)
    doubted = theory.drop >= THEORY["inaccuracy"] and not tactical
    tags: dict[Tag, bool] = {
        "missed-win": tactics.missed_short_win,
        "allowed-loss": tactics.allowed_short_loss,
        "only-move": grade == "good" and not lost and _is_only_move(look, tactics),
        "found-win": 1 < played.plies == best.plies <= IN_SIGHT,
        "theory": doubted and not look.knowledge.coaching.trusts_evaluation,
        "lost": lost,
        "too-late": lost and best.loses_within(SHORT_LOSS),
    }
    return tuple(tag for tag, holds in tags.items() if holds)


def best_line(look: Lookahead, tactics: Tactics, theory: Comparison) -> tuple[str, ...]:
    """The best play: the solver's where it has a proof, and theory's unless that is refuted."""
    state, best, played = tactics.state, tactics.best, tactics.played
    if best.plies:
        return played.line if played.plies == best.plies else best.line
    line = theory.best.trusted(state) or theory.best.line[:1]
    if not (tactics.hastened_loss and look.after(state, line[0], best.depth).plies < 0):
        return line
    return max(look.options(state, best.depth).values(), key=lambda it: preference(it.plies)).line


def _is_only_move(look: Lookahead, tactics: Tactics) -> bool:
    """It holds, and every other move loses soon; or in a solved game, worsens the result."""
    state, played = tactics.state, tactics.played
    others = [move for move in state.legal_moves() if move != tactics.move]
    if not others or played.plies == 1:
        return False
    if look.knowledge.is_solved and played.plies >= 0:
        return all(look.after(state, move).plies < min(played.plies, 1) for move in others)
    return all(look.after(state, move, SHORT_LOSS).loses_within(SHORT_LOSS) for move in others)
