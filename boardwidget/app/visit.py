"""What the app's server runs in a visitor's kernel."""

import os
from functools import cache
from importlib import import_module

from ..presenters.app.presenter import AppPresenter, game_cards
from ..widgets.base import Widget
from ..widgets.compat import refuse_widgets_from_the_page


@cache
def _app() -> Widget[AppPresenter]:
    return Widget(AppPresenter())


def warm_up() -> None:
    """Before there is a visitor, so it touches no data folder."""
    refuse_widgets_from_the_page()
    game_cards()
    for module in ("storage.saved.store", "online.client.seating"):
        import_module(f"boardwidget.{module}")


def arrive(environment: dict[str, str], room: str) -> Widget[AppPresenter]:
    """For each load of the page. `room` is the ID in the link, if any."""
    os.environ.update(environment)
    app = _app()
    if room:
        app._presenter.invite(room)
    return app
