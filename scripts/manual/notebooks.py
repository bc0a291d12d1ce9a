"""The course's notebooks as pages, from their stored outputs."""

import re
import shutil
from pathlib import Path

import nbformat

from . import ROOT

CONTENTS = """\
# The notebooks

These pages show what each cell gave, with pictures in place of boards. To run the cells and play
on the boards, [open the course in JupyterLab](docs/teaching.md#the-course).

```{toctree}
:glob:
:maxdepth: 1

notebooks/*
```
"""
NOTE = (
    "{{download}}`Download this notebook </downloads/{name}>` to run it and play on its boards, "
    "or [open the whole course](../docs/teaching.md#the-course)."
)


def gather(sources: Path) -> None:
    (sources / "course.md").write_text(CONTENTS, encoding="utf-8")
    (sources / "notebooks").mkdir()
    (sources / "downloads").mkdir()
    for path in ROOT.glob("notebooks/*.ipynb"):
        shutil.copy(path, sources / "downloads")
        notebook = nbformat.read(path, as_version=4)
        title, _, rest = notebook.cells[0].source.partition("\n")
        notebook.cells[
            0
        ].source = f"{title}\n\n{{.download-note}}\n{NOTE.format(name=path.name)}\n{rest}"
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = pictures_only(cell.outputs)
            if "solution" in cell.metadata.get("tags", ()):
                cell.metadata.tags.append("hide-cell")
        nbformat.write(notebook, sources / "notebooks" / path.name)


def pictures_only(outputs: list) -> list:
    """A widget is stored as its repr, and then its picture with a caption. Keep the picture."""
    kept = []
    for output in outputs:
        html = output.get("data", {}).get("text/html", "")
        if picture := re.match(r'<img class="bw-still"[^>]*>', html):
            kept.pop()
            output.data = {"text/html": picture[0].replace("bw-still", "picture", 1)}
        kept.append(output)
    return kept
