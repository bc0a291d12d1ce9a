"""A folder of submissions through real processes, and assignments through nbgrader and Otter."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings

import boardwidget as bw
from boardwidget.cli import main
from tests.classroom.corpus.right import BASES
from tests.classroom.test_submissions import classes, folder_of, zipped

pytestmark = pytest.mark.slow
RIGHT = BASES["fail_soft"].source.replace("def fail_soft", "def my_search")
UNPRUNED = BASES["negamax"].source.replace("def negamax", "def my_search")
HANDOUT = "def my_search(state, depth, evaluate):\n    raise NotImplementedError\n"
NEEDS_MATH = RIGHT.replace("def my_search", "def inner") + (
    "\ndef my_search(state, depth, evaluate):\n"
    "    return inner(state, math_module.floor(depth), evaluate)\n"
)
COLAB = "from google.colab import drive\ndrive.mount('/content')\nimport math as math_module\n"
MOODLE = "{}_{}_assignsubmission_file/{}"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def right_work(outside):
    """Right searches, as students hand them in. A shell command would leave a file `outside`."""
    shell = [f"!touch {outside}", f"%%bash\ntouch {outside}", f"x = !touch {outside}", "%pip -V"]
    own_check = (
        "import boardwidget as bw\nopen('litter', 'w')\nassert bw.check(my_search, 'minimax')"
    )
    return {
        "adams_101_9001_search.py": "\ufeff" + RIGHT.replace("\n", "\r\n"),
        "cy_13_901_search.py": "from helpers import inner\nopen('data.txt')\nmy_search = inner",
        "cy_13_902_helpers-1.py": RIGHT.replace("my_search", "inner"),
        "cy_13_903_data.txt": "",
        "bo.zip": zipped({"hw/a-handout.py": HANDOUT, "hw/b.py": UNPRUNED, "hw/search.py": RIGHT}),
        "shell.ipynb": notebook(*shell, "print('hello')", "1 / 0", f"%%time\n{RIGHT}", own_check),
        "imported.ipynb": notebook(f"%%writefile s.py\n{RIGHT}", "from s import my_search"),
        "written.ipynb": notebook(f"%%writefile s.py\n{RIGHT}", "import s"),
        "colab.ipynb": notebook(COLAB, NEEDS_MATH),
        "colab-export.py": f"{COLAB}!pip install boardwidget\n{NEEDS_MATH}",
        "export.py": f"get_ipython().system('touch {outside}')\n{RIGHT}",
        "shows.py": f"# In[1]:\ndisplay(1)\n{RIGHT}",
        "stops.ipynb": notebook(RIGHT, "raise KeyboardInterrupt\ndel my_search", "exit()"),
        # Longer than loading may take, but it uses no processor time, as on a busy machine.
        "waits.ipynb": notebook("import time; time.sleep(6.5)", RIGHT),
        "good.py": RIGHT,
    }


FAULTS = {
    "baker": ("baker_LATE_102_9002_search-1.py", UNPRUNED, "prun"),
    "'=SUM(A1)": (MOODLE.format("=SUM(A1)", 103, "hw.py"), "while True: pass", "still running"),
    "Zoë <b>": (MOODLE.format("Zoë <b>", 104, "hw.py"), "import sys; sys.exit(0)", "SystemExit"),
    "Essay": (MOODLE.format("Essay", 105, "essay.pdf"), "", "no .py file"),
    "copies": ("copies.py", "from good import my_search", "No module named 'good'"),
    "interrupts": ("interrupts.py", "raise KeyboardInterrupt", "KeyboardInterrupt"),
    "prompts": ("prompts.py", "name = input('Name? ')", "asked for input"),
    "syntax": ("syntax.py", "def my_search(:", "SyntaxError"),
    "misnamed": ("misnamed.py", "def search(): ...", "named my_search. It defines search"),
    "crashes": ("crashes.py", "import os; os._exit(1)", "killed the process"),
    "hungry": ("hungry.py", "import time; x = b'x' * 900_000_000; time.sleep(60)", "much memory"),
    "damaged": ("damaged.ipynb", "{", "cannot be read as a notebook"),
    "lacks": ("lacks.ipynb", notebook("import absent as math_module", NEEDS_MATH), "'absent'"),
    "torn": ("torn.zip", "PK", "damaged"),
}


def test_every_submission_gets_a_row_and_a_page(tmp_path, capfd, monkeypatch):
    files = right_work(tmp_path / "shell-ran") | {path: code for path, code, _ in FAULTS.values()}
    folder = folder_of(tmp_path / "in", files | {"__MACOSX/._prompts.py": "", "di.pdf": ""})
    monkeypatch.syspath_prepend(folder)  # as in a notebook that is opened there

    options = ["--game=tictactoe", "--timeout=1", "--memory=600", "--workers=3", "--quiet"]
    options += ["--weights=best move=3, pruning=1", f"--output={tmp_path}/g.csv"]
    assert main(["grade", str(folder), "alphabeta", *options]) == 0
    rows, printed = read_csv(tmp_path / "g.csv"), capfd.readouterr().out
    right = {re.split(r"[_.]", path)[0] for path in right_work("")}
    assert rows.keys() == right | FAULTS.keys()
    assert {name: rows[name]["reason"] for name in right} == dict.fromkeys(right, "")
    assert {name for name, row in rows.items() if row["score"] == "1.0"} == right
    assert (rows["baker"]["score"], rows["baker"]["late"]) == ("0.75", "True")
    for name, (_, _, words) in FAULTS.items():
        assert words in rows[name]["reason"], rows[name]
    assert rows["bo"]["file"] == "hw/search.py"
    assert rows["bo"]["others"] == "hw/a-handout.py, hw/b.py (75%)"
    assert "di.pdf was left out" in printed and "hello" not in printed
    page = (tmp_path / "g-feedback" / rows["Zoë <b>"]["feedback"]).read_text(encoding="utf-8")
    assert "Zoë &lt;b&gt;: 0%" in page
    assert len(list((tmp_path / "g-feedback").glob("*.html"))) == len(rows)
    assert not list(tmp_path.rglob("litter")) and not (tmp_path / "shell-ran").exists()


@settings(max_examples=6, deadline=None, derandomize=True)
@given(classes(["def my_search(:", HANDOUT, UNPRUNED, RIGHT], most=3))
def test_each_student_gets_the_mark_of_their_own_best_file(tmp_path_factory, built):
    folder = folder_of(tmp_path_factory.mktemp("class"), built.files)
    weights = {"best move": 1, "pruning": 1}
    grades = bw.grade(folder, "alphabeta", game="tictactoe", weights=weights, progress=False)
    marks = {UNPRUNED: 0.5, RIGHT: 1}
    best = {name: max(marks.get(code, 0) for code in own) for name, own in built.answers.items()}
    assert sorted((each.student, each.score) for each in grades) == sorted(best.items())


def test_marking_again_keeps_each_page_with_its_student(tmp_path):
    def pages(*students):
        files = {MOODLE.format(name, id, "a.py"): f"raise OSError({id})" for name, id in students}
        folder = folder_of(tmp_path / f"class{len(students)}", files)
        bw.grade(folder, "minimax", game="tictactoe", progress=False).save(tmp_path / "g.csv")
        return {path.name: path.read_text() for path in (tmp_path / "g-feedback").glob("*.html")}

    first = pages(("Al Roy", 8), ("Cy", 9))
    (tmp_path / "g-feedback/notes.html").write_text("mine")
    second = pages(("Al Roy", 7), ("Al Roy", 8), ("al roy", 6))
    assert second["Al-Roy-8.html"] == first["Al-Roy-8.html"]
    assert second.keys() == {"Al-Roy-7.html", "Al-Roy-8.html", "al-roy-6.html", "notes.html"}


def test_a_csv_that_cannot_be_written_costs_nothing(tmp_path, monkeypatch, capsys):
    replace = Path.replace

    def locked(draft, target):  # as on Windows, while Excel has the file open
        if target.name == "grades.csv":
            raise PermissionError(13, "Permission denied")
        return replace(draft, target)

    sheet = "Student,ID,Section,Search (7)\nPoints Possible,,,10\nAnn,1,A,\n"
    folder_of(tmp_path, {"in/ann.py": UNPRUNED, "grades.csv": "earlier", "canvas.csv": sheet})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "replace", locked)
    options = ["--game=tictactoe", "--gradebook=canvas.csv", "--column=search", "--quiet"]
    assert main(["grade", "in", "minimax", *options]) == 1
    assert "saved as grades-2.csv instead" in capsys.readouterr().err
    assert Path("grades.csv").read_text() == "earlier"
    assert read_csv(Path("grades-2.csv"))["ann"]["score"] == "1.0"
    assert Path("grades-import.csv").read_text().endswith("Ann,1,A,10.00\n")
    assert Path("grades-feedback/ann.html").exists()


def test_the_manual_s_otter_test_gives_gradescope_part_marks(tmp_path):
    def otter(*arguments):
        command = [sys.executable, "-m", "otter", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    manual = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
    test = re.search(r"```py\n(# tests/search\.py.*?)```", manual, re.S)[1]
    folder_of(tmp_path, {"tests/search.py": test, "requirements.txt": "boardwidget"})
    otter("generate")
    cells = [nbformat.v4.new_code_cell(UNPRUNED)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "hw.ipynb")
    otter("run", "hw.ipynb")
    tests = json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))["tests"]
    (result,) = (each for each in tests if each["name"] == "search")
    assert (result["score"], result["max_score"]) == (6, 10)
    assert "which alpha-beta prunes" in result["output"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "no .py files"),
        ({"folder": "nowhere"}, "not a folder"),
        ({"function": "my search"}, "function takes a name"),
        ({"algorithm": "dijkstra"}, "'alphabeta'"),
        ({"layout": "blackboard"}, "The layout is one of"),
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
    assert scores == {"model": 11, "unpruned": 6, "blank": 0}
