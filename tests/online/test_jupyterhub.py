"""Two users of a real JupyterHub, set up as docs/relay.md says."""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from websockets.sync.client import connect

from tests.online.network import ROOT
from tests.online.rig import TIMEOUT, free_port, until

pytestmark = pytest.mark.slow

USERS = ("student1", "student2")


class JupyterHub:
    def __init__(self, address, token):
        self.address, self.headers = address, {"Authorization": f"token {token}"}

    def api(self, path, method="GET"):
        body = b"{}" if method == "POST" else None
        request = urllib.request.Request(f"http://{self.address}{path}", body, self.headers)
        request.method = method
        with urllib.request.urlopen(request, timeout=TIMEOUT) as reply:
            return json.loads(reply.read() or "null")

    def is_up(self):
        with suppress(OSError):
            return self.api("/hub/api/users")
        return False

    @contextmanager
    def kernel(self, user):
        """A new kernel on that user's server, as a function from an expression to its value."""
        until(lambda: self.api(f"/hub/api/users/{user}")["server"], f"{user}'s server")
        path = f"/user/{user}/api/kernels"
        path += "/" + self.api(path, "POST")["id"]
        url = f"ws://{self.address}{path}/channels"
        with connect(url, additional_headers=self.headers, proxy=None, open_timeout=TIMEOUT) as ws:
            yield lambda code, value="None": evaluate(ws, code, value)
        self.api(path, "DELETE")


def evaluate(socket, code, value):
    header = {"msg_id": secrets.token_hex(8), "msg_type": "execute_request", "version": "5.3"}
    content = {"code": code, "silent": False, "user_expressions": {"value": value}}
    request = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
    socket.send(json.dumps(request | {"channel": "shell"}))
    while (reply := json.loads(socket.recv(TIMEOUT)))["msg_type"] != "execute_reply":
        pass
    assert reply["content"]["status"] == "ok", reply["content"]["evalue"]
    return ast.literal_eval(reply["content"]["user_expressions"]["value"]["data"]["text/plain"])


@contextmanager
def jupyterhub(folder, environment):
    folders = [Path(sys.executable).parent, ROOT / "js/node_modules/.bin", *os.get_exec_path()]
    path = os.pathsep.join(map(str, folders))
    assert shutil.which("configurable-http-proxy", path=path), "Run `npm ci` in js/ first."
    hub = JupyterHub(f"127.0.0.1:{free_port()}", secrets.token_hex(16))
    scopes = ["admin:users", "admin:servers", "access:servers"]
    settings = {
        "JupyterHub": {
            "bind_url": f"http://{hub.address}",
            "hub_bind_url": f"http://127.0.0.1:{free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
            "services": [{"name": "tests", "api_token": hub.headers["Authorization"].split()[1]}],
            "load_roles": [{"name": "tests", "services": ["tests"], "scopes": scopes}],
            "tornado_settings": {"slow_spawn_timeout": 0},
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{free_port()}"},
        "Authenticator": {"allowed_users": USERS, "allow_all": False},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{folder}/{{username}}"},
        "Spawner": {
            "environment": environment | {"PATH": path, "PYTHONPATH": str(ROOT)},
            "args": ["--allow-root", "--ServerApp.reraise_server_extension_failures=False"],
            "http_timeout": 2 * TIMEOUT,
        },
    }
    (folder / "hub.json").write_text(json.dumps(settings))
    with (folder / "hub.log").open("w") as log:
        command = [sys.executable, "-m", "jupyterhub", "--config", "hub.json"]
        variables = os.environ | {"PATH": path}
        server = subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log)
    try:
        until(lambda: hub.is_up() or server.poll() is not None, "the hub")
        assert server.poll() is None, (folder / "hub.log").read_text()
        yield hub
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in [*psutil.Process(server.pid).children(recursive=True), server]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


def test_two_users_play_under_their_own_names_and_keep_their_own_seats(make_world, tmp_path):
    [relay] = make_world("relay", "--token", "class").relays
    environment = {"BOARDWIDGET_SERVER": relay.url, "BOARDWIDGET_TOKEN": "class"}
    with jupyterhub(tmp_path, environment) as hub, ExitStack() as stack:
        for user in USERS:
            hub.api(f"/hub/api/users/{user}/server", "POST")
        host = stack.enter_context(hub.kernel("student1"))
        id = host("import boardwidget as bw; board = bw.host('oustwit')", "board.room.id")
        host("board.play('c3')")
        join = f"import boardwidget as bw; board = bw.join({id!r})"
        with hub.kernel("student2") as guest:
            assert guest(join, "board.room.names") == {"red": "student1", "blue": "student2"}
            guest("board.play('e5')")
        host("board.wait(60); board.play('a1')")

        guest = stack.enter_context(hub.kernel("student2"))  # the first was shut down
        assert guest(join, "board.room.side, board.moves") == ("blue", ("c3", "e5", "a1"))
        guest("board.resign()")
        host("board.wait(60); board.close()")
        results = "[(row.opponent, row.result) for row in bw.matches().rows]"
        assert host("pass", results) == [("student2", "won")]
        assert guest("board.close()", results) == [("student1", "lost")]
    for user in USERS:
        assert len(list((tmp_path / user).rglob("seats/*.json"))) == 1
