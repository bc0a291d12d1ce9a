"""A class's sheets and keys: 100 students, for the usual question and for the largest."""

import tempfile
from pathlib import Path
from time import perf_counter, process_time

import boardwidget as bw

STUDENTS = [f"s{number:04}" for number in range(100)]
QUESTIONS = [("alphabeta", 3, 3), ("alphabeta", 4, 3), ("expectimax", 6, 2)]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for algorithm, depth, branching in QUESTIONS:
            started, used = perf_counter(), process_time()
            exercise = bw.exercise(algorithm, depth=depth, branching=branching)
            made = exercise.sheets(STUDENTS, Path(folder, "quiz.pdf"))
            print(
                f"{algorithm}, {branching**depth} leaves: {len(made.rows())} sheets and their keys "
                f"in {perf_counter() - started:.1f} s (target 30 s), "
                f"{process_time() - used:.1f} s of processor time"
            )
