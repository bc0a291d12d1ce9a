"""The files that the pages of one folder share: the bundles, the package and perhaps the runtime.

They are named for their content, so a page goes on working after an upgrade publishes others.
"""

import filecmp
import gzip
import hashlib
import json
import re
import shutil
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from os import PathLike
from pathlib import Path

from ..files import write_whole

FOLDER = "boardwidget-assets"
PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
# Not every server knows .mjs, and a browser refuses a module of an unknown type.
RUNTIME_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ("fastjsonschema", "lazy_loader", "platformdirs")
# What needs Jupyter, a database or sockets stays behind. The longest prefix of a path decides.
_SHIPPED = {
    "": True,
    "__main__": False,
    "adapters": False,
    "app": False,
    "classroom": False,
    "cli": False,
    "notebooks": False,
    "online/client": False,
    "online/server": False,
    "pages": False,
    "pages/__init__": True,
    "pages/worker": True,
    "storage": False,
    "widgets": False,
}
_COMPILED = re.compile(r"^(import|from) (numba|numpy|llvmlite)\b", re.MULTILINE)
_UNUSED_DATA = ("exam.json", "values.json", ".npz", ".pyc", ".typed")


@dataclass(frozen=True)
class Assets:
    """Addresses relative to the page, each ending in a slash."""

    own: str
    runtime: str  # or the CDN's


def is_shipped(module: str) -> bool:
    path = module.replace(".", "/")
    return path.startswith("boardwidget") and any(
        f"{path}{ending}" in sources() for ending in (".py", "/__init__.py")
    )


@cache
def sources() -> dict[str, str]:
    """The Python that a page has, by path. The libraries come with their licences."""
    found = {f"boardwidget/{name}": path for name, path in _package().items() if _is_source(name)}
    for library in _LIBRARIES:
        for file in distribution(library).files or ():
            if file.suffix == ".py" or file.name.startswith("LICENSE"):
                found[file.as_posix()] = Path(file.locate())
    texts = {name: path.read_text(encoding="utf-8") for name, path in sorted(found.items())}
    return {name: text for name, text in texts.items() if not _COMPILED.search(text)}


def data() -> dict[str, Path]:
    """The games' files, which a page fetches when it first opens them."""
    files = _package().items()
    return {f"boardwidget/{name}": path for name, path in files if not _is_source(name)}


def checked_runtime(runtime: str | PathLike[str]) -> Path:
    folder = Path(runtime).expanduser()
    advice = f"Unpack pyodide-core-{PYODIDE} from Pyodide's releases, or npm's pyodide@{PYODIDE}."
    if missing := [name for name in RUNTIME_FILES if not (folder / name).is_file()]:
        raise ValueError(
            f"runtime takes a folder of Pyodide, and {folder} has no {missing[0]}. {advice}"
        )
    series = PYODIDE.partition(".")[0]
    if f'"{series}.' not in (folder / "pyodide.mjs").read_text(encoding="utf-8"):
        raise ValueError(f"{folder} holds another version of Pyodide than {series}. {advice}")
    return folder


def write(folder: Path, runtime: Path | None) -> Assets:
    """Put the assets beside the pages of `folder`, unless they are there."""
    files = _own_files()
    own = f"{FOLDER}/{_digest(*files.values())}/"
    for name, content in files.items():
        if not (path := folder / own / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
    if runtime is None:
        return Assets(own, CDN)
    copy = f"{FOLDER}/pyodide-{_digest((runtime / 'pyodide.mjs').read_bytes())}/"
    (folder / copy).mkdir(exist_ok=True)
    for name, served in RUNTIME_FILES.items():
        if not (path := folder / copy / served).exists() or not filecmp.cmp(runtime / name, path):
            shutil.copyfile(runtime / name, path)
    return Assets(own, copy)


@cache
def _own_files() -> dict[str, bytes]:
    bundles = sorted((_PACKAGE / "widgets" / "static").iterdir())
    fetched = {name: f"data/{name.removeprefix('boardwidget/')}" for name in data()}
    # Compressed here, since a plain file server would not do it.
    pack = gzip.compress(json.dumps({"sources": sources(), "data": fetched}).encode(), mtime=0)
    return {
        "python.bin": pack,
        **{path.name: path.read_bytes() for path in bundles},
        **{fetched[name]: path.read_bytes() for name, path in data().items()},
    }


def _package() -> dict[str, Path]:
    paths = {path.relative_to(_PACKAGE).as_posix(): path for path in sorted(_PACKAGE.rglob("*"))}
    return {
        name: path
        for name, path in paths.items()
        if _SHIPPED[max(filter(name.startswith, _SHIPPED), key=len)]
        and path.is_file()
        and "__pycache__" not in name
        and not name.endswith(_UNUSED_DATA)
    }


def _is_source(name: str) -> bool:
    return name.endswith((".py", ".pyi"))


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]
