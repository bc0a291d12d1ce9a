"""The Hand in button, which lessons and exercises share."""

from ..lessons import saved
from ..lessons.work import LessonWork
from .base import Presenter
from .requests import Download, request


class HandingIn(Presenter):
    """A screen from which all saved work can be handed in."""

    def _to_hand_in(self) -> tuple[list[LessonWork], list[str]]:
        """The work, and a sentence for whatever is left out."""
        return saved.everything()

    @request
    def _on_contents(self) -> list[str]:
        """What a hand-in would hold, a line for each lesson."""
        lessons, problems = self._to_hand_in()
        lines = [f"{it.title} · {it.progress.solved} of {len(it.steps)} solved" for it in lessons]
        return lines + problems

    @request
    def _on_hand_in(self, name: str) -> Download:
        return {"name": "progress.json", "text": saved.hand_in_text(name, self._to_hand_in()[0])}
