"""Live examples. On GitHub one is a picture, and on the site the board or tree itself.

A picture in docs/pictures/live/ stands right under a Python block, and shows that block's last
expression. The block runs alone, with `bw` imported.
"""

import ast
import re
from contextlib import chdir, redirect_stdout
from io import StringIO
from tempfile import TemporaryDirectory

import boardwidget as bw

EXAMPLE = re.compile(
    r"(?P<block>^```python\n(?P<code>(?:(?!```).*\n)*)```\n\n)"
    r"!\[(?P<alt>.*)\]\((?P<picture>\S*pictures/live/(?P<name>[\w-]+)\.svg)\)",
    re.M,
)


def evaluate(code: str) -> object:
    """Run a block as a cell would, and return what the cell would display."""
    *statements, last = ast.parse(code).body
    names = {"bw": bw}
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()):
        exec(compile(ast.Module(statements, []), "<example>", "exec"), names)
        return eval(compile(ast.Expression(last.value), "<example>", "eval"), names)
