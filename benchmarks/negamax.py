"""Time to depth 6, with reductions off, against easyAI's Negamax with its table."""

import time

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

import boardwidget as bw
from boardwidget.games.oustwit.engine.driver import Engine
from boardwidget.search.budget import Budget
from boardwidget.solver.knowledge import knowledge_of

from .duel import opening, position

DEPTH = 6


class Adapter(TwoPlayerGame):
    """Oustwit at its fastest for easyAI: bitboard rules, no copying, and a cheap evaluation."""

    def __init__(self, state):
        self.states, self.current_player, self.judge = (
            [state],
            1,
            knowledge_of(state.game).rule_of_thumb(),
        )

    def possible_moves(self):
        return list(self.states[-1].legal_moves())

    def make_move(self, move):
        self.states.append(self.states[-1].play(move))

    def unmake_move(self, move):
        self.states.pop()

    def is_over(self):
        return self.states[-1].outcome is not None

    def scoring(self):
        state = self.states[-1]
        if state.outcome:
            return 1000 if state.outcome.winner == state.turn else -1000
        return self.judge(state)

    def ttentry(self):
        state = self.states[-1]
        return state.red, state.blue, state.turn


def middle_games(count):
    """Ten plies into games of Medium, where nobody can force a win within the depth."""
    found = []
    for seed in range(1000):
        state = position(opening(seed))
        for _ in range(8):
            state = state if state.outcome else state.play(bw.AI("medium", seed=seed)(state))
        if not bw.solve(state, depth=DEPTH).result:
            found.append(state)
        if len(found) == count:
            break
    return found


def engine_time(state):
    started = time.perf_counter()
    engine = Engine(state, Budget(nodes=200_000))
    engine.work["node_limit"] = 1 << 62
    for depth in range(1, DEPTH + 1):
        engine.run(depth, selective=False)
    return time.perf_counter() - started


def easyai_time(state):
    started = time.perf_counter()
    Negamax(DEPTH, tt=TranspositionTable())(Adapter(state))
    return time.perf_counter() - started


if __name__ == "__main__":
    times = []
    for state in [bw.Oustwit().start(), *middle_games(5)]:
        ours, theirs = min(engine_time(state) for _ in range(3)), easyai_time(state)
        times.append((ours, theirs))
        print(f"  {ours * 1000:.0f} ms against {theirs:.1f} s: {theirs / ours:.0f}x", flush=True)
    ours, theirs = map(sum, zip(*times, strict=True))
    print(f"Time to depth {DEPTH}: {theirs / ours:.0f}x faster (target: 200x or more)")
