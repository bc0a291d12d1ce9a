"""The HTML of a page: for each screen its picture, its first view and its subject."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..draw.page import page
from ..draw.svg import Svg, escape
from ..files import write_whole
from ..widgets.base import asset
from . import assets
from .packing import pack
from .source import CannotTravel
from .worker.subjects import Subject

TRIAL_SECONDS = 120
_TO_START = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")  # all that the trial sees of the environment
_NO_ICON = '<link rel="icon" href="data:,">'
# One of these shows under each screen, as its `data-state` says.
_LINES = {
    "unscripted": "This is a picture. It comes alive in a browser that runs scripts.",
    "file": "This is a picture. It comes alive when the page is opened from a web server.",
    "incomplete": f"This is a picture, since the folder {assets.FOLDER} is not beside the page.",
    "failed": "This is a picture, since Python could not be loaded. Reload to try again.",
    "loading": "Loading Python. You can begin: your click will be kept.",
    "busy": "A program is thinking. Your click will be kept.",
}
# These are inline, since the page's own script can't be loaded by a file, or may be missing.
_STATE = (
    "<script>{const page=document.documentElement.dataset;if(parent!=window)page.framed='';"
    "page.state=location.protocol=='file:'||origin=='null'?'file':'loading'}</script>"
)
# Nothing is fetched until the picture is painted, unless the page is out of sight and never is.
_AFTER_PAINT = (
    "<script>new Promise(go=>{requestAnimationFrame(()=>setTimeout(go));setTimeout(go,500)})"
    ".then(()=>document.head.append(document.getElementById('bw-assets').content))</script>"
)
_MISSING = (
    "const page=document.documentElement.dataset;if(page.state!='file')page.state='incomplete'"
)


def write_page(
    subjects: Sequence[Subject], path: Path, runtime: Path | None, title: str, head: str = _NO_ICON
) -> list[dict[str, Any]]:
    """Write the page and its assets, and return each screen's first view. Raises CannotTravel.

    `head` is HTML for the page's head.
    """
    packed = list(map(pack, subjects))
    opened = _tried(packed)
    path.parent.mkdir(parents=True, exist_ok=True)
    files = assets.write(path.parent, runtime)
    names = [json.dumps([path.name, type(each).__name__, each.identity()]) for each in subjects]
    screens = [
        {"key": _digest(name, names[:at].count(name)), "painted": first["painted"], "subject": text}
        for at, (name, first, text) in enumerate(zip(names, opened, packed, strict=True))
    ]
    bundles = sorted({each["painted"]["bundle"] for each in opened})
    data = json.dumps({"assets": asdict(files), "screens": screens}).replace("<", "\\u003c")
    links = [
        f'<script type="module" src="{files.own}pages.js" onerror="{_MISSING}"></script>',
        *(f'<link rel="modulepreload" href="{files.own}{each}.js">' for each in bundles),
        *(f'<link rel="preload" as="style" href="{files.own}{each}.css">' for each in bundles),
    ]
    body = (
        f"<main>{''.join(map(_screen, opened))}</main>\n"
        f'<script type="application/json" id="bw-page">{data}</script>\n'
        f'<template id="bw-assets">{"".join(links)}</template>{_AFTER_PAINT}'
    )
    html = page(title, body, asset("pages.css"), head=head + _STATE)
    write_whole(path, html)
    return [each["painted"] for each in opened]


def _screen(opened: dict[str, Any]) -> str:
    text = opened["text"].removeprefix("<").removesuffix(">")
    still = Svg(opened["still"]).img(text) if opened["still"] else f"<p>{escape(text)}</p>"
    lines = "".join(f'<p data-when="{state}">{line}</p>' for state, line in _LINES.items())
    return f'<section class="bw-screen"><div>{still}</div><footer>{lines}</footer></section>'


def _digest(name: str, twins_before: int) -> str:
    return hashlib.sha256(f"{name} {twins_before}".encode()).hexdigest()[:16]


def _tried(packed: list[str]) -> list[dict[str, Any]]:
    """What worker/trial.py makes of each subject."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        files = {name: text.encode() for name, text in assets.sources().items()}
        for name, content in (
            files | {n: p.read_bytes() for n, p in assets.data().items()}
        ).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        # With -S it has no installed packages.
        command = [sys.executable, "-SB", "-Xutf8", "-m", "boardwidget.pages.worker.trial"]
        needed = {name: os.environ[name] for name in _TO_START if name in os.environ}
        try:
            done = subprocess.run(
                command,
                input="\n".join(packed).encode(),
                capture_output=True,
                cwd=folder,
                env=needed | {"BOARDWIDGET_HOME": str(folder / "home")},
                timeout=TRIAL_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise CannotTravel(f"it did not open within {TRIAL_SECONDS} seconds") from None
    if not done.stdout:
        raise CannotTravel(f"it ends Python. {done.stderr.decode(errors='replace')[-500:]}".strip())
    outcome = json.loads(done.stdout.splitlines()[0])
    if "error" in outcome:
        raise CannotTravel(f"with only what a page has, it fails. {outcome['error']}")
    opened: list[dict[str, Any]] = outcome["opened"]
    return opened
