"""Real kernels, relays and databases on loopback, for tests and benchmarks."""

import ast
import asyncio
import multiprocessing
import os
import random
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
import warnings
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
import sqlalchemy as sa

import boardwidget as bw
from boardwidget.cli import main
from boardwidget.online.server import relay
from boardwidget.online.server.hub import Hub
from boardwidget.online.server.limits import Limits
from boardwidget.storage.url import connect

TIMEOUT = 60  # seconds; only a failing test waits this long
LINKS = ("local", "relay", "postgres")

# A process forked from a warm one starts in milliseconds, so that killing thousands is practical.
PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
WARM = "boardwidget.online.server.relay boardwidget.online.client.lobby boardwidget.widgets.online"
WARM += " psycopg sqlalchemy.dialects.sqlite sqlalchemy.dialects.postgresql pytest"
multiprocessing.set_forkserver_preload(WARM.split())


def until(condition, what=""):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting for {what or condition}"
        time.sleep(0.005)
    return result


def free_port():
    """One below the range that the system hands out, so it stays free while a server restarts."""
    while True:
        port = random.SystemRandom().randrange(20_000, 30_000)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def sql(world, statement):
    with closing(connect(world.database)) as database, database.transaction(write=True) as line:
        line.execute(sa.text(statement))


def quiet_move(state, chance=random):
    """A move after which the game goes on. Vanishing tic-tac-toe always has one."""
    return chance.choice([move for move in state.legal_moves() if not state.play(move).outcome])


def _kernel(pipe, environment):
    for name in ("BOARDWIDGET_SERVER", "BOARDWIDGET_TOKEN", "JPY_SESSION_NAME"):
        os.environ.pop(name, None)
    os.environ.update(environment)
    warnings.simplefilter("error")
    names = {"bw": bw, "until": until, "time": time}
    while True:
        try:
            tree = ast.parse(pipe.recv())
        except EOFError:
            return
        last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
        try:
            exec(compile(tree, "cell", "exec"), names)
            pipe.send(last and eval(compile(ast.Expression(last.value), "cell", "eval"), names))
        except Exception as error:
            pipe.send(error)


class Kernel:
    """Another Python process. `kernel(code)` gives the last expression's value, or raises."""

    def __init__(self, **environment):
        self.environment = environment
        self._start()

    def _start(self):
        self._pipe, theirs = PROCESSES.Pipe()
        self.process = PROCESSES.Process(target=_kernel, args=(theirs, self.environment))
        self.process.daemon = True
        self.process.start()
        theirs.close()

    def __call__(self, code):
        self.begin(code)
        return self.result()

    def begin(self, code):
        self._pipe.send(code)

    def result(self, timeout=2 * TIMEOUT):
        assert self._pipe.poll(timeout), "the kernel does not answer"
        if isinstance(value := self._pipe.recv(), Exception):
            raise value
        return value

    def until(self, condition):
        self(f"until(lambda: bool({condition}), {condition!r})")

    def kill(self):
        self.process.kill()
        self.process.join()

    def restart(self):
        self.close()
        self._start()

    def close(self):
        self.kill()
        self._pipe.close()


def _relay(arguments, log):
    with log.open("a", buffering=1) as sys.stdout:
        sys.stderr = sys.stdout
        sys.exit(main(["serve", *arguments]))


class Relay:
    """`boardwidget serve`, in a process of its own."""

    def __init__(self, database, log, *options):
        self.port, self.log = free_port(), log
        self.url = f"ws://127.0.0.1:{self.port}"
        self.arguments = ["--port", str(self.port), "--database", str(database), *options]
        self.start()

    def start(self):
        self.process = PROCESSES.Process(target=_relay, args=(self.arguments, self.log))
        self.process.daemon = True
        self.process.start()
        until(lambda: self.healthy() or not self.process.is_alive())
        assert self.process.is_alive(), self.log.read_text()

    def healthy(self):
        with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{self.port}/health"):
            return True
        return False

    def close(self):
        self.process.kill()
        self.process.join()


@contextmanager
def running(database, token=None, behind_proxy=False, idle=3600, **limits):
    """A relay on a thread of this process, where a test can look inside it."""
    started = Future()

    async def serve(server):
        stop = asyncio.Event()
        async with server.listening("127.0.0.1", 0) as server.url:
            started.set_result((asyncio.get_running_loop(), stop))
            await stop.wait()

    with Hub(database, idle) as hub:
        server = relay.Relay(hub, token=token, behind_proxy=behind_proxy, limits=Limits(**limits))
        thread = threading.Thread(target=asyncio.run, args=(serve(server),))
        thread.start()
        loop, stop = started.result(TIMEOUT)
        try:
            yield server
        finally:
            loop.call_soon_threadsafe(stop.set)
            thread.join()


class Postgres:
    """A cluster of its own, from the system's PostgreSQL. It does not run as root."""

    def __init__(self):
        folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin")), *os.get_exec_path()]
        initdb = shutil.which("initdb", path=os.pathsep.join(map(str, folders)))
        assert initdb, "These tests need PostgreSQL: apt-get install postgresql"
        self._programs, self.port = Path(initdb).parent, free_port()
        self._folder = tempfile.mkdtemp(prefix="boardwidget-postgres-")
        self._user = "postgres" if sys.platform != "win32" and os.getuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=tester", "--encoding=UTF8")
        self.start()

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", f"{self._folder}/data", *arguments]
        done = subprocess.run(command, user=self._user, cwd=self._folder, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "--wait", "-l", f"{self._folder}/log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        """The URL of an empty schema, which is much quicker to make than a database."""
        url, name = f"postgresql://tester@127.0.0.1:{self.port}/postgres", secrets.token_hex(6)
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA s{name}")
        return f"{url}?options=-csearch_path%3Ds{name}"

    def close(self):
        self.crash()
        shutil.rmtree(self._folder)


class World:
    """One of the three links. With relays, each kernel is another user, and with PostgreSQL,
    one kernel after another uses a different relay."""

    def __init__(self, link, folder, postgres=None, options=()):
        self.link, self.folder, self.postgres = link, folder, postgres
        self.kernels = []
        if link == "postgres":
            self.database = postgres.new_database()
        else:
            self.database = folder / ("user/rooms.sqlite3" if link == "local" else "relay.sqlite3")
        logs = [folder / f"relay{number}.log" for number in range(LINKS.index(link))]
        self.relays = [Relay(self.database, log, *options) for log in logs]

    def kernel(self, **environment):
        number = len(self.kernels)
        usual = {"BOARDWIDGET_HOME": str(self.folder / f"user{number if self.relays else ''}")}
        if self.relays:
            usual["BOARDWIDGET_SERVER"] = self.relays[number % len(self.relays)].url
        self.kernels.append(Kernel(**usual | environment))
        return self.kernels[-1]

    def pair(self, game="oustwit"):
        """Two kernels, each with a `board` in one room and its `id`."""
        host, guest = self.kernel(), self.kernel()
        id = host(f"board = bw.host({game!r}); id = board.room.id; id")
        guest(f"id = {id!r}; board = bw.join(id)")
        host.until("all(board.room.names.values())")
        return host, guest, id

    def close(self):
        for each in (*self.kernels, *self.relays):
            each.close()
