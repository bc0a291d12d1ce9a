"""What a review's still picture shows: the turning point, or else the worst move."""

from ...coach.review import summary
from ...coach.review.move import ReviewedMove
from ...coach.review.reviewer import Reviewer
from ...draw.board import picture
from ...draw.position import Position
from ...draw.review import graph, review
from ...record.notation import move_name
from ...rules import drawable
from .view import choices


def review_picture(reviewer: Reviewer, complete: bool) -> str:
    match = reviewer.match
    if not (complete and match.moves):
        last = match.moves[-1] if match.moves else None
        return picture(drawable(match.state, last, status=match.status))
    move = reviewer.judged[index := key_move(reviewer)]
    text = f"{move.why} {move.advice} {match.status}"
    return review(before(move), title_of(reviewer, index), text, graph_of(reviewer))


def key_move(reviewer: Reviewer) -> int:
    judged, turning_point = reviewer.judged, reviewer.report.turning_point
    worst = max(range(len(judged)), key=lambda index: (judged[index].drop, index))
    return worst if turning_point is None else turning_point


def before(move: ReviewedMove) -> Position:
    return drawable(move.state, None, choices(move))


def title_of(reviewer: Reviewer, index: int) -> str:
    move = reviewer.judged[index]
    turning = " and the turning point" if index == reviewer.report.turning_point else ""
    return f"{move_name(index, move.move)} by {move.side.title()}: {move.label}{turning}"


def graph_of(reviewer: Reviewer) -> str:
    chances = summary.chances(reviewer.match, reviewer.judged)
    grades = [each.grade for each in reviewer.judged]
    return graph(drawable(reviewer.match.state), chances, grades, key_move(reviewer) + 1)
