"""Opens each subject as a page would, in a process that has only what a page has.

It reads the packed subjects from stdin, and writes JSON. So the view that is stored in a page owes
nothing to the author's saved work, and what can't run there is found before it is published.
"""

import asyncio
import json
import os
import sys
import sysconfig
import threading
import time
import traceback
from pathlib import Path
from random import Random
from typing import Any

from ...play import job
from ...presenters.base import Presenter
from .unpacking import FILE, unpack

SECONDS, PLIES = 2, 6  # the most processor time and moves for which the players are tried
_FOLDERS = [Path.cwd(), *map(Path, map(sysconfig.get_path, ("stdlib", "platstdlib")))]
_ABSENT = {
    "socket.connect": "uses the network",
    "socket.getaddrinfo": "uses the network",
    "subprocess.Popen": "starts a program",
    "os.system": "starts a program",
    "threading.start": "starts a thread",
}


def main() -> None:
    job.THREADS = False  # jobs wait for an event loop that never runs, so each view is the first
    asyncio.set_event_loop(asyncio.new_event_loop())
    from .host import Host

    Host(lambda files: None)
    report, sys.stdout = sys.stdout, sys.stderr
    opened: list[dict[str, Any]] = []
    playing = threading.Event()

    def finish(**outcome: object) -> None:
        print(json.dumps(outcome), file=report, flush=True)
        os._exit(0)

    def stop_slow_players() -> None:
        playing.wait()
        cpu, wall = time.process_time(), time.monotonic()
        while time.process_time() < cpu + SECONDS and time.monotonic() < wall + 10 * SECONDS:
            time.sleep(0.05)
        finish(opened=opened)

    threading.Thread(target=stop_slow_players, daemon=True).start()
    threading.Thread.start = lambda self: sys.audit("threading.start")  # type: ignore[method-assign]
    sys.addaudithook(_refuse_what_a_page_lacks)
    subjects = []
    try:
        for packed in sys.stdin.read().split():
            subjects.append(unpack(packed))
            shown = subjects[-1].open(None)
            still = shown.picture(first=True)
            opened.append({"painted": _painted(shown), "still": still, "text": repr(shown)})
        playing.set()
        for board in (each for each in subjects if hasattr(each, "players")):
            _play(board)
    except BaseException as error:
        finish(error=_describe(error))
    finish(opened=opened)


def _painted(presenter: Presenter, id: str = "screen") -> dict[str, Any]:
    panels = {name: _painted(each, f"{id}/{name}") for name, each in presenter.panels.items()}
    return {"id": id, "bundle": presenter.bundle, "view": presenter.published(), "panels": panels}


def _play(board: Any) -> None:
    """A few random moves, each after asking the program on turn for its own."""
    from ...solver.levels import AI

    state, chance = board.start if board.match.outcome else board.match.state, Random(0)
    players = dict(zip(state.game.sides, board.players, strict=True))
    for _ in range(PLIES):
        if state.outcome:
            return
        if callable(player := players[state.turn]) and not isinstance(player, AI):
            player(state)
        state = state.play(chance.choice(state.legal_moves()))


def _refuse_what_a_page_lacks(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _ABSENT:
        raise OSError(f"it {_ABSENT[event]}")
    if event == "open" and isinstance(name := arguments[0], str | os.PathLike):
        path = Path(name).absolute()
        if not any(map(path.is_relative_to, _FOLDERS)) and path.exists():
            raise OSError(f"it opens the file {name}")


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if each.filename.startswith(FILE.partition("{")[0])]
    where = f" (in {own[-1].name}: {own[-1].line})" if own else ""
    return f"{type(error).__name__}: {error}{where}"


if __name__ == "__main__":
    main()
