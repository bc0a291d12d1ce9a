import pytest

import boardwidget as bw


@pytest.fixture(autouse=True)
def close_boards():
    before = set(bw.Board._open_boards.values())
    yield
    for board in set(bw.Board._open_boards.values()) - before:
        board.close()
