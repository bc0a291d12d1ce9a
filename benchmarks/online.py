"""Two real kernels: how soon a move arrives, what it costs, and what waiting costs."""

import random
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles

import boardwidget as bw
from boardwidget.online.client.saved import summaries
from boardwidget.online.server.store import Store
from boardwidget.storage.url import connect
from tests.online.rig import LINKS, Postgres, World, quiet_move

MOVES, PAIRS, IDLE_SECONDS, SAVED = 200, 60, 9, 100_000
HEAR = "heard = {}; board.observe(lambda c: heard.setdefault(len(c.new), time.time()), 'moves')"
COPIES = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < {SAVED})"
KEY = "printf('%08x%024x', i * 2654435761 % 4294967296, i)"  # scattered, as real keys are


class Game:
    """A game of vanishing tic-tac-toe that never ends."""

    def __init__(self, world, plies=10):
        self.world, self.state, self.plies = world, bw.TicTacToe().start(), 0
        self.kernels = world.pair("tictactoe")[:2]
        room, seq = self.kernels[0]("log = board._table.authority.link._log; log.key, len(log)")
        moves = [{"type": "move", "seat": ply % 2, "move": self._next()} for ply in range(plies)]
        with closing(connect(world.database)) as database, database.transaction(write=True) as line:
            Store(line).append([(room, at, move) for at, move in enumerate(moves, seq)])
        for kernel in self.kernels:
            kernel.until(f"len(board.moves) == {plies}")
            kernel(HEAR)

    def _next(self):
        move = quiet_move(self.state)
        self.state, self.plies = self.state.play(move), self.plies + 1
        return move

    def move(self):
        """Seconds until `play` returned, and until the other kernel's observer was called."""
        mover, other = self.kernels[self.plies % 2], self.kernels[1 - self.plies % 2]
        time.sleep(random.uniform(0, 0.025))  # out of step with any polling
        play = f"began = time.time(); board.play({self._next()!r}); began, time.time()"
        began, returned = mover(play)
        return returned - began, other(f"until(lambda: heard.get({self.plies}))") - began

    def add_saved_matches(self):
        """Copies of this ten-move match, in the referee's store and in each player's own."""
        copy = f"{COPIES} INSERT INTO room_entries (room, seq, entry)"
        jobs = [(self.world.database, f"{copy} SELECT {KEY}, seq, entry FROM n, room_entries")]
        for path in self.world.folder.glob("*/matches.sqlite3"):
            rest = ", ".join(f'"{each.name}"' for each in summaries.c if each.name != "room")
            jobs += [
                (path, f"{COPIES} INSERT INTO entries SELECT {KEY}, seq, entry FROM n, entries"),
                (path, f"{COPIES} INSERT INTO matches SELECT {KEY}, {rest} FROM n, matches"),
            ]
        for path, statement in jobs:
            with closing(connect(path)) as database, database.transaction(write=True) as line:
                line.exec_driver_sql(f"{statement} ORDER BY 1")
        assert self.kernels[0]("len(bw.matches())") == SAVED + 1
        for kernel in self.kernels:
            kernel("board._table.authority.catch_up()")


def arrival(link, game):
    delays = [1000 * game.move()[1] for _ in range(MOVES)]
    p95 = quantiles(delays, n=20)[-1]
    print(f"{link}: a move arrives in {median(delays):.1f} ms, p95 {p95:.1f} ms (target: 50)")


def idle(link, game):
    spent = f"t = time.process_time(); time.sleep({IDLE_SECONDS}); time.process_time() - t"
    share = game.kernels[0](spent) / IDLE_SECONDS
    print(f"{link}: an idle board uses {share:.2%} of a core (target: under 1%)")


def cost(link, new_world):
    games = young, old, crowded = Game(new_world()), Game(new_world(), 2_000), Game(new_world())
    crowded.add_saved_matches()
    costs = {game: [] for game in games}
    for _ in range(PAIRS):  # in turns, so that all three meet the same noise
        for game in games:
            costs[game].append(1000 * game.move()[0])
    base = median(costs[young])
    print(f"{link}: play() takes {base:.1f} ms from ply 10, with no saved match")
    for game, what in ((old, "from ply 2,000"), (crowded, f"with {SAVED:,} saved matches")):
        print(f"{link}: {median(costs[game]) / base:.2f}× that {what} (target: at most 1.5×)")


def main():
    with closing(Postgres()) as postgres:
        for link in LINKS:
            with ExitStack() as stack:

                def new_world(link=link, stack=stack):
                    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                    return stack.enter_context(closing(World(link, folder, postgres)))

                game = Game(new_world())
                arrival(link, game)
                idle(link, game)
                game.world.close()
                if link != "postgres":
                    cost(link, new_world)


if __name__ == "__main__":
    main()
