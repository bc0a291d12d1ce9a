"""The screens that a board opens, and how long each may stay."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Literal, NamedTuple

from ...play.snapshot import Snapshot
from ...play.table import Table
from ..base import Presenter

PanelName = Literal["inspect", "review", "analyse", "online", "setup"]


class Panel(NamedTuple):
    presenter: str  # by name, as it loads on first use and may itself show a board
    subject: Callable[[Snapshot], object] = lambda now: None  # it closes when this changes
    source: Callable[[Table], object] = lambda table: table  # what the presenter is made from

    def make(self, table: Table) -> Presenter:
        make = resolve_name(f"boardwidget.presenters.{self.presenter}")
        panel: Presenter = make(self.source(table))
        return panel


PANELS: dict[PanelName, Panel] = {
    "inspect": Panel("inspector.presenter:InspectorPresenter"),
    "online": Panel("room.presenter:RoomPresenter"),
    "setup": Panel("setup.presenter:SetupPresenter", lambda now: now.game_id),
    "analyse": Panel("analysis.presenter:AnalysisPresenter.of_table", lambda now: now.game_id),
    "review": Panel(
        "review.presenter:ReviewPresenter",
        lambda now: (now.game_id, now.match.outcome),
        lambda table: table.snapshot.match,
    ),
}
