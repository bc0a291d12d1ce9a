"""A tutor's state as the page wants it. See js/lesson/view.ts."""

from itertools import groupby

from ...record import Match
from ...rules import State, TicTacToe
from ...study.lessons.tasks import Find, Predict
from ...study.lessons.tutor import Tutor
from ..base import Json
from ..scene import scene


def lesson_view(tutor: Tutor) -> Json:
    task, feedback, shown = tutor.task, tutor.feedback, tutor.demonstration
    topics = groupby(tutor.progress.steps, key=lambda record: record.topic)
    return {
        "index": tutor.index,
        "topics": [[name, [record.stars for record in records]] for name, records in topics],
        "instruction": tutor.instruction,
        "question": task.question(tutor.picks) if isinstance(task, Predict) else "",
        "solved": task is None,
        "begun": bool(tutor.match.moves or tutor.picks) or task is None,
        "hints": [hint.text for hint in tutor.hints],
        "hintsLeft": len(task.hints) - len(tutor.hints) if task else 0,
        "feedback": feedback and {"right": feedback.right, "text": feedback.text},
        "frames": [_frame(shown, ply) for ply in range(len(shown.states))] if shown else [],
        "scene": _question(tutor),
    }


def _frame(match: Match, ply: int) -> Json:
    state = match.states[ply]
    drawn = scene(state, match.states[ply - 1], match.moves[ply - 1]) if ply else scene(state)
    return drawn | {"ages": {at: age for own in by_age(state) for age, at in enumerate(own, 1)}}


def by_age(state: State) -> list[tuple[str, ...]]:
    """Each side's marks, oldest first, where that matters: the learner did not see them placed."""
    vanishing = isinstance(state.game, TicTacToe) and state.game.mark_limit
    return [state.pieces(side) for side in state.game.sides if vanishing]


def _question(tutor: Tutor) -> Json:
    """The position at rest. It previews nothing, since finding out is the learner's job."""
    task, match = tutor.task, tutor.match
    state = match.state
    turn = state.game.sides.index(state.turn)
    if isinstance(task, Find):
        legal = {move: [["placed", turn, move, None]] for move in state.legal_moves()}
    else:
        legal = {square: [] for square in state.game.squares if task}
    return _frame(match, len(match.moves)) | {
        "legal": legal,
        "drawings": scene(state, drawings=tutor.drawings)["drawings"],
        "coming": task.move if isinstance(task, Predict) else None,
    }
