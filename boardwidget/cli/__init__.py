"""The `boardwidget` command.

Each subcommand is a module whose docstring is its help, with `configure(parser)` to declare its
arguments and `run(arguments)` to do its work and return the exit code.
"""

import argparse
import sys
from collections.abc import Sequence

from .. import __version__
from . import app, lab, matches, serve, tutorials

COMMANDS = (lab, tutorials, app, serve, matches)


def main(argv: Sequence[str] | None = None) -> int:
    """Exits with 0 for success, 1 for a failure, 2 for wrong usage and 130 when interrupted."""
    arguments = _parser().parse_args(argv)
    try:
        code: int = arguments.run(arguments)
    except (ValueError, OSError, ImportError) as error:
        print(f"boardwidget {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return code


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="boardwidget", description="Play, teach and see game AI in Jupyter."
    )
    parser.add_argument("--version", action="version", version=f"boardwidget {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for module in COMMANDS:
        text = module.__doc__ or ""
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=text.partition("\n")[0], description=text)
        command.set_defaults(run=module.run)
        module.configure(command)
    return parser
