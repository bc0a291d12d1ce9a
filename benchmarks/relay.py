"""500 rooms at a move a second on one relay, against a bare WebSocket echo under the same load.

A delay runs from when a move was due to be sent until the opponent has it.
"""

import asyncio
import gc
import json
import random
import secrets
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median, quantiles

import psutil
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

import boardwidget as bw
from tests.online.rig import PROCESSES, Relay, free_port, quiet_move, until

ROOMS, SECONDS = 500, 15


async def ask(socket, type, **fields):
    await socket.send(json.dumps({"type": type, "ref": secrets.token_hex(8), **fields}))
    while (reply := json.loads(await socket.recv()))["type"] == "log":
        pass
    assert reply["type"] != "refused", reply


async def seat(pair):
    room, match = secrets.token_hex(16), bw.Match.from_moves("tictactoe").to_dict()
    for socket, how in zip(pair, ("host", "sit"), strict=True):
        mine = {"room": room, "secret": secrets.token_hex(32)}
        await ask(socket, how, name=how, match=match, **mine)
        await ask(socket, "enter", since=0, **mine)


async def play(pair, start, refereed):
    delays, state, revision = [], bw.TicTacToe().start(), 0
    for ply in range(SECONDS):
        mover, other, move = pair[ply % 2], pair[1 - ply % 2], quiet_move(state)
        request = {"type": "move", "ref": secrets.token_hex(8), "revision": revision, "move": move}
        await asyncio.sleep(start + ply - time.monotonic())
        await mover.send(json.dumps(request))
        while request["ref"] not in (text := await (other if refereed else mover).recv()):
            pass
        delays.append(1000 * (time.monotonic() - start - ply))
        if refereed:
            revision = json.loads(text)["head"] - 1
            while json.loads(await mover.recv())["type"] != "ok":
                pass
        state = state.play(move)
    return delays


async def load(url, process, refereed):
    async with asyncio.timeout(300), AsyncExitStack() as stack:

        async def dial():
            socket = await stack.enter_async_context(connect(url, compression=None))
            if refereed:
                await ask(socket, "hello", protocol=1, client=secrets.token_hex(8), token=None)
            return socket

        pairs = [(await dial(), await dial()) for _ in range(ROOMS)]
        if refereed:
            await asyncio.gather(*map(seat, pairs))
        gc.freeze()  # or this process's own collections would be counted against the server
        start, before = time.monotonic() + 1, sum(process.cpu_times()[:2])
        games = (play(pair, start + random.random(), refereed) for pair in pairs)
        delays = [delay for game in await asyncio.gather(*games) for delay in game]
        busy = (sum(process.cpu_times()[:2]) - before) / SECONDS
        return median(delays), quantiles(delays, n=100)[-1], process.memory_info().rss / 1e6, busy


def echo(port):
    async def repeat(socket):
        async for message in socket:
            await socket.send(message)

    async def run():
        async with serve(repeat, "127.0.0.1", port, compression=None) as server:
            await server.serve_forever()

    asyncio.run(run())


def main():
    bare = PROCESSES.Process(target=echo, args=(port := free_port(),), daemon=True)
    bare.start()
    process = psutil.Process(bare.pid)
    until(process.net_connections)
    plain = asyncio.run(load(f"ws://127.0.0.1:{port}", process, refereed=False))
    bare.kill()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Relay(Path(folder, "relay.sqlite3"), Path(folder, "log"))) as relay,
    ):
        ours = asyncio.run(load(relay.url, psutil.Process(relay.process.pid), refereed=True))
    for name, (p50, p99, megabytes, busy) in {"echo": plain, "relay": ours}.items():
        print(f"{name}: median {p50:.1f} ms, p99 {p99:.1f} ms, {megabytes:.0f} MB, {busy:.0%} busy")
    print("targets for the relay: p99 within 100 ms, at most 300 MB")
    print(f"relay against echo: median {ours[0] / plain[0]:.1f}×, p99 {ours[1] / plain[1]:.1f}×")


if __name__ == "__main__":
    main()
