"""A thousand faults, over the three links: `python -m benchmarks.faults [COUNT] [SEED]`."""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.online.faults import play_through_faults
from tests.online.rig import Postgres, World

SHARES = {"local": 0.25, "relay": 0.35, "postgres": 0.4}


def main(count=1_000, seed=1):
    struck = Counter()
    with closing(Postgres()) as postgres:
        for link, share in SHARES.items():
            with (
                tempfile.TemporaryDirectory() as folder,
                closing(World(link, Path(folder), postgres)) as world,
            ):
                faults = play_through_faults(world, round(count * share), seed)
            print(f"{link}: {dict(sorted(faults.items()))}", flush=True)
            struck += faults
    # A lost or doubled move, or a disagreement, has raised by now.
    print(
        f"{struck.total():,} faults: no move lost or doubled, and the boards agree (target: same)"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
