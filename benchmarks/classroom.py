"""A class on two cores: seven Swiss rounds of 100 quick bots, and marking 20 searches."""

import json
import tempfile
from pathlib import Path
from time import perf_counter

import boardwidget as bw
from tests.classroom.corpus.right import RIGHT

BOT = "import boardwidget as bw\nbot = bw.AI({level}, seed={number})\n"
STUDENTS = 20

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for number in range(100):
            Path(folder, f"{number}.py").write_text(BOT.format(level=1 + number % 2, number=number))
        started = perf_counter()
        result = bw.tournament("oustwit", folder, pairing="swiss", rounds=7, seed=1, progress=False)
        assert not any(each.forfeits for each in result.standings)
        print(f"{len(result.matches)} games in {perf_counter() - started:.0f} s (target 120 s)")
    with tempfile.TemporaryDirectory() as folder:
        programs = [each for each in RIGHT.values() if each.algorithm == "alphabeta"][:STUDENTS]
        for number, each in enumerate(programs):
            source = f"{each.source}\nmy_search = {each.function}\n"
            notebook = json.dumps({"cells": [{"cell_type": "code", "source": source}]})
            suffix, text = (".ipynb", notebook) if number % 2 else (".py", source)
            Path(folder, f"{number}{suffix}").write_text(text, encoding="utf-8")
        started = perf_counter()
        grades = bw.grade(folder, "alphabeta", workers=2, progress=False)
        seconds = (perf_counter() - started) / len(programs)
        assert [each.score for each in grades] == [1] * len(programs), grades
        print(f"Marking: {seconds:.2f} s a student (target 2 s)")
