"""Mark a folder or a zip of searches: .py files and notebooks, as Canvas and Moodle export them.

Writes the marks as CSV, and a page of feedback for each student. With --gradebook, it also fills
in a sheet to import into Canvas or Moodle.
"""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from functools import partial
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="the folder or zip of submissions")
    parser.add_argument("algorithm", help="minimax, alphabeta, expectimax, mcts or perfect")
    path = partial(parser.add_argument, type=Path)
    path("--output", default=Path("grades.csv"), metavar="FILE", help="the CSV (grades.csv)")
    path("--feedback", metavar="FOLDER", help="for the pages (grades-feedback, beside the CSV)")
    path("--gradebook", metavar="FILE", help="an exported sheet, to fill in as grades-import.csv")
    parser.add_argument("--column", metavar="NAME", help="the assignment's name in that sheet")
    parser.add_argument("--points", type=float, help="for full marks (what the sheet says)")
    option = partial(parser.add_argument, default=SUPPRESS)  # the defaults are `grade`'s
    option("--function", metavar="NAME", help="the function that each defines (my_search)")
    option("--layout", help="canvas, moodle, nbgrader, files, folders or sections, if two fit")
    option("--game", help="take the positions from this game, or from the one in this .py file")
    either = "whether alphabeta must prune when alpha = beta, or must not (either will do)"
    option("--prune-equal", action=BooleanOptionalAction, help=either)
    option("--weights", help='what each part counts for, such as "best move=3, pruning=2"')
    option("--timeout", type=float, metavar="SECONDS", help="processor time for a position (5)")
    option("--memory", type=int, metavar="MB", help="the memory for one student (2000)")
    option("--workers", type=int, metavar="N", help="processes (one a core)")
    option("--quiet", dest="progress", action="store_false", help="show no progress bar")


def run(arguments: Namespace) -> int:
    from ..classroom.marking.gradebook import Sheet
    from ..classroom.marking.marking import grade
    from ..classroom.submissions.loading import game_named

    options = dict(vars(arguments))
    output, feedback = options.pop("output").expanduser(), options.pop("feedback")
    sheet, column, points = (options.pop(name) for name in ("gradebook", "column", "points"))
    del options["command"], options["run"]

    # Whatever can be refused is refused now, not after the marking.
    if output.is_dir():
        raise ValueError(f"{output} is a folder. --output takes the name of a CSV file.")
    if sheet:
        Sheet(sheet, column, points)
        if output.exists() and output.samefile(sheet.expanduser()):
            raise ValueError(f"The marks would overwrite {sheet}. Give another --output.")
    elif column is not None or points is not None:
        raise ValueError("--column and --points need --gradebook, the sheet to fill in.")
    output.parent.mkdir(parents=True, exist_ok=True)
    if "game" in options:
        options["game"] = game_named(options["game"])

    print(grades := grade(**options))
    try:
        print(f"Saved {output}, and a page for each student in {grades.save(output, feedback)}.")
    finally:
        if sheet:
            print(filled := grades.gradebook(sheet, column, points))
            filled.save(upload := output.with_name(f"{output.stem}-import.csv"))
            print(f"Saved {upload}, to import.")
    return 0
