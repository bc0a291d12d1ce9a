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
    arguments: Callable[[Table], tuple[object, ...]]
    subject: Callable[[Snapshot], object]  # the panel closes when this changes

    def make(self, table: Table) -> Presenter:
        kind = resolve_name(f"boardwidget.presenters.{self.presenter}")
        panel: Presenter = kind(*self.arguments(table))
        return panel


PANELS: dict[PanelName, Panel] = {
    "inspect": Panel(
        "inspector.presenter:InspectorPresenter", lambda table: (table,), lambda now: None
    ),
    "online": Panel("room.presenter:RoomPresenter", lambda table: (table,), lambda now: None),
    "setup": Panel(
        "setup.presenter:SetupPresenter", lambda table: (table,), lambda now: now.game_id
    ),
    "review": Panel(
        "review.presenter:ReviewPresenter",
        lambda table: (table.snapshot.match,),
        lambda now: (now.game_id, now.match.outcome),
    ),
    "analyse": Panel(
        "analysis.presenter:AnalysisPresenter.of",
        lambda table: (table.snapshot.match, table.snapshot.ply),
        lambda now: now.game_id,
    ),
}
