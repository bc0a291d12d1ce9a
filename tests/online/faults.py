"""A game between two real kernels, with a fault thrown at every move."""

import random
import socket
import time
from collections import Counter
from contextlib import suppress

import boardwidget as bw
from boardwidget.online.client import link, transport
from tests.online.rig import quiet_move

ON_THE_LINE = ("cut connection", "lost request", "lost acknowledgement", "duplicate message")
FAULTS = {
    "local": (*ON_THE_LINE, "killed kernel"),
    "relay": (*ON_THE_LINE, "killed kernel", "killed relay"),
    "postgres": (*ON_THE_LINE, "killed kernel", "killed relay", "restarted database"),
}


class Saboteur:
    """Lives in a kernel, and spoils the next move that crosses its line."""

    def __init__(self):
        self.fault, self.variant, self._ref = None, 0, None
        self._send, self._receive = transport.Connection.send, transport.Connection.receive
        transport.Connection.send = lambda line, request: self.send(line, request)
        transport.Connection.receive = lambda line, timeout: self.receive(line, timeout)
        link.RESEND = 0.1  # only so that a thousand faults take less long

    def send(self, line, request):
        fault = self.fault if request["type"] == "move" else None
        if fault == "lost acknowledgement":
            self._ref = request["ref"]
        elif fault:
            self.fault = None
        if fault == "cut connection" and self.variant:
            cut(line)
        if fault != "lost request":
            self._send(line, request)
        if fault == "duplicate message":
            self._send(line, request)
        if fault == "cut connection":
            cut(line)

    def receive(self, line, timeout):
        message = self._receive(line, timeout)
        if self.fault == "lost acknowledgement" and self._ref and message:
            if message.get("ref") == self._ref:
                self.fault = self._ref = None
                if self.variant:
                    cut(line)
                return None
            if self.variant:  # nothing at all gets back, not even the entry
                return None
        return message


def cut(line):
    """Without a goodbye, where there is a socket."""
    if isinstance(line, transport._Socket):
        with suppress(OSError):
            line._socket.socket.shutdown(socket.SHUT_RDWR)
    else:
        line._inbox.put("")


SABOTAGE = "from tests.online.faults import Saboteur; saboteur = Saboteur()"


def play_through_faults(world, count, seed):
    """Returns how many faults of each kind struck. Fails if a move is ever lost or doubled."""
    chance, kinds = random.Random(seed), FAULTS[world.link]
    faults = [kinds[number % len(kinds)] for number in range(count)]
    chance.shuffle(faults)
    *kernels, id = world.pair("tictactoe")
    for kernel in kernels:
        kernel(SABOTAGE)
    truth = bw.Match.from_moves("tictactoe")

    for fault in faults:
        mover, move = kernels[len(truth.moves) % 2], quiet_move(truth.state, chance)
        mover.until("board.room.connected")
        if fault in ON_THE_LINE:
            mover(f"saboteur.variant, saboteur.fault = {chance.randrange(2)}, {fault!r}")
        mover.begin(f"board.play({move!r})")
        time.sleep(chance.uniform(0, 0.006))  # before, during or after the commit
        victim = _strike(fault, world, chance)
        try:
            mover.result()
            acknowledged = True
        except (EOFError, ConnectionError):
            assert victim is mover
            acknowledged = False
        if victim:
            victim.restart()
            victim(f"board = bw.join({id!r}); {SABOTAGE}")
        assert mover("saboteur.fault") is None, f"the {fault} did not happen"

        if not acknowledged:  # it may be made, lost or still on its way; the player tries again
            with suppress(bw.IllegalMove):
                mover(f"len(board.moves) == {len(truth.moves)} and board.play({move!r})")
        truth = truth.play(move)
        for kernel in kernels:
            kernel.until(f"len(board.moves) >= {len(truth.moves)}")
            assert kernel("board.moves") == truth.moves, f"after a {fault}"

    for kernel in kernels:
        assert kernel("board.close(); bw.matches()[0].moves") == truth.moves
    assert world.kernel()(f"bw.watch({id!r}).moves") == truth.moves
    return Counter(faults)


def _strike(fault, world, chance):
    """Returns the kernel that it killed, if any."""
    if fault == "killed kernel":
        victim = chance.choice(world.kernels)
        victim.kill()
        return victim
    if fault == "killed relay":
        relay = chance.choice(world.relays)
        relay.close()
        relay.start()
    elif fault == "restarted database":
        world.postgres.crash()
        world.postgres.start()
    return None
