import re

import pytest

from tests.browser.lab import TIMEOUT, chromium
from tests.pages.serving import file_server

ELSEWHERE = re.compile(r"^https?://(?!127\.0\.0\.1:)")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    with file_server(tmp_path_factory.mktemp("www"), modern=False) as server:
        yield server


@pytest.fixture
def reader(browser, files):
    """A new reader's tab. It must raise nothing, and ask nothing of any other host."""
    context = browser.new_context(viewport={"width": 1000, "height": 900})
    context.set_default_timeout(TIMEOUT * 1000)
    page, faults = context.new_page(), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.route(ELSEWHERE, lambda route: (faults.append(route.request.url), route.abort()))
    page.faults = faults
    files.requests.clear()
    files.runtime_allowed.set()
    yield page
    context.close()
    assert faults == []
