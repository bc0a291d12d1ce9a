"""Live examples. On GitHub one is a picture, and on the site the board or tree itself.

A picture in docs/pictures/live/ stands right under a Python block, and shows that block's last
expression. The block runs alone, with `bw` imported.
"""

import ast
import re
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import boardwidget as bw

EXAMPLE = re.compile(
    r"(?P<block>^```python\n(?P<code>(?:(?!```).*\n)*)```\n\n)"
    r"!\[.*\]\((?P<picture>\S*pictures/live/(?P<name>[\w-]+)\.svg)\)",
    re.M,
)


def publish_examples(text: str, folder: Path, runtime: Path | None) -> str:
    """Publish each of a page's examples under `folder`, and embed it in place of its picture."""

    def embed(example: re.Match[str]) -> str:
        path = folder / "docs" / "live" / f"{example['name']}.html"
        page = bw.publish(evaluate(example["code"]), path, runtime)
        url = example["picture"].replace("pictures/live/", "live/").removesuffix(".svg") + ".html"
        return example["block"] + page.embed(url)

    return EXAMPLE.sub(embed, text)


def evaluate(code: str) -> object:
    """Run a block as a cell would, and return what the cell would display."""
    *statements, last = ast.parse(code).body
    names = {"bw": bw}
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()):
        exec(compile(ast.Module(statements, []), "<example>", "exec"), names)
        return eval(compile(ast.Expression(last.value), "<example>", "eval"), names)
