"""A review as a still picture: the turning point, beside the graph of the chances."""

import textwrap
from html import escape

from ..rules.picture import INK, PAPER, SIDE_COLORS, board, picture
from ..study.review import Analysis
from .review_view import better_move

_COLORS = {"inaccuracy": "#0e7490", "mistake": "#b45309", "blunder": "#c0262d"}
_WIDTH, _BOARD, _LEFT, _GRAPH, _TALL = 640, 220, 252, 372, 110


def review_picture(analysis: Analysis, complete: bool) -> str:
    match = analysis.match
    if not (complete and match.moves):
        return picture(match.state, match.moves[-1] if match.moves else None, status=match.status)
    judged, turning_point = analysis.judged, analysis.turning_point()
    worst = max(range(len(judged)), key=lambda index: (judged[index].drop, index))
    index = worst if turning_point is None else turning_point
    move = judged[index]
    title = f"{index // 2 + 1}. {move.side.title()} {move.move}: {move.grade}"
    title += ", and the turning point" * (turning_point is not None)
    lines = textwrap.wrap(f"{move.why} {move.advice} {match.status}", 58, max_lines=5)
    words = "".join(
        f'<text x="{_LEFT}" y="{170 + 16 * row}">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )
    position = board(match.states[index + 1], _BOARD, move.move, better_move(move))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="252" role="img" '
        f'viewBox="0 0 {_WIDTH} 252" font-family="sans-serif" font-size="12" fill="{INK}">'
        f'<title>{escape(title)}</title><rect width="{_WIDTH}" height="252" rx="8" fill="{PAPER}"/>'
        f'<g transform="translate(16 16)">{position}</g>'
        f'<g transform="translate({_LEFT} 16)">{_graph(analysis, index + 1)}</g>'
        f'<text x="{_LEFT}" y="150" font-size="13" font-weight="bold">{escape(title)}</text>'
        f"{words}</svg>"
    )


def _graph(analysis: Analysis, shown: int) -> str:
    judged = analysis.judged
    points = [
        (round(_GRAPH * ply / len(judged)), round(_TALL * (1 - (chance or 0))))
        for ply, chance in enumerate(analysis.chances(judged))
    ]
    curve = " ".join(f"{x},{y}" for x, y in points)
    dots = "".join(
        f'<circle cx="{x}" cy="{y}" r="4" fill="{_COLORS[move.grade]}" stroke="#fff"/>'
        for move, (x, y) in zip(judged, points[1:], strict=True)
        if move.grade != "good"
    )
    first, second = (escape(side.title()) for side in analysis.match.game.sides)
    return (
        f'<polygon points="0,{_TALL} {curve} {_GRAPH},{_TALL}" fill="{SIDE_COLORS[0]}55"/>'
        f'<polygon points="0,0 {curve} {_GRAPH},0" fill="{SIDE_COLORS[1]}55"/>'
        f'<polyline points="{curve}" fill="none" stroke="{INK}" stroke-width="1.5"/>'
        f'<path d="M0 {_TALL // 2}H{_GRAPH}M{points[shown][0]} 0V{_TALL}" stroke="{INK}" '
        f'stroke-dasharray="3 3" opacity=".5"/>{dots}'
        f'<text x="5" y="14">{second}</text><text x="5" y="{_TALL - 6}">{first}</text>'
    )
