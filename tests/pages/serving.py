"""A plain file server on loopback. Benchmarks use it too."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

RUNTIME = Path(__file__).parents[2] / "js" / "node_modules" / "pyodide"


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
