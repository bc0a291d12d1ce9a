"""Open the tutorials in JupyterLab, ready to play.

Notebooks that the folder lacks are copied there first. Options after -- go to JupyterLab, as in:
boardwidget lab my-course -- --port 9999
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .tutorials import copy_course, course

FOLDER = "boardwidget-tutorials"


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] [DIR] [-- OPTION ...]"
    parser.add_argument("words", nargs="*", metavar="DIR", help=f"by default, ./{FOLDER}")


def run(arguments: Namespace) -> int:
    from jupyterlab.labapp import LabApp

    options = list(arguments.words)
    named = options and not options[0].startswith("-")
    folder = Path(options.pop(0) if named else FOLDER).expanduser()
    copy_course(folder)
    first = folder.resolve() / course()[0].name
    LabApp.launch_instance([str(first), *options])  # type: ignore[no-untyped-call]
    return 0
