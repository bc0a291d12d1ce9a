"""Times the exam, and checks a sample of Oustwit's shipped answers with the proof checker.

python -m benchmarks.accuracy [--moves 200]
"""

import argparse
import time
from random import Random

import numpy as np

import boardwidget as bw
from boardwidget.learning.exam import proved
from boardwidget.solver.knowledge import knowledge_of


def time_every_position():
    chance = np.random.default_rng(1)
    first, second = (chance.standard_normal(size, np.float32) for size in ((54, 128), (128, 10)))

    def network(observations):
        outputs = np.maximum(observations.reshape(len(observations), -1) @ first, 0) @ second
        return abs(outputs[:, :9]), np.tanh(outputs[:, 9])

    for call in ("The first call, with loading and solving", "A later call"):
        started = time.process_time()
        report = bw.accuracy(network, "tictactoe", positions=None, progress=False)
        print(f"{call}: {report!r} in {time.process_time() - started:.2f} s (target: under 2 s)")


def check_oustwit(count):
    """The checker plays a proof out by the rules alone, so it shares nothing with the engine."""
    game, chance = bw.Oustwit(), Random(1)
    positions = proved.loads(game, knowledge_of(game).data_file(proved.FILE_NAME).read_bytes())
    confirmed = played_out = 0
    for index, (state, _, results) in enumerate(chance.sample(positions, count)):
        result = proved.WIN if index % 2 else proved.LOSS
        move = chance.choice([each for each in results if results[each] == result])
        proof = bw.proof(state.play(move), nodes=2_000_000, progress=False)
        report = proof.check()
        confirmed += report.passed and (proof.winner == state.turn) == (result == proved.WIN)
        played_out += report.positions
    print(f"Oustwit: {confirmed} of {count} moves confirmed, over {played_out:,} positions")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--moves", type=int, default=200, help="how many answers to check")
    given = parser.parse_args()
    time_every_position()
    check_oustwit(given.moves)
