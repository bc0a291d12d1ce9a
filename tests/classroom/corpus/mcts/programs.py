"""Right and wrong MCTS programs, as edits of the searches in this folder."""

from tests.classroom.corpus.programs import written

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


def with_constants(programs, constants):
    return [
        each.edited(f"{each.name}, c={c}", "C = 1.4", f"C = {c}", words=each.words)
        for each in programs
        for c in constants
    ]
