import json
import urllib.request
from pathlib import Path

import pytest

from boardwidget.cli import main
from tests.browser.lab import ROOT, serving

pytestmark = pytest.mark.slow

FIRST = "01-start-here.ipynb"
COURSE = {path.name: path.read_bytes() for path in (ROOT / "notebooks").glob("*.ipynb")}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_it_copies_what_is_missing_and_replaces_nothing(tmp_path, capsys):
    folder = tmp_path / "my class" / "week 1"
    assert main(["tutorials", str(folder)]) == 0
    assert contents(folder) == COURSE
    (folder / FIRST).write_bytes(b"my work")
    (folder / "05-minimax.ipynb").unlink()
    assert main(["tutorials", str(folder)]) == 0
    assert contents(folder) == COURSE | {FIRST: b"my work"}
    assert f"Copied 1 of {len(COURSE)}" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["tutorials", "lab"])
def test_a_file_is_no_folder(command, tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main([command, str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err


def test_a_failed_copy_leaves_no_half_file(tmp_path, monkeypatch):
    def fail(path):
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "read_bytes", fail)
    assert main(["tutorials", str(tmp_path)]) == 1
    assert list(tmp_path.iterdir()) == []


def test_lab_serves_the_course_and_passes_options_on(tmp_path):
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}"]
    options += ["--ServerApp.port_retries=0", "--IdentityProvider.token="]
    with serving(tmp_path, "boardwidget", "lab", "--", *options) as url:
        with urllib.request.urlopen(f"{url}/api/contents") as reply:
            assert {each["name"] for each in json.load(reply)["content"]} == COURSE.keys()
        assert (tmp_path / "boardwidget-tutorials" / FIRST).exists()
