import pytest

from tests.browser.lab import chromium, jupyter


# Playwright keeps an event loop running in this thread, which must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with jupyter(browser, tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    """JupyterLab. `lab.open(*cells)` gives a notebook that has been run."""
    yield server
    server.close_notebooks()
