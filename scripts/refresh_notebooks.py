"""Run notebooks, and store their outputs in the form that nbval checks and GitHub shows.

python scripts/refresh_notebooks.py [NOTEBOOK ...]    (by default, the whole course)
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

COURSE = Path(__file__).parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


class FirstOutputs(NotebookClient):
    """A board's picture follows its game, but nbval sees only the first one."""

    def _update_display_id(self, display_id: str, msg: object) -> None:
        pass


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        client = FirstOutputs(
            notebook,
            store_widget_state=False,
            record_timing=False,
            coalesce_streams=True,
            resources={"metadata": {"path": scratch}},
        )
        client.execute(env=os.environ | {"BOARDWIDGET_HOME": scratch, "BOARDWIDGET_SERVER": ""})
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            forget_kernel(output)
    nbformat.write(notebook, path)


def forget_kernel(output: NotebookNode) -> None:
    """A view of a widget that is gone would open as an error."""
    output.get("data", {}).pop(WIDGET_VIEW, None)


if __name__ == "__main__":
    for each in [Path(word) for word in sys.argv[1:]] or sorted(COURSE.glob("*.ipynb")):
        refresh(each)
        print(f"{each.name}: {each.stat().st_size / 1000:.0f} KB")
