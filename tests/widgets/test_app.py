import shutil
from pathlib import Path

from boardwidget.home import home
from boardwidget.presenters.app.presenter import AppPresenter


def test_a_place_of_version_1_brings_its_visitor_back():
    shutil.copy(Path(__file__).with_name("samples") / "app-v1.json", home() / "app.json")
    app = AppPresenter()
    view = app.view()
    assert (view["mode"], view["atMenu"], view["level"], view["name"]) == (
        "pass",
        False,
        5,
        "Łucja",
    )
    assert app.panels["page"].table.snapshot.match.game.name == "tictactoe"
    app.close()
