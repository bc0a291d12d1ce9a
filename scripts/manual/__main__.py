"""Build the manual as a site. A broken link or anchor fails the build."""

import argparse
import sys
from pathlib import Path

from . import ROOT
from .build import build

parser = argparse.ArgumentParser(prog="build_manual.py", description=__doc__)
parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build" / "manual")
parser.add_argument(
    "--runtime", type=Path, help="a folder of Pyodide to serve with the site, in place of its CDN"
)
options = parser.parse_args()
if not build(options.folder, options.runtime):
    sys.exit("The manual has the faults above.")
print(f"Built. To read it: python -m http.server --bind 127.0.0.1 --directory {options.folder}")
