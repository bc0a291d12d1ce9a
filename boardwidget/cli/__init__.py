"""The `boardwidget` command.

Each module here is a subcommand. Its docstring is its help, `configure(parser)` declares its
arguments, and `run(arguments)` does its work and returns the exit code.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from .. import __version__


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
    for found in iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        text = module.__doc__ or ""
        command = commands.add_parser(found.name, help=text.partition("\n")[0], description=text)
        command.set_defaults(run=module.run)
        module.configure(command)
    return parser
