"""An exam's report: its scores, and its worst positions, each of which opens in analysis."""

from threading import RLock
from typing import TypedDict

from ..coach.analysis import Analysis
from ..draw.accuracy import picture
from ..draw.position import Drawing
from ..learning.exam.report import Accuracy, Mistake, distance_name, percent
from ..rules import drawable
from .analysis.presenter import AnalysisPresenter
from .base import Presenter
from .requests import request
from .scene import Scene, scene


class DistanceView(TypedDict):
    label: str
    positions: int
    score: float
    random: float
    score_text: str
    random_text: str


class MistakeView(TypedDict):
    scene: Scene
    words: str


class AccuracyView(TypedDict):
    summary: str
    distances: list[DistanceView]
    worst: list[MistakeView]
    opened: int | None


class AccuracyPresenter(Presenter):
    bundle = "accuracy"

    def __init__(self, report: Accuracy) -> None:
        super().__init__()
        self._report, self._lock = report, RLock()
        self._opened: int | None = None

    def __repr__(self) -> str:
        return repr(self._report)

    def view(self) -> AccuracyView:
        report = self._report
        distances = [
            DistanceView(
                label=distance_name(distance),
                positions=positions,
                score=score,
                random=random,
                score_text=percent(score),
                random_text=percent(random),
            )
            for distance, (score, random, positions) in report.by_distance.items()
        ]
        worst = [
            MistakeView(scene=scene(each.state, drawings=_rings(each), ages=True), words=str(each))
            for each in report.worst
        ]
        return AccuracyView(
            summary=report.summary, distances=distances, worst=worst, opened=self._opened
        )

    def picture(self, first: bool = False) -> str:
        report = self._report
        bars = [
            (distance_name(distance), share.score, share.random, percent(share.score))
            for distance, share in report.by_distance.items()
        ]
        boards = [drawable(each.state, drawings=_rings(each)) for each in report.worst]
        return picture(report.summary, bars, boards)

    @request
    def _on_open(self, index: int | None) -> None:
        """Analyse that one of the worst positions, or none."""
        worst = dict(enumerate(self._report.worst))
        with self._lock:
            self._opened = index if index in worst else None
            analysis = None if self._opened is None else Analysis(worst[self._opened].state)
            self.set_panel("analyse", AnalysisPresenter(analysis) if analysis else None)


def _rings(mistake: Mistake) -> list[Drawing]:
    right = [Drawing(move, color="green", label="✓") for move in mistake.right]
    return [*right, Drawing(mistake.move, color="red", label="?")]
