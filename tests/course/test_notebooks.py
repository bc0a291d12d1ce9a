"""What must be true of the notebooks as files. `pytest --nbval notebooks` runs them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from scripts.refresh_notebooks import refresh
from tests.browser.lab import ROOT, write_notebook

pytestmark = pytest.mark.slow

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def nbval(folder, *notebooks):
    """The outcome of each notebook, run from `folder`, whose packages come first."""
    command = [sys.executable, "-m", "pytest", "--nbval", "-rf", "-q", *notebooks]
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_it_reads_well_with_no_kernel_and_hides_nothing_from_nbval(path):
    text, notebook = path.read_text(encoding="utf-8"), nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert path.stat().st_size < 300_000
    assert "widgets" not in notebook.metadata and "widget-view" not in text
    if "import torch" in text:  # training rounds differently on each processor
        text = text.replace('"nbval-ignore-output"', "")
    assert "nbval" not in text.lower()
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [each for each in outputs if each.get("name") == "stderr" or "ename" in each]
    assert "image/svg+xml" in text
    links = re.findall(r"\]\(([\w-]+\.ipynb)\)", text)
    assert set(links) <= {each.name for each in NOTEBOOKS}


def test_the_first_notebook_leads_to_all_the_others():
    contents = NOTEBOOKS[0].read_text(encoding="utf-8")
    assert len(NOTEBOOKS) >= 12
    assert [path.name for path in NOTEBOOKS[1:] if path.name not in contents] == []


@pytest.mark.parametrize(
    ("notebook", "module", "rule", "changed"),
    [
        ("02-tictactoe-rules", "tictactoe", "return self.x[0] if", "return self.x[1] if"),
        ("03-oustwit-rules", "oustwit", 'double_win: str = "mover"', 'double_win: str = "draw"'),
    ],
    ids=["the wrong mark blinks", "a double win is drawn"],
)
def test_a_changed_rule_fails_the_tutorials(tmp_path, notebook, module, rule, changed):
    package = shutil.copytree(ROOT / "boardwidget", tmp_path / "boardwidget")
    path = package / "games" / module / "rules.py"
    source = path.read_text(encoding="utf-8")
    assert source.count(rule) == 1
    path.write_text(source.replace(rule, changed), encoding="utf-8")
    done = nbval(tmp_path, Path(shutil.copy(ROOT / f"notebooks/{notebook}.ipynb", tmp_path)).name)
    assert re.search(r"\d+ failed, \d+ passed", done.stdout), done.stdout + done.stderr


def test_a_refreshed_notebook_passes_though_its_board_moves_on(tmp_path):
    cells = ["import boardwidget as bw\nboard = bw.Board('oustwit')\nboard", "board.play('c3')"]
    write_notebook(tmp_path / "mine.ipynb", cells)
    refresh(tmp_path / "mine.ipynb")
    done = nbval(tmp_path, "mine.ipynb")
    assert "2 passed" in done.stdout, done.stdout + done.stderr
