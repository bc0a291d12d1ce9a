"""A folder of results that is saved again and again, and may hold the user's own files too."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from os.path import lexists
from pathlib import Path

from ..files import TEXT, Format, dict_of, object_with, write_whole

MANIFEST = ".boardwidget-files.json"
_FORMAT = Format("boardwidget-files", "list of saved files", {1: object_with(files=dict_of(TEXT))})


def write_folder(folder: Path, files: Mapping[str, str | bytes], manifest: str = MANIFEST) -> None:
    """Write each file whole, by its path in `folder`, and remove what an earlier call left over.

    A hidden manifest lists what was written. A file that is not in it, or that has been edited
    since, is never removed.
    """
    folder.mkdir(parents=True, exist_ok=True)
    ours = _listed(folder / manifest)
    try:
        for name, content in files.items():
            data = content.encode(errors="replace") if isinstance(content, str) else content
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, data)
            ours[name] = _digest(data)
        # Where a file system ignores case, Ann.html from last time is now ann.html.
        kept = {(folder / name).stat().st_ino for name in files}
        for name in ours.keys() - files.keys():
            path = (folder / name).resolve()
            left_over = path.is_relative_to(folder.resolve()) and path.is_file()
            if (
                left_over
                and path.stat().st_ino not in kept
                and _digest(path.read_bytes()) == ours[name]
            ):
                path.unlink()
            del ours[name]
    finally:
        write_whole(folder / manifest, json.dumps(_FORMAT.header | {"files": ours}))


def not_ours(folder: Path, names: Iterable[str], manifest: str = MANIFEST) -> list[str]:
    """Those of `names` that exist in `folder`, and are not as `write_folder` left them."""
    ours = _listed(folder / manifest)

    def is_ours(path: Path, name: str) -> bool:
        return path.is_file() and _digest(path.read_bytes()) == ours.get(name)

    return [name for name in names if lexists(folder / name) and not is_ours(folder / name, name)]


def _listed(manifest: Path) -> dict[str, str]:
    return dict(_FORMAT.read(manifest)["files"]) if manifest.exists() else {}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
