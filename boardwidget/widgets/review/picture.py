"""What a review's still picture shows: the turning point, or else the worst move."""

from ...draw.board import picture
from ...draw.review import graph, review
from ...rules import drawable
from ...study.review.reviewer import Analysis
from .view import better_move


def review_picture(analysis: Analysis, complete: bool) -> str:
    match = analysis.match
    if not (complete and match.moves):
        return picture(
            drawable(match.state, match.moves[-1] if match.moves else None, status=match.status)
        )
    judged, turning_point = analysis.judged, analysis.turning_point()
    worst = max(range(len(judged)), key=lambda index: (judged[index].drop, index))
    index = worst if turning_point is None else turning_point
    move = judged[index]
    title = f"{index // 2 + 1}. {move.side.title()} {move.move}: {move.grade}"
    title += ", and the turning point" * (turning_point is not None)
    position = drawable(match.states[index + 1], move.move, better_move(move))
    grades = [each.grade for each in judged]
    curve = graph(match.game.sides, analysis.chances(judged), grades, index + 1)
    return review(position, title, f"{move.why} {move.advice} {match.status}", curve)
