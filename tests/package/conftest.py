import sys

import pytest

from tests.package.shell import ROOT, run


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built by way of the source archive, so that both are known to be whole."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))
