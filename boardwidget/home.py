"""The user's data folder."""

import errno
import os
from pathlib import Path

from platformdirs import user_data_path

ELSEWHERE = "Make it writable, or set BOARDWIDGET_HOME to a folder that is."


def location() -> Path:
    """BOARDWIDGET_HOME or the platform's usual place, whether or not it exists."""
    chosen = os.environ.get("BOARDWIDGET_HOME", "").strip()
    return Path(chosen).expanduser().resolve() if chosen else _usual()


def _usual() -> Path:
    return user_data_path("boardwidget", False).resolve()


def home(subfolder: str = "") -> Path:
    """The data folder, or a folder in it. Only this user can open it."""
    folder = made(location())
    if folder == _usual() and folder.stat().st_mode & 0o077:  # a chosen one may be shared
        folder.chmod(0o700)
    return made(folder / subfolder)


def made(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def explain(error: OSError) -> str:
    """A failure to write in the data folder: the file, the cause and the way out."""
    cause, advice = (error.strerror or str(error)).lower(), ELSEWHERE
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        advice = "Free some space, or set BOARDWIDGET_HOME to a folder on another disk."
    elif error.errno in (errno.EEXIST, errno.ENOTDIR):
        cause, advice = "a file is in the way", "Move it, or set BOARDWIDGET_HOME to a folder."
    return f"Cannot write to {error.filename or location()}: {cause}. {advice}"
