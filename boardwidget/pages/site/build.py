"""Writes the site: the app's page, and what installs it and keeps it for use with no network."""

import hashlib
import json
import shutil
import tempfile
from importlib.resources import files
from os import PathLike
from pathlib import Path

from ...classroom.output_folder import not_ours, write_folder
from ...draw.theme import PAPER
from ...widgets.base import asset
from .. import assets
from ..document import write_page
from ..worker.site import TITLE, SiteSubject

PAGE = "index.html"
WORKER = "boardwidget-worker.js"  # beside the page, since it can serve nothing above its folder
MANIFEST = "boardwidget.webmanifest"
ICONS = {size: f"boardwidget-icon-{size}.png" for size in (192, 512)}
_WRITTEN = ".boardwidget-site.json"


def write_site(folder: str | PathLike[str], runtime: str | PathLike[str] | None = None) -> Path:
    """Write the site into `folder`, and return its page. Raises ValueError before any change.

    Assets of an earlier release stay, since pages that were published there may use them.
    """
    folder = Path(folder).expanduser()
    pyodide = None if runtime is None else assets.checked_runtime(runtime)
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the site.")
    if taken := not_ours(folder, [PAGE, WORKER, MANIFEST, *ICONS.values()], _WRITTEN):
        raise ValueError(
            f"{folder / taken[0]} is not as this command wrote it, so nothing was changed. "
            f"Move it away, or name another folder, such as {folder / 'play'}."
        )
    with tempfile.TemporaryDirectory() as name:
        own = _build(Path(name), pyodide)
        shutil.copytree(Path(name, assets.FOLDER), folder / assets.FOLDER, dirs_exist_ok=True)
    write_folder(folder, own, _WRITTEN)
    return folder / PAGE


def _build(empty: Path, runtime: Path | None) -> dict[str, bytes]:
    """Put the assets in `empty`, and return the other files in the order in which to write them."""
    written = assets.write(empty, runtime)
    shared = sorted(path for path in empty.rglob("*") if path.is_file())
    write_page([SiteSubject()], empty / PAGE, runtime, TITLE, _head(written.own))
    own = {
        name: (files(__package__) / f"icon-{size}.png").read_bytes() for size, name in ICONS.items()
    }
    own[MANIFEST] = json.dumps(_manifest(), indent=2).encode()
    from_cdn = [] if runtime else [written.runtime + name for name in assets.RUNTIME_FILES]
    page = (empty / PAGE).read_bytes()
    site = {
        "version": hashlib.sha256(b"".join([page, *own.values()])).hexdigest()[:10],
        "assets": written.own,
        "lasting": [*(path.relative_to(empty).as_posix() for path in shared), *from_cdn],
        "changing": list(own),
    }
    worker = f"const SITE = {json.dumps(site)};\n{asset('site-worker.js')}"
    return own | {PAGE: page, WORKER: worker.encode()}


def _manifest() -> dict[str, object]:
    icons = [
        {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, name in ICONS.items()
        for purpose in ("any", "maskable")
    ]
    return {
        "name": TITLE,
        "short_name": "Deep games",
        "description": "Board games to play against the computer, with lessons and puzzles.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": PAPER,
        "icons": icons,
    }


def _head(own: str) -> str:
    # The colours are the backgrounds in js/pages/style.css.
    return f"""<link rel="manifest" href="{MANIFEST}">
<link rel="icon" href="{ICONS[192]}">
<link rel="apple-touch-icon" href="{ICONS[192]}">
<meta name="theme-color" content="#16171a" media="(prefers-color-scheme: dark)">
<meta name="theme-color" content="#ffffff">
<style>{asset("site.css")}</style>
<script type="module" src="{own}site.js" data-worker="{WORKER}"></script>"""
