"""Opens each subject as a page would, in a process that has only what a page has.

It reads the packed subjects from stdin, and writes a line of JSON for each. So the view that is
stored in a page owes nothing to the author's saved games, and what can't run is found at once.
"""

import asyncio
import json
import os
import sys
import sysconfig
import threading
import traceback
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from ...play import job

if TYPE_CHECKING:
    from ...presenters.base import Presenter
    from .subjects import BoardSubject

SECONDS, PLIES = 2, 6  # the most that an author's programs are tried for
_ABSENT = {
    "socket.connect": "uses the network",
    "socket.getaddrinfo": "uses the network",
    "subprocess.Popen": "starts a program",
    "os.system": "starts a program",
    "_thread.start_new_thread": "starts a thread",
    "_thread.start_joinable_thread": "starts a thread",
}


def main() -> None:
    job.THREADS = False  # jobs wait for an event loop that never runs, so each view is the first
    asyncio.set_event_loop(asyncio.new_event_loop())
    from .host import Host
    from .unpacking import unpack

    Host(lambda files: None)
    report, sys.stdout = sys.stdout, sys.stderr
    subjects = [*map(str.strip, sys.stdin)]
    results: list[dict[str, Any]] = []
    plays: list[tuple[int, BoardSubject]] = []

    def finish() -> None:
        print(json.dumps(results), file=report, flush=True)
        os._exit(0)

    watchdog = threading.Thread(target=lambda: (playing.wait(), done.wait(SECONDS), finish()))
    playing, done = threading.Event(), threading.Event()
    watchdog.start()
    sys.addaudithook(_refuse_what_a_page_lacks)
    for index, packed in enumerate(subjects):
        try:
            presenter = (subject := unpack(packed)).open(None)
            still = presenter.picture(first=True)
            results.append(
                {"painted": _painted(presenter), "still": still, "text": repr(presenter)}
            )
            if hasattr(subject, "players"):
                plays.append((index, subject))
        except BaseException as error:
            results.append({"error": _describe(error)})
    playing.set()
    for index, board in plays:
        try:
            _play(board)
        except BaseException as error:
            results[index] = {"error": _describe(error)}
    done.set()
    watchdog.join()


def _painted(presenter: "Presenter", id: str = "screen") -> dict[str, Any]:
    panels = {name: _painted(each, f"{id}/{name}") for name, each in presenter.panels.items()}
    return {"id": id, "bundle": presenter.bundle, "view": presenter.published(), "panels": panels}


def _play(board: "BoardSubject") -> None:
    """A few moves, by each program that is not a level and at random for everyone else."""
    from ...solver.levels import AI

    state, chance = board.start if board.match.outcome else board.match.state, Random(0)
    players = dict(zip(state.game.sides, board.players, strict=True))
    for _ in range(PLIES):
        if state.outcome:
            return
        player = players[state.turn]
        if callable(player) and not isinstance(player, AI):
            move = player(state)
        else:
            move = chance.choice(state.legal_moves())
        if move not in state.legal_moves():  # the page shows an illegal move as a notebook does
            move = chance.choice(state.legal_moves())
        state = state.play(move)


_FOLDERS = (
    Path.cwd(),
    *(Path(sysconfig.get_path(each)).resolve() for each in ("stdlib", "platstdlib")),
)


def _refuse_what_a_page_lacks(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _ABSENT:
        raise OSError(f"it {_ABSENT[event]}")
    if event == "open" and isinstance(name := arguments[0], str | os.PathLike):
        path = Path(name).resolve()
        if path.exists() and not any(map(path.is_relative_to, _FOLDERS)):
            raise OSError(f"it opens the file {name}")


def _describe(error: BaseException) -> str:
    from .unpacking import FILE

    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if each.filename.startswith(FILE.partition("{")[0])]
    where = f" (in {own[-1].name}: {own[-1].line})" if own else ""
    return f"{type(error).__name__}: {error}{where}"


if __name__ == "__main__":
    main()
