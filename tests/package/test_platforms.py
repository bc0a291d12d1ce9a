"""The install on machines other than this one."""

import json
import os
import sys
from pathlib import Path

import pytest
from jupyter_client import KernelManager

from tests.package.shell import ROOT, run

pytestmark = pytest.mark.slow

UV = sys.executable, "-m", "uv", "--quiet", "--system-certs"
PLATFORMS = [
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
FIRST_CELLS = """
import boardwidget as bw
board = bw.Board("oustwit", players=("human", "easy"))
display(board)
board._handle_custom_msg({"id": "1", "type": "play", "args": {"revision": 0, "move": "c3"}}, [])
board.wait(60)
assert board.plies == 2
board._presenter.open_panel("inspect")
display(bw.review(board), bw.analysis(board), bw.learn("oustwit"), bw.matches())
assert bw.check(lambda state, depth, evaluate: state.legal_moves()[0], "minimax").score < 1
room = bw.host("tictactoe")
bw.join(room.room.id).close()
"""


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_version_that_pip_picks_of_each_requirement_has_a_wheel(platform, tmp_path):
    """Pip takes the newest version that fits, and builds it from source if it has no wheel."""
    resolve = [*UV, "pip", "compile", ROOT / "pyproject.toml", "--no-header", "--no-annotate"]
    resolve += [f"--python-platform={platform}", "--python-version=3.13"]
    (tmp_path / "newest.txt").write_text(run(*resolve, cwd=tmp_path))
    assert "numba==" in run(*resolve, "--only-binary=:all:", "-c", "newest.txt", cwd=tmp_path)


def test_colab_keeps_its_packages_and_the_running_kernel_shows_a_board(wheel, tmp_path):
    python = tmp_path / "colab" / "bin" / "python"
    run(*UV, "venv", "--python", sys.executable, "colab", cwd=tmp_path)
    pins = Path(__file__).with_name("colab-pins.txt")
    run(*UV, "pip", "install", "--python", python, "--requirement", pins, cwd=tmp_path)

    def installed():
        listed = run(*UV[:3], "pip", "list", "--python", python, "--format=json", cwd=tmp_path)
        return {(each["name"], each["version"]) for each in json.loads(listed)}

    before, manager, shown = installed(), KernelManager(), []
    manager.kernel_spec.argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager.start_kernel(cwd=tmp_path, env={**os.environ, "PYTHONPATH": ""})
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(60)
        for cell in "import ipywidgets", f"%pip install -q --no-compile {wheel}", FIRST_CELLS:
            reply = client.execute_interactive(cell, output_hook=shown.append, timeout=200)
            assert reply["content"]["status"] == "ok", "\n".join(reply["content"]["traceback"])
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert {name for name, _ in before - installed()} == {"anywidget"}
    views = [each for each in shown if "widget-view" in str(list(each["content"].get("data", ())))]
    assert len(views) == 5
