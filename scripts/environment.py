"""The checkout's own virtual environment, made on first use with nothing but Python."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
BIN = FOLDER / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


def run(*command: object, cwd: Path = ROOT) -> None:
    """Run a command with the environment first on PATH, and stop here if it fails."""
    words = [str(word) for word in command]
    print("$", *words, flush=True)
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    if status := subprocess.call(words, cwd=cwd, env=environment):
        sys.exit(status)


def install(extra: str = "") -> None:
    """Install the checkout, unless that was done since pyproject.toml last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("boardwidget needs Python 3.11 or later.")
    stamp, wanted = FOLDER / f"installed-{extra or 'plain'}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. The first time takes a minute or two.", flush=True)
    if not PYTHON.exists():
        venv.create(FOLDER, with_pip=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else ".")
    stamp.write_bytes(wanted)
