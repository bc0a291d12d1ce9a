"""A whole review as one page, with no script."""

from ...coach.review.reviewer import Reviewer
from ...draw.board import picture
from ...draw.page import PROSE, headed_page
from ...draw.review import GRAPH_HEIGHT, GRAPH_WIDTH
from ...draw.svg import escape, sheet
from ...draw.theme import COLORS, INK, MUTED, PAPER
from ...record.notation import write_moves
from .picture import before, graph_of, title_of
from .view import measure

_STYLE = f"""{PROSE}
body {{ color: {INK}; background: {PAPER} }}
svg {{ max-width: 100%; height: auto }}
figure {{ margin: 0 }} figure svg {{ width: 100% }} figcaption {{ color: {MUTED} }}
section {{ display: flex; flex-wrap: wrap; gap: 0 1.5em; margin: 1em 0; break-inside: avoid }}
section > svg {{ width: 220px }} section > div {{ flex: 1 16em }}
"""


def review_page(reviewer: Reviewer) -> str:
    match, report = reviewer.match, reviewer.report
    parts = [_tag("p", write_moves(match.moves))]
    if match.moves:
        graph = sheet(GRAPH_WIDTH, GRAPH_HEIGHT, measure(reviewer), graph_of(reviewer))
        parts.append(f"<figure>{graph}{_tag('figcaption', measure(reviewer))}</figure>")
    parts.append(_tag("p", report.no_turning_point))
    for side, name in zip(match.game.sides, match.players, strict=True):
        accuracy = report.accuracy[side]
        mark = "" if accuracy is None else f": accuracy {accuracy:.0f}%"
        parts.append(_tag("h2", f"{side.title()}{f' ({name})' if name else ''}{mark}"))
        lessons = (_tag("li", f"{each.title}. {each.text}") for each in report.lessons[side])
        parts.append(f"<ul>{''.join(lessons)}</ul>")
    slips = [index for index, each in enumerate(reviewer.judged) if each.grade != "good"]
    parts.append(_tag("h2", "Slips" if slips else "No slips"))
    parts += [_slip(reviewer, index) for index in slips]
    return headed_page(f"{match.game.title}. {match.status}", "".join(parts), _STYLE)


def _slip(reviewer: Reviewer, index: int) -> str:
    move = reviewer.judged[index]
    heading = f'<h3 style="color:{COLORS[move.grade]}">{escape(title_of(reviewer, index))}</h3>'
    words = [move.why, move.advice, f"Best play: {' '.join(move.line)}"]
    text = "".join(_tag("p", each) for each in words)
    return f"<section>{picture(before(move))}<div>{heading}{text}</div></section>"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>" if text else ""
