"""Mark a folder of searches: .py files and notebooks, as Canvas and Moodle export them.

Writes a CSV for the gradebook, and a page of feedback for each student.
"""

from argparse import SUPPRESS, ArgumentParser, Namespace
from functools import partial
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="the folder of submissions")
    parser.add_argument("algorithm", help="minimax or alphabeta")
    path = partial(parser.add_argument, type=Path)
    path("--output", default=Path("grades.csv"), metavar="FILE", help="the CSV (grades.csv)")
    path("--feedback", metavar="FOLDER", help="for the pages (grades-feedback, beside the CSV)")
    option = partial(parser.add_argument, default=SUPPRESS)  # the defaults are `grade`'s
    option("--function", metavar="NAME", help="the function that each defines (my_search)")
    option("--game", help="take the positions from this game, or from the one in this .py file")
    option("--timeout", type=float, metavar="SECONDS", help="the time for one position (5)")
    option("--memory", type=int, metavar="MB", help="the memory for one student (2000)")
    option("--workers", type=int, metavar="N", help="processes (one a core)")
    option("--quiet", dest="progress", action="store_false", help="show no progress bar")


def run(arguments: Namespace) -> int:
    from ..classroom.marking.marking import grade
    from ..classroom.submissions import game_named

    options = dict(vars(arguments))
    output, feedback = options.pop("output").expanduser(), options.pop("feedback")
    del options["command"], options["run"]
    if output.is_dir():
        raise ValueError(f"{output} is a folder. --output takes the name of a CSV file.")
    output.parent.mkdir(parents=True, exist_ok=True)  # fail now, not after the marking
    if "game" in options:
        options["game"] = game_named(options["game"])
    grades = grade(**options)
    pages = grades.save(output, feedback)
    print(f"{grades}\nSaved {output}, and a page for each student in {pages}.")
    return 0
