"""A plain file server on loopback. Benchmarks use it too."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

RUNTIME = Path(__file__).parents[2] / "js" / "node_modules" / "pyodide"
OWN_GAME = """
from dataclasses import dataclass

import boardwidget as bw


class Crowded(bw.Game):
    name, size, sides = "crowded", 4, ("red", "blue")

    def start(self):
        return CrowdedState(self, ())


def touch(one, other):
    return abs(ord(one[0]) - ord(other[0])) + abs(int(one[1:]) - int(other[1:])) <= 1


@dataclass(frozen=True, repr=False)
class CrowdedState(bw.State):
    game: Crowded
    placed: tuple

    @property
    def turn(self):
        return self.game.sides[len(self.placed) % 2]

    @property
    def outcome(self):
        if not self.legal_moves():
            return bw.Outcome(self.game.opponent(self.turn), "no room is left")

    def at(self, square):
        if square in self.placed:
            return self.game.sides[self.placed.index(square) % 2]

    def legal_moves(self):
        squares = self.game.squares
        return tuple(each for each in squares if not any(touch(each, p) for p in self.placed))

    def play(self, move):
        return CrowdedState(self.game, (*self.placed, self.parse_move(move)))
"""


class Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """Like an old server, it may know only the types that every server does."""
        known = self.server.modern or path.endswith((".html", ".js", ".css"))
        return super().guess_type(path) if known else "application/octet-stream"

    def send_head(self):
        self.server.requests.append(self.path)
        if self.path.endswith(".wasm"):
            self.server.runtime_allowed.wait()
        return super().send_head()

    def log_message(self, *message):
        pass


@contextmanager
def file_server(folder, modern=True):
    """It has its `url` and the `requests` so far. Clearing `runtime_allowed` holds Python back."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        server.url, server.folder = f"http://127.0.0.1:{server.server_port}", Path(folder)
        server.requests, server.runtime_allowed, server.modern = [], threading.Event(), modern
        server.handle_error = lambda *request: None  # a page that closes drops its connections
        server.runtime_allowed.set()
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.runtime_allowed.set()
            server.shutdown()
