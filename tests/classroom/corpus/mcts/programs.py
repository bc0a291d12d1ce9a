"""Right and wrong MCTS programs, as edits of the searches in this folder."""

import random
import re

import boardwidget as bw
from tests.classroom.corpus.programs import impatient, written

# Each fault, and what the report of it must say.
FAULTS = {
    "wrong side": "for the side that moved into|and yet returned",
    "no exploration": "no exploration term|explores too little",
    "wrong count": "as if (?!each node|every node|results)|Check the counts",
    "missed ending": "game is over|reaches a finished game|drawn game",
    "ignored budget": "one round for each playout",
}


def searches(file):
    return written(f"mcts/{file}", "mcts")


def faulty(edits):
    """For each fault, its programs. `edits` has a search and its edits for each of them."""
    return {
        fault: [
            base.edited(f"{base.name}: {pairs[0]!r} -> {pairs[1]!r}", *pairs, words=FAULTS[fault])
            for base, *pairs in programs
        ]
        for fault, programs in edits.items()
    }


def run(program, seed):
    """Check `program` with a constant from 0.5 to 2. The seed decides that, and its playouts."""
    random.seed(f"{program.name} {seed}")
    constant = round(random.uniform(0.5, 2), 2)
    varied = program.edited(program.name, "C = 1.4", f"C = {constant}")
    return constant, bw.check(impatient(varied.load()), "mcts", workers=0)


def error(program, report):
    """What is wrong with the report, or "". Only a faulty program has `words`."""
    if report.passed:
        return "false pass" if program.words else ""
    said = f"{report.failure.problem} {report.failure.hint}"
    if not program.words:
        return f"false failure: {said}"
    return "" if re.search(program.words, said) else f"another cause: {said}"
