"""A folder of submissions, through real processes, and an assignment through real nbgrader."""

import csv
import os
import subprocess
import sys

import nbformat
import pytest

import boardwidget as bw
from boardwidget.cli import main
from tests.browser.lab import write_notebook
from tests.classroom.corpus.right import BASES

pytestmark = pytest.mark.slow
RIGHT = BASES["fail_soft"].source.replace("def fail_soft", "def my_search")
UNPRUNED = BASES["negamax"].source.replace("def negamax", "def my_search")
MOODLE = "{}_{}_assignsubmission_file/{}"
FILES = {
    "adams_101_9001_search.py": "\ufeff" + RIGHT.replace("\n", "\r\n"),
    "baker_LATE_102_9002_search-1.py": UNPRUNED,
    MOODLE.format("=SUM(A1)", 103, "hw.py"): "while True: pass",
    MOODLE.format("Zoë <b>", 104, "hw.py"): "import sys; sys.exit(0)",
    MOODLE.format("Essay", 105, "essay.pdf"): "",
    "prompts.py": "name = input('Name? ')",
    "syntax.py": "def my_search(:",
    "misnamed.py": "def search(state, depth, evaluate): ...",
    "crashes.py": "import os; os._exit(1)",
    "hungry.py": "import time; held = b'x' * 900_000_000; time.sleep(60)",
    "damaged.ipynb": "{",
    "__MACOSX/._prompts.py": "",
}
REASONS = {
    "baker": "prun",
    "'=SUM(A1)": "still running",
    "Zoë <b>": "SystemExit",
    "Essay": "no .py file",
    "prompts": "asked for input",
    "syntax": "SyntaxError",
    "misnamed": "no function named my_search. It defines search",
    "crashes": "killed the process",
    "hungry": "too much memory",
    "damaged": "cannot be read as a notebook",
}


def test_every_submission_gets_a_row_and_a_page(tmp_path, capfd):
    folder = tmp_path / "in"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    cells = ["%pip install nothing\nprint('hello')", "1 / 0", f"%%time\n{RIGHT}"]
    cells += [
        "import boardwidget as bw\nopen('litter', 'w')\nassert bw.check(my_search, 'minimax')"
    ]
    write_notebook(folder / "notebook.ipynb", cells)

    options = ["--game=tictactoe", "--timeout=3", "--memory=600", "--quiet"]
    assert main(["grade", str(folder), "alphabeta", f"--output={tmp_path}/g.csv", *options]) == 0
    with (tmp_path / "g.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert rows.keys() == {"adams", "notebook", *REASONS}
    assert [name for name, row in rows.items() if row["score"] == "1.0"] == ["adams", "notebook"]
    assert 0.5 < float(rows["baker"]["score"]) < 1 and rows["baker"]["late"] == "True"
    for name, words in REASONS.items():
        assert words in rows[name]["reason"], rows[name]
    page = (tmp_path / "g-feedback" / rows["Zoë <b>"]["feedback"]).read_text(encoding="utf-8")
    assert "Zoë &lt;b&gt;: 0%" in page and len(list((tmp_path / "g-feedback").iterdir())) == 12
    assert "hello" not in capfd.readouterr().out and not list(tmp_path.rglob("litter"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "no .py files"),
        ({"folder": "nowhere"}, "not a folder"),
        ({"function": "my search"}, "function takes a name"),
        ({"algorithm": "mcts"}, "'minimax' or 'alphabeta'"),
    ],
)
def test_bad_input_is_refused(tmp_path, options, words):
    with pytest.raises(ValueError, match=words):
        bw.grade(**{"folder": tmp_path, "algorithm": "minimax"} | options)


def test_the_assignment_earns_partial_marks_in_nbgrader(tmp_path):
    def nbgrader(*arguments):
        environment = os.environ | {"JUPYTER_DATA_DIR": str(tmp_path / "jupyter")}
        command = [sys.executable, "-m", "nbgrader", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    main(["tutorials", str(tmp_path / "source/search"), "--assignment"])
    source = nbformat.read(path := tmp_path / "source/search/alphabeta.ipynb", 4)
    careless = 'bw.check(my_search, "alphabeta", game="tictactoe")'  # as an instructor might add
    metadata = {"nbgrader": source.cells[-1].metadata.nbgrader | {"grade_id": "bare", "points": 1}}
    source.cells.append(nbformat.v4.new_code_cell(careless, metadata=metadata))
    nbformat.write(source, path)
    nbgrader("generate_assignment", "search")

    answers = {"model": source.cells[2].source, "unpruned": UNPRUNED, "blank": None}
    for student, answer in answers.items():
        notebook = nbformat.read(tmp_path / "release/search/alphabeta.ipynb", 4)
        assert "NotImplementedError" in notebook.cells[2].source
        notebook.cells[2].source = answer or notebook.cells[2].source
        (folder := tmp_path / "submitted" / student / "search").mkdir(parents=True)
        nbformat.write(notebook, folder / "alphabeta.ipynb")
    nbgrader("autograde", "search", "--Execute.timeout=200")
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"model": 11, "unpruned": 8, "blank": 0}
