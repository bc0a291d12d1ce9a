import pytest

from boardwidget.presenters.board.presenter import BoardPresenter


@pytest.fixture(autouse=True)
def close_boards():
    before = set(BoardPresenter.open_boards.values())
    yield
    for board in set(BoardPresenter.open_boards.values()) - before:
        board.close()
