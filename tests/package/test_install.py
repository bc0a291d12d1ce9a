"""The package as users get it: built, installed elsewhere, and run away from the checkout."""

import hashlib
import json
import shutil
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.browser.lab import Notebook, chromium, serving, write_notebook
from tests.browser.test_hosts import BOARD, play_and_inspect, visit
from tests.package.shell import ROOT, run

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
SMOKE = """
import sys
sys.path.insert(0, "site")
import boardwidget as bw
from boardwidget.cli import main
assert "site" in bw.__file__.replace("\\\\", "/").split("/"), bw.__file__
assert not {"numba", "numpy", "sqlalchemy", "websockets"} & set(sys.modules)
board = bw.Board("oustwit", players=("human", "easy"))
board.play("c3")
board.wait(60)
bw.export(board, "game.html")
assert board.inspect()._esm and bw.puzzles("oustwit")._esm
assert main(["tutorials", "course"]) == 0
"""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_works(source, wheel, tmp_path):
    what = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    options = ["--no-deps", "--no-build-isolation", "--target=site"]
    run(sys.executable, "-m", "pip", "install", *options, what, cwd=tmp_path)
    run(sys.executable, "-c", SMOKE, cwd=tmp_path)
    assert (tmp_path / "course" / "01-start-here.ipynb").exists()
    assert (tmp_path / "site" / "boardwidget" / "py.typed").exists()


def pyodide_requirements(distribution, found):
    """The installed distributions that pip would choose under Pyodide."""
    markers = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
    for each in map(Requirement, distribution.requires or ()):
        if each.name not in found and (each.marker is None or each.marker.evaluate(markers)):
            found[each.name] = metadata.distribution(each.name)
            pyodide_requirements(found[each.name], found)
    return found


@pytest.fixture(scope="module")
def pure_wheels(wheel, tmp_path_factory):
    """The wheel and all that it needs under Pyodide. One that needs compiled code fails here."""
    folder = tmp_path_factory.mktemp("wheels")
    info = next(path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    needed = pyodide_requirements(metadata.PathDistribution(info), {}).values()
    pins = [f"{each.name}=={each.version}" for each in needed]
    options = ["--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.14"]
    run(sys.executable, "-m", "pip", "download", *options, "micropip", *pins, cwd=folder)
    shutil.copy(wheel, folder)
    return folder


def test_the_wheel_works_under_pyodide(pure_wheels, tmp_path):
    for path in pure_wheels.iterdir():
        shutil.unpack_archive(path, tmp_path, "zip")
    output = run("node", HERE / "pyodide.mjs", tmp_path, HERE / "in_pyodide.py", cwd=ROOT)
    assert output.splitlines()[-1] == "emscripten"


def test_a_jupyterlite_site(pure_wheels, tmp_path):
    """The npm package of Pyodide has no packages, so the site gets its own micropip and index."""
    pyodide = shutil.copytree(ROOT / "js/node_modules/pyodide", tmp_path / "static/pyodide")
    micropip = Path(shutil.copy(next(pure_wheels.glob("micropip-*")), pyodide))
    lock = json.loads((pyodide / "pyodide-lock.json").read_text())
    digest = hashlib.sha256(micropip.read_bytes()).hexdigest()
    entry = lock["packages"]["micropip"] | {"file_name": micropip.name, "sha256": digest}
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {"micropip": entry}}))
    shutil.copytree(pure_wheels, tmp_path / "pypi", ignore=shutil.ignore_patterns("widgetsnb*"))
    (tmp_path / "notebooks").mkdir()
    cells = ["%pip install -q boardwidget", f"import boardwidget as bw\n{BOARD}"]
    write_notebook(tmp_path / "notebooks" / "game.ipynb", cells, kernel="python")
    settings = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
    config = {"exposeAppInBrowser": True, "litePluginSettings": settings}
    (tmp_path / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": config}))
    options = ["--contents=notebooks", "--apps=lab", "--no-sourcemaps"]
    run(sys.executable, "-m", "jupyterlite_core", "build", *options, cwd=tmp_path)

    server = ["http.server", "{port}", "--bind=127.0.0.1", "--directory=_output"]
    with chromium() as browser, serving(tmp_path, *server) as url:
        notebook = Notebook(visit(browser, f"{url}/lab/index.html?path=game.ipynb"), None)
        notebook.ready()
        notebook.command("notebook:run-all-cells")
        assert notebook.errors() == []
        play_and_inspect(notebook.output(1))
