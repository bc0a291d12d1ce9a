"""A review as its renderer wants it. See js/review/view.ts."""

from collections.abc import Sequence

from ...draw.position import Drawing
from ...study.review.reviewer import Analysis, ReviewedMove
from ..base import Json
from ..scene import Scene, scene


def review_view(analysis: Analysis, ply: int) -> Json:
    match, judged = analysis.match, analysis.judged  # read once: a thread is adding to it
    game, waiting = match.game, len(match.moves) - len(judged)
    current = judged[ply - 1 - waiting] if ply > waiting else None
    before, move = (match.states[ply - 1], match.moves[ply - 1]) if ply else (None, None)
    turning_point = None if waiting else analysis.turning_point()
    return {
        "scene": scene(match.states[ply], before, move, drawings=better_move(current)),
        "ply": ply,
        "plies": len(match.moves),
        "moves": list(match.moves),
        "movers": [game.sides.index(state.turn) for state in match.states[:-1]],
        "grades": [*[None] * waiting, *(each.grade for each in judged)],
        "chances": [each and round(each, 3) for each in analysis.chances(judged)],
        "names": list(match.players),
        "result": match.status,
        "exact": analysis.exact,
        "turningPly": None if turning_point is None else turning_point + 1,
        "comment": current and _comment(current),
    }


def better_move(move: ReviewedMove | None) -> list[Drawing]:
    return [Drawing(move.best)] if move and move.grade != "good" else []


def variation(analysis: Analysis, ply: int, better: bool) -> list[Scene]:
    """The scenes of the best line in place of the move at `ply`, or of its refutation."""
    judged = analysis.judged
    waiting = len(analysis.match.moves) - len(judged)
    if not waiting < ply <= waiting + len(judged):
        raise ValueError("That move has not been graded yet.")
    move = judged[ply - 1 - waiting]
    line: Sequence[str] = move.line if better else (move.move, *move.refutation)
    state = move.state
    scenes = [scene(state)]
    for each in line:
        before, state = state, state.play(each)
        scenes.append(scene(state, before, each))
    return scenes


def _comment(move: ReviewedMove) -> Json:
    return {
        "best": move.best,
        "why": move.why,
        "advice": move.advice,
        "before": move.before,
        "after": move.after,
        "refuted": bool(move.refutation),
    }
