"""Write js/generated/ from the Python source. With --check, only fail if it is stale."""

import sys
from pathlib import Path

from .theme import theme_files
from .typescript import wire_files

FOLDER = Path(__file__).parents[1] / "js" / "generated"
HEADER = "/* Written by `python -m scripts.generate`. Do not edit. */\n"


def main() -> None:
    wanted = {name: HEADER + text for name, text in (theme_files() | wire_files()).items()}
    found = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*")}
    if found == wanted:
        return
    if "--check" in sys.argv:
        sys.exit("js/generated is stale. Run `python -m scripts.generate`.")
    for name in found.keys() - wanted:
        (FOLDER / name).unlink()
    for name, text in wanted.items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
