"""Play in the browser, with no code in sight.

Serves both games, their lessons and their puzzles with Voilà. Options after -- go to Voilà.
"""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

NOTEBOOK = Path(__file__).with_name("app.ipynb")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("options", nargs="*", metavar="-- OPTION", help="for Voilà: -- --port=8866")


def run(arguments: Namespace) -> int:
    if not find_spec("voila"):
        raise ImportError("The app needs Voilà. Install it with: pip install voila")
    return subprocess.call([sys.executable, "-m", "voila", str(NOTEBOOK), *arguments.options])
