"""Learn the engine's weights from nothing, by self-play: `python -m scripts.training OUT.npz`."""

import argparse
import pickle
import time
from pathlib import Path

import numpy as np

from boardwidget.games.oustwit.engine.network import FORMAT, NETWORK

from .model import Model
from .selfplay import EXAMPLE, generate

SEED = 1
BATCH = 1024
# Generations, and for each: new examples, nodes a move, examples kept, steps, peak learning rate.
SCHEDULE = [
    (6, 20_000, 100, 60_000, 150, 4e-3),
    (8, 60_000, 200, 300_000, 800, 4e-3),
    (5, 200_000, 400, 1_000_000, 3000, 3e-3),
    (2, 500_000, 600, 4_000_000, 8000, 2e-3),
]


def fit(model, examples, steps, rate, rng):
    """Train on random batches, at a rate that falls to nothing. Returns the closing losses."""
    batches = (examples.take(rng.integers(len(examples), size=BATCH)) for _ in range(steps))
    losses = [model.step(batch, rate * (1 - i / steps)) for i, batch in enumerate(batches)]
    return np.mean(losses[-100:], axis=0)


def save(model, path):
    network = model.quantised()
    np.savez_compressed(path, format=FORMAT, **{name: network[name] for name in NETWORK.names})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "output", type=Path, help="the weights file; a checkpoint is kept beside it"
    )
    output = parser.parse_args().output
    checkpoint = output.with_suffix(".checkpoint")
    if checkpoint.exists():
        done, rng, model, examples = pickle.loads(checkpoint.read_bytes())
    else:
        rng = np.random.default_rng(SEED)
        done, model, examples = 0, Model(rng), np.empty(0, EXAMPLE)

    generations = [stage[1:] for stage in SCHEDULE for _ in range(stage[0])]
    for number, (count, nodes, kept, steps, rate) in enumerate(generations[done:], done + 1):
        started = time.process_time()
        examples = np.concatenate([examples, generate(model.quantised(), count, nodes, rng)])[
            -kept:
        ]
        played = time.process_time()
        value_loss, move_loss = fit(model, examples, steps, rate, rng)
        save(model, output)
        checkpoint.write_bytes(pickle.dumps((number, rng, model, examples)))
        print(
            f"generation {number}: value loss {value_loss:.4f}, move loss {move_loss:.3f}, "
            f"{played - started:.0f} s of play, {time.process_time() - played:.0f} s of fitting",
            flush=True,
        )


if __name__ == "__main__":
    main()
