"""Copy the tutorial notebooks into a folder.

A file that is already there is never replaced.
"""

import json
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..files import write_whole

_PACKAGE = Path(__file__).parents[1]
_FOLDED_AWAY = re.compile(r"\s+(Each|The) solution is folded away: click its bar to open it\.")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="it is made if need be")
    kind = parser.add_mutually_exclusive_group().add_argument
    kind("--handout", action="store_true", help="leave an empty cell in place of each solution")
    kind("--assignment", action="store_true", help="copy the source of an nbgrader assignment")


def run(arguments: Namespace) -> int:
    notebooks = [Path(__file__).with_name("alphabeta.ipynb")] if arguments.assignment else None
    copy_course(arguments.folder.expanduser(), notebooks, arguments.handout)
    return 0


def course() -> list[Path]:
    """The notebooks: inside the package in a wheel, and beside it in a checkout."""
    shipped = _PACKAGE / "notebooks"
    return sorted((shipped if shipped.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def copy_course(folder: Path, notebooks: list[Path] | None = None, handout: bool = False) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    notebooks, read = notebooks or course(), _without_solutions if handout else Path.read_bytes
    missing = [each for each in notebooks if not (folder / each.name).exists()]
    for each in missing:
        write_whole(folder / each.name, read(each))
    print(f"Copied {len(missing)} of {len(notebooks)} notebooks to {folder}.")
    if kept := len(notebooks) - len(missing):
        print(f"Left {kept} that you have already. Rename yours to get a fresh copy.")


def _without_solutions(path: Path) -> bytes:
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if "solution" in cell["metadata"].get("tags", ()):
            cell.update(source="# Your answer\n", metadata={}, outputs=[], execution_count=None)
        elif cell["cell_type"] == "markdown":
            cell["source"] = _FOLDED_AWAY.sub("", "".join(cell["source"]))
    return json.dumps(notebook, indent=1).encode()
