"""Copy the tutorial notebooks into a folder.

A file that is already there is never replaced.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="it is made if need be")


def run(arguments: Namespace) -> int:
    copy_course(arguments.folder.expanduser())
    return 0


def course() -> list[Path]:
    """The notebooks: inside the package in a wheel, and beside it in a checkout."""
    shipped = _PACKAGE / "notebooks"
    return sorted((shipped if shipped.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def copy_course(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = course()
    kept = [each for each in notebooks if not _copy(each, folder / each.name)]
    print(f"Copied {len(notebooks) - len(kept)} of {len(notebooks)} notebooks to {folder}.")
    if kept:
        print(f"Left {len(kept)} that you have already. Rename yours to get a fresh copy.")


def _copy(source: Path, target: Path) -> bool:
    try:
        stream = target.open("xb")
    except FileExistsError:
        return False
    try:
        with stream:
            stream.write(source.read_bytes())
    except BaseException:
        target.unlink()  # or the next run would take half a file for someone's work
        raise
    return True
