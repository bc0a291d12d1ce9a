"""Install what is needed, and build the manual as a site, in build/manual. `--help` has options."""

import sys

from environment import PYTHON, install, run

if __name__ == "__main__":
    install("docs")
    run(PYTHON, "-m", "scripts.manual", *sys.argv[1:])
