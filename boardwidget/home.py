"""The user's data folder."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """BOARDWIDGET_HOME or the platform's usual place, made for this user only if it is new."""
    chosen = os.environ.get("BOARDWIDGET_HOME", "").strip()
    folder = Path(chosen).expanduser() if chosen else user_data_path("boardwidget", False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()
