from contextlib import ExitStack, closing

import pytest

import boardwidget as bw
from boardwidget.online.client.authority import _in_this_kernel
from boardwidget.presenters.board.presenter import BoardPresenter
from tests.online.rig import LINKS, Postgres, World


@pytest.fixture(scope="package")
def postgres():
    with closing(Postgres()) as cluster:
        yield cluster


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def make_world(request, tmp_path):
    with ExitStack() as stack:

        def make(link, *options):
            cluster = request.getfixturevalue("postgres") if link == "postgres" else None
            return stack.enter_context(closing(World(link, tmp_path, cluster, options)))

        yield make


@pytest.fixture(params=LINKS)
def world(request, make_world):
    """Each of the three links in turn."""
    return make_world(request.param)


@pytest.fixture(autouse=True)
def leave_rooms(monkeypatch):
    for name in ("BOARDWIDGET_TOKEN", "JPY_SESSION_NAME"):
        monkeypatch.delenv(name, raising=False)
    yield
    for board in list(BoardPresenter.open_boards.values()):
        board.close()
    for authority in _in_this_kernel.copy():
        authority.close()


@pytest.fixture
def pair():
    """Both boards of an Oustwit room, in this process."""
    host = bw.host("oustwit")
    guest = bw.join(host.room.id)
    yield host, guest
    host.close()
    guest.close()
