"""List your saved games, newest first, or export them.

One game is exported as its file's name says: .json for Match.load, .html for a page that replays
it, or .svg for an animated picture. A folder gets a .json file for each.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    option = parser.add_argument
    option("number", nargs="?", type=int, help="show this match of the list; 0 is the newest")
    option(
        "--export",
        type=Path,
        metavar="PATH",
        help="save that match to this file, or without a number, every match in this folder",
    )


def run(arguments: Namespace) -> int:
    from ..presenters.matches.entry import matches

    saved, number, target = matches(), arguments.number, arguments.export
    if number is None:
        print(f"Saved {len(saved.export(target))} in {target}." if target else saved)
    elif not 0 <= number < len(saved):
        span = f"They run from 0 to {len(saved) - 1}." if saved else "None is saved yet."
        raise ValueError(f"There is no match {number}. {span}")
    elif target:
        from ..widgets.export import export

        export(saved[number], target)
        print(f"Saved {target}.")
    else:
        print(saved[number])
    return 0
