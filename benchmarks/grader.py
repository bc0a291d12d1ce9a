"""The grader's false verdicts and its time, on the corpus in tests/classroom/corpus.

    python -m benchmarks.grader right wrong mutants held-out held-out-mutants fresh fresh-mutants
    python -m benchmarks.grader mcts-right mcts-wrong

A failure is true if the oracle finds a fault in the position that the report shows. A mutant's
pass is true if the oracle finds none in 1,000 positions of its own.

The MCTS groups are held out. Each run has its own seed, and a constant from 0.5 to 2.
"""

import re
import time
from argparse import ArgumentParser
from collections import Counter
from itertools import cycle, islice

import boardwidget as bw
from tests.classroom.corpus.mcts import held_out_edits
from tests.classroom.corpus.mcts import programs as mcts
from tests.classroom.corpus.oracle import objection
from tests.classroom.corpus.programs import impatient, mutants, written
from tests.classroom.corpus.right import BASES, RIGHT
from tests.classroom.corpus.wrong import WRONG

HELD_OUT = written("held_out.py", "alphabeta").values()
FRESH = written("fresh.py", "alphabeta").values()
# Each group, and whether its searches should pass. For a mutant, only the oracle knows.
GROUPS = {
    "right": (RIGHT.values(), True),
    "wrong": (WRONG.values(), False),
    "mutants": ((each for base in BASES.values() for each in mutants(base)), None),
    "held-out": (HELD_OUT, True),
    "held-out-mutants": ((each for base in HELD_OUT for each in mutants(base)), None),
    "fresh": (FRESH, True),
    "fresh-mutants": ((each for base in FRESH for each in mutants(base)), None),
}
# Each group's kinds of program, and how many runs each kind gets.
MCTS_GROUPS = {
    "mcts-right": ({"right": held_out_edits.RIGHT}, 600),
    "mcts-wrong": (held_out_edits.WRONG, 60),
}


def measure_mcts(kinds, runs, options):
    for kind, programs in kinds.items():
        counts, times = Counter(), []
        named = [each for each in programs if re.search(options.named, each.name)]
        for seed, program in enumerate(islice(cycle(named), runs // options.every)):
            started = time.process_time()
            constant, report = mcts.run(program, seed)
            times.append(time.process_time() - started)
            counts["passed" if report else "failed"] += 1
            if found := mcts.error(program, report):
                counts[found.partition(":")[0]] += 1
                print(f"  {program.name}, c={constant}, seed {seed}: {found}", flush=True)
        summarise(kind, counts, times)


def summarise(group, counts, times):
    if times:
        median = sorted(times)[len(times) // 2]
        spent = f"CPU {median:.1f} s median, {max(times):.1f} s at most"
        print(f"{group}: {dict(counts)}; {spent}", flush=True)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="+", choices=[*GROUPS, *MCTS_GROUPS])
    parser.add_argument("--every", type=int, default=1, help="take every Nth search")
    parser.add_argument("--named", default="", help="take those whose names match this")
    parser.add_argument("--game")
    options = parser.parse_args()
    for group in options.groups:
        if group in MCTS_GROUPS:
            measure_mcts(*MCTS_GROUPS[group], options)
            continue
        programs, right = GROUPS[group]
        counts, times = Counter(), []
        for program in [p for p in programs if re.search(options.named, p.name)][:: options.every]:
            function, started = impatient(program.load()), time.process_time()
            report = bw.check(function, program.algorithm, game=options.game, workers=0)
            times.append(time.process_time() - started)
            counts["passed" if report else "failed"] += 1
            if found := objection(program, report, right):
                counts[found.partition(":")[0]] += 1
                failure = report.failure
                said = failure and f"{failure.problem} {failure.hint} depth {failure.depth}"
                print(f"  {program.name}: {found}. {said or ''}", flush=True)
        summarise(group, counts, times)


if __name__ == "__main__":
    main()
