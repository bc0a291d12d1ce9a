"""What the page is told about a review."""

from typing import Literal, TypedDict

from ...coach.review import summary
from ...coach.review.move import Grade, Label, Result, ReviewedMove, Tag
from ...coach.review.reviewer import Reviewer
from ...draw.position import Drawing
from ...record import Match
from ...record.notation import move_name
from ...solver.knowledge import knowledge_of
from ..scene import SIDES, Scene, Side, scene

Activity = Literal["retry", "analyse", "puzzles"]


class MoveComment(TypedDict):
    best: str
    why: str
    advice: str
    tags: list[Tag]
    before: float  # the mover's chances
    after: float
    refuted: bool


class TakeawayView(TypedDict):
    title: str
    text: str
    ply: int


class SideReport(TypedDict):
    accuracy: float | None
    lessons: list[TakeawayView]


class ReviewView(TypedDict):
    scene: Scene
    ply: int
    plies: int
    moves: list[str]
    movers: list[Side]
    grades: list[Grade | None]  # None until that move is graded
    labels: list[Label | None]
    chances: list[float | None]  # the first side's, in each position
    proved: list[Result | None]  # likewise
    measure: str  # what a chance is
    names: list[str | None]
    result: str
    exact: bool  # a chance is a win, a draw or a loss
    turningPly: int | None
    noTurningPoint: str
    coaching: list[SideReport]  # for each side, once every move is graded
    comment: MoveComment | None  # on the move that led to the position shown
    retry: str  # what Try again would do
    puzzles: bool  # whether there are any to practise
    waiting: bool
    error: str


def review_view(
    reviewer: Reviewer, ply: int, retry: int | None, working: bool, error: str
) -> ReviewView:
    match, judged = reviewer.match, reviewer.judged  # read once: a thread is adding to it
    game, left = match.game, len(match.moves) - len(judged)
    before, move = (match.states[ply - 1], match.moves[ply - 1]) if ply else (None, None)
    report = None if left else reviewer.report
    turning_point = report.turning_point if report else None
    again = ""
    if retry is not None:
        side = match.states[retry].turn.title()
        again = f"Try {move_name(retry, match.moves[retry])} again as {side}"
    return {
        "scene": scene(match.states[ply], before, move),
        "ply": ply,
        "plies": len(match.moves),
        "moves": list(match.moves),
        "movers": [SIDES[game.sides.index(state.turn)] for state in match.states[:-1]],
        "grades": [*[None] * left, *(each.grade for each in judged)],
        "labels": [*[None] * left, *(each.label for each in judged)],
        "chances": [each and round(each, 3) for each in summary.chances(match, judged)],
        "proved": summary.results(match, judged),
        "measure": measure(reviewer),
        "names": list(match.players),
        "result": match.status,
        "exact": reviewer.solved and reviewer.by_theory,
        "turningPly": None if turning_point is None else turning_point + 1,
        "noTurningPoint": report.no_turning_point if report else "",
        "coaching": [_coaching(report, side) for side in game.sides] if report else [],
        "comment": _comment(judged[ply - 1 - left]) if ply > left else None,
        "retry": again,
        "puzzles": any(each.has_puzzle and learner(match) in (None, each.side) for each in judged),
        "waiting": working,
        "error": error,
    }


def measure(reviewer: Reviewer) -> str:
    if reviewer.by_theory:
        return "Chances with best play"
    if levels := knowledge_of(reviewer.match.game).coaching.fitted_levels:
        return f"Chances in games between levels {levels[0]} and {levels[1]}"
    return "Chances, roughly estimated"


def learner(match: Match) -> str | None:
    """The side of the only person who played, if there was just one."""
    return match.people[0] if len(match.people) == 1 else None


def choices(move: ReviewedMove) -> list[Drawing]:
    """For the position before a move: what was played, and for a slip, what was better."""
    if move.grade == "good":
        return [Drawing(move.move)]
    return [Drawing(move.move, color="red", label="?"), Drawing(move.best)]


def variation(reviewer: Reviewer, ply: int, better: bool) -> list[Scene]:
    """The scenes of the best line in place of the move at `ply`, or of its refutation."""
    judged = reviewer.judged
    left = len(reviewer.match.moves) - len(judged)
    if not left < ply <= left + len(judged):
        raise ValueError("That move has not been graded yet.")
    move = judged[ply - 1 - left]
    state = move.state
    scenes = [scene(state, drawings=choices(move))]
    for each in move.line if better else (move.move, *move.refutation):
        before, state = state, state.play(each)
        scenes.append(scene(state, before, each))
    return scenes


def _coaching(report: summary.Summary, side: str) -> SideReport:
    lessons = [
        TakeawayView(title=each.title, text=each.text, ply=each.indexes[0] + 1)
        for each in report.lessons[side]
    ]
    return SideReport(accuracy=report.accuracy[side], lessons=lessons)


def _comment(move: ReviewedMove) -> MoveComment:
    return {
        "best": move.best,
        "why": move.why,
        "advice": move.advice,
        "tags": list(move.tags),
        "before": move.before,
        "after": move.after,
        "refuted": bool(move.refutation),
    }
