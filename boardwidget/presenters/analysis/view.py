"""The analysis board as the page gets it."""

from typing import Literal, TypedDict

from ...coach.analysis import Evaluation, Line
from ...coach.analysis.live import LiveState
from ...coach.analysis.text import labelled
from ...coach.analysis.tree import Variation
from ...record import Match
from ...record.notation import move_name
from ...rules import State, has_evaluation
from ..scene import SIDES, Scene, Side

LINES, LINE_PLIES = 3, 12
CLOSE = 0.05  # a move whose chance is this near the best is a good one
PAGE = 100  # the list holds the cursor's page of moves, and one on either side

Tone = Literal["win", "loss", "draw", "good", "poor"]  # the first three are proved


class ListedMove(TypedDict):
    id: int
    label: str
    side: Side
    level: int
    opens: bool
    comment: str


class Value(TypedDict):
    text: str
    words: str
    tone: Tone
    best: bool


class BestLine(TypedDict):
    moves: list[str]
    labels: list[str]


class Values(TypedDict):
    moves: dict[str, Value]  # from the best to the worst
    lines: list[BestLine]
    proved: bool
    verdict: str
    effort: str
    more: bool  # a longer search could say more


class Cursor(TypedDict):
    """Where the cursor is, and what can be done there."""

    id: int
    name: str
    comment: str
    back: bool
    forward: bool
    level: int
    undelete: bool
    start: int
    start_comment: str
    listed: list[ListedMove]
    earlier: int | None  # the nearest moves that are left out of the list
    later: int | None


class AnalysisView(TypedDict):
    status: str
    scene: Scene
    cursor: Cursor
    values: Values | None
    chance: float | None
    live: bool
    waiting: bool
    error: str
    moved_on: str  # what has happened on the board that this was opened from
    off: str  # why nothing is shown


class KeptAnalysis(TypedDict):
    name: str
    changed: float
    summary: str


def moved_on(seen: Match, now: Match) -> str:
    if (seen.states[0], seen.moves) == (now.states[0], now.moves):
        return ""
    if now.states[: len(seen.states)] != seen.states:
        return "The game on the board has changed."
    return f"The game has moved on, to {move_name(len(now.moves) - 1, now.moves[-1])}."


def listing(root: Variation) -> list[ListedMove]:
    sides = root.state.game.sides
    return [
        ListedMove(
            id=node.id,
            label=label,
            side=SIDES[sides.index((node.parent or node).state.turn)],
            level=level,
            opens=opens,
            comment=node.comment,
        )
        for (node, level, opens), label in labelled(root)
    ]


def cursor(root: Variation, node: Variation, listed: list[ListedMove], undelete: bool) -> Cursor:
    at = next((at for at, each in enumerate(listed) if each["id"] == node.id), 0)
    first, end = max(at // PAGE - 1, 0) * PAGE, (at // PAGE + 2) * PAGE
    return Cursor(
        id=node.id,
        name=move_name(node.ply - 1, node.move) if node.parent else "the start",
        comment=node.comment,
        back=bool(node.parent),
        forward=bool(node.children),
        level=listed[at]["level"] if node.parent else 0,
        undelete=undelete,
        start=root.id,
        start_comment=root.comment,
        listed=listed[first:end],
        earlier=listed[first - 1]["id"] if first else None,
        later=listed[end]["id"] if end < len(listed) else None,
    )


def values(node: Variation, progress: LiveState) -> Values | None:
    if not (evaluation := progress.evaluation):
        return None
    state, best, search = node.state, evaluation.best, evaluation.search
    blind = not any(line.score for line in evaluation.lines if not line.proved)
    blind = blind and not has_evaluation(state.game)
    proved = best.proved and (best.score > 0 or evaluation.settled)
    outlook = "No win in sight" if blind else _lead(state, best)
    effort = "Solved" if evaluation.settled else f"Depth {search.depth}"
    return Values(
        moves={line.move: _value(state, line, evaluation) for line in evaluation.lines},
        lines=[_line(node.ply, line) for line in evaluation.lines[:LINES]],
        proved=proved,
        verdict=_verdict(state, best) if proved else outlook,
        effort=f"{effort} · values for {state.turn.title()}",
        more=not (evaluation.settled or progress.running),
    )


def _line(ply: int, line: Line) -> BestLine:
    moves = list(line.moves[:LINE_PLIES])
    labels = [
        move if at > ply and at % 2 else move_name(at, move) for at, move in enumerate(moves, ply)
    ]
    return BestLine(moves=moves, labels=labels)


def chance(state: State, evaluation: Evaluation | None) -> float | None:
    """The first side's, for the gauge."""
    first = state.game.sides[0]
    if state.outcome:
        return 0.5 if state.outcome.winner is None else float(state.outcome.winner == first)
    if not evaluation:
        return None
    return evaluation.best.chance if state.turn == first else 1 - evaluation.best.chance


def _value(state: State, line: Line, evaluation: Evaluation) -> Value:
    best, worst = evaluation.best, evaluation.lines[-1]
    tone: Tone
    if line.proved:
        tone = "win" if line.score > 0 else "loss" if line.score < 0 else "draw"
        words = f"{_verdict(state, line)}. Proved."
    else:
        tone = "good" if best.chance - line.chance < CLOSE else "poor"
        words = f"{line.value} for {state.turn.title()}. An estimate."
    stands_out = line.score == best.score != worst.score
    return Value(text=line.value, words=f"{line.move}: {words}", tone=tone, best=stands_out)


def _verdict(state: State, line: Line) -> str:
    if plies := abs(line.win_in or 0):
        return f"{_leader(state, line)} wins {'at once' if plies == 1 else f'within {plies} plies'}"
    return "A draw with best play"


def _lead(state: State, line: Line) -> str:
    if (lead := abs(line.chance - 0.5)) < CLOSE:
        return "About even"
    return f"{_leader(state, line)} looks {'better' if lead < 0.3 else 'far better'}"


def _leader(state: State, line: Line) -> str:
    return (state.turn if line.score > 0 else state.game.opponent(state.turn)).title()
