"""Install what is needed, and open the first notebook. Options go on to JupyterLab."""

import sys
from contextlib import suppress

from environment import PYTHON, ROOT, install, run

if __name__ == "__main__":
    install()
    with suppress(KeyboardInterrupt):
        run(
            PYTHON, "-m", "jupyterlab", "01-start-here.ipynb", *sys.argv[1:], cwd=ROOT / "notebooks"
        )
