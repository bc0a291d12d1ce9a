"""Validates the whole course with strict nbval three times, each under another hash seed."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]


def validate(seed):
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"PYTHONHASHSEED": str(seed), "BOARDWIDGET_HOME": home}
        command = [sys.executable, "-m", "pytest", "-q", "--nbval", "notebooks"]
        started = time.perf_counter()
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    seconds, verdict = time.perf_counter() - started, done.stdout.splitlines()[-1]
    print(f"hash seed {seed}: {verdict}; {seconds:.0f} s (target: all pass, under 180 s)")
    if done.returncode:
        print(done.stdout)
    return done.returncode


if __name__ == "__main__":
    sys.exit(max(validate(seed) for seed in (1, 2, 3)))
