"""What the page is told about a lesson."""

from itertools import groupby
from typing import TypedDict

from ...lessons.tasks import Find, Predict
from ...lessons.tutor import Tutor
from ...record import Match
from ...rules.moves import PASS
from ..scene import Scene, scene


class Feedback(TypedDict):
    right: bool
    text: str


class Saving(TypedDict):
    earlier: int | None  # how many steps were solved before, while the offer to continue stands
    erased: bool  # whether Start afresh can still be undone
    unsaved: str  # why progress cannot be written


class LessonView(TypedDict):
    title: str
    revision: int
    index: int
    topics: list[tuple[str, list[int]]]  # each heading, with its steps' stars: 0 until solved
    instruction: str
    question: str  # what a prediction asks next
    coming: str | None  # the square of the move whose result is being predicted
    solved: bool
    begun: bool
    hints: list[str]
    hintsLeft: int
    feedback: Feedback | None
    frames: list[Scene]  # the position that was answered, then each move that the feedback tells
    scene: Scene  # the position at rest
    saving: Saving


def lesson_view(tutor: Tutor, title: str, revision: int, saving: Saving) -> LessonView:
    task, feedback, shown = tutor.task, tutor.feedback, tutor.demonstration
    topics = groupby(tutor.progress.steps, key=lambda record: record.topic)
    return {
        "title": title,
        "revision": revision,
        "index": tutor.index,
        "topics": [(name, [record.stars for record in records]) for name, records in topics],
        "instruction": tutor.instruction,
        "question": task.question(tutor.picks) if isinstance(task, Predict) else "",
        "coming": task.move if isinstance(task, Predict) and task.move != PASS else None,
        "solved": task is None,
        "begun": bool(tutor.match.moves or tutor.picks) or task is None,
        "hints": [hint.text for hint in tutor.hints],
        "hintsLeft": len(task.hints) - len(tutor.hints) if task else 0,
        "feedback": {"right": bool(feedback.right), "text": feedback.text} if feedback else None,
        "frames": [_frame(shown, ply) for ply in range(len(shown.states))] if shown else [],
        "scene": _question(tutor),
        "saving": saving,
    }


def _frame(match: Match, ply: int) -> Scene:
    """With the marks' ages, since the learner did not see them placed."""
    last = (match.states[ply - 1], match.moves[ply - 1]) if ply else (None, None)
    return scene(match.states[ply], *last, ages=True)


def _question(tutor: Tutor) -> Scene:
    """The position at rest. It previews nothing, since finding out is the learner's job."""
    task, match = tutor.task, tutor.match
    asked, state = _frame(match, len(match.moves)), match.state
    invited = scene(state, playable=isinstance(task, Find), previews=False, drawings=tutor.drawings)
    asked["drawings"], asked["legal"] = invited["drawings"], invited["legal"]
    if isinstance(task, Find):
        for move in asked["legal"].keys() & set(state.game.squares):
            asked["legal"][move] = [("placed", asked["turn"], move, None)]
    elif task:
        asked["legal"] = {square: [] for square in state.game.squares}
    return asked
