"""Play a tournament between the bots in a folder.

Each NAME.py defines bot(state), which returns a move. A folder that Canvas or Moodle exported
enters as it is. Stop a run with Ctrl-C, and the same command resumes it from its --journal.
"""

from argparse import SUPPRESS, ArgumentParser, Namespace
from functools import partial
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", help="a game's name, or a .py file that defines your own")
    parser.add_argument("folder", type=Path, help="the folder of bots")
    option = partial(parser.add_argument, default=SUPPRESS)  # the defaults are `tournament`'s
    number = partial(option, type=int, metavar="N")
    option("--pairing", help="round-robin (the default) or swiss")
    number("--rounds", help="Swiss rounds; by default enough to find a winner")
    number("--games", help="games between two who meet; by default 20, or 2 in a Swiss")
    option("--function", metavar="NAME", help="the function that each file defines (bot)")
    option("--layout", help="how the folder is arranged, if two ways fit")
    option("--journal", metavar="FILE", help="record each game here, and resume from it")
    option("--page", metavar="FILE", help="keep live standings in this HTML file, to project")
    option("--timeout", type=float, metavar="SECONDS", help="processor time for one move (30)")
    number("--max-timeouts", help="withdraw a bot that overruns in N games in a row (3)")
    number("--memory", metavar="MB", help="the memory for one bot (2000)")
    number("--move-limit", help="draw a game at N plies (200)")
    number("--opening-plies", help="random moves that start each game (2)")
    number("--seed", help="repeat the games exactly")
    number("--workers", help="processes (one a core)")
    option("--quiet", dest="progress", action="store_false", help="show no live standings")
    parser.add_argument(
        "--output", type=Path, metavar="FOLDER", help="save the standings and every game here"
    )


def run(arguments: Namespace) -> int:
    from ..classroom.submissions.loading import game_named
    from ..classroom.tournament import tournament

    options = dict(vars(arguments))
    game, folder, output = (options.pop(key) for key in ("game", "folder", "output"))
    del options["command"], options["run"]
    if output:  # a folder that cannot be made should not come to light after an hour's play
        output.expanduser().mkdir(parents=True, exist_ok=True)
    result = tournament(game_named(game), folder, **options)
    print(result._text("game {}"))
    if output:
        result.save(output)
    return 130 if result.interrupted else 0
