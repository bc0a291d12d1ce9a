"""The widgets that a board opens, and how long each may stay."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Literal, NamedTuple

from ...play.snapshot import Snapshot
from ...play.table import Table
from ..base import Widget

PanelName = Literal["inspect", "review", "analyse", "online", "setup"]


class Panel(NamedTuple):
    widget: str  # by name, as it loads on first use and may itself show a board
    arguments: Callable[[Table], tuple[object, ...]]
    subject: Callable[[Snapshot], object]  # the panel closes when this changes

    def make(self, table: Table) -> Widget:
        widget: Widget = resolve_name(f"boardwidget.widgets.{self.widget}")(*self.arguments(table))
        return widget


PANELS: dict[PanelName, Panel] = {
    "inspect": Panel("inspector.widget:Inspector", lambda table: (table,), lambda now: None),
    "online": Panel("room.widget:RoomPanel", lambda table: (table,), lambda now: None),
    "setup": Panel("setup.widget:Setup", lambda table: (table,), lambda now: now.game_id),
    "review": Panel(
        "review.widget:Review",
        lambda table: (table.snapshot.match,),
        lambda now: (now.game_id, now.match.outcome),
    ),
    "analyse": Panel(
        "analysis:AnalysisBoard",
        lambda table: (table.snapshot.match, table.snapshot.ply),
        lambda now: now.game_id,
    ),
}
