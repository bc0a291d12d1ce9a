"""Doing a notebook's exercises as a student does: edit a shipped cell, and run it again.

student = Student("05-minimax")
student.run_until("## Exercises")
student.edit("def value(", "else min(values)", "else max(values)")
assert "Failed" in student.run("bw.check(minimax").text
"""

import ast
import io
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

COURSE = Path(__file__).parents[2] / "notebooks"


class Output(NamedTuple):
    value: Any  # of the cell's last expression
    text: str  # all that the student reads: prints, the value, and the error
    error: Exception | None


class Student:
    """Runs cells in this process. A cell is named by a piece of text that only it holds."""

    def __init__(self, notebook):
        self.cells = nbformat.read(COURSE / f"{notebook}.ipynb", 4).cells
        self.names = {"__name__": "__main__", "display": print}

    def run_until(self, text=None):
        """Run every code cell above the one with `text`, or all. None may fail."""
        for cell in self.cells[: self.cells.index(self.cell(text)) if text else None]:
            if cell.cell_type == "code" and (error := self._run(cell.source).error):
                raise error

    def run(self, text):
        return self._run(self.cell(text).source)

    def edit(self, text, old, new):
        """Replace `old` in the cell with `text`, and run it. The edit stays."""
        cell = self.cell(text)
        assert cell.source.count(old) == 1, f"{old!r} is not in the cell just once"
        cell.source = cell.source.replace(old, new)
        return self._run(cell.source)

    def cell(self, text):
        found = [cell for cell in self.cells if text in cell.source]
        assert len(found) == 1, f"{len(found)} cells hold {text!r}"
        return found[0]

    def _run(self, source):
        tree, value, error = ast.parse(source), None, None
        last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
        with redirect_stdout(io.StringIO()) as printed:
            try:
                exec(compile(tree, "<cell>", "exec"), self.names)
                if last:
                    value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), self.names)
            except Exception as raised:
                error = raised
                print(f"{type(error).__name__}: {error}")
        shown = "" if value is None else repr(value)
        return Output(value, printed.getvalue() + shown, error)
