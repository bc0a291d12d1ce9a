"""Reading and writing the files that users save."""

import secrets
from os import PathLike, fsync
from pathlib import Path


def read_at_most(path: str | PathLike[str], limit: int, too_big: str) -> bytes:
    """The file's bytes. One that is over `limit` is refused without being read whole."""
    with Path(path).expanduser().open("rb") as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise ValueError(too_big)
    return data


def write_whole(path: str | PathLike[str], data: bytes) -> None:
    """Write beside the target, then rename, so that no reader meets half a file."""
    target = Path(path).expanduser().resolve()
    if target.is_dir():
        raise IsADirectoryError(f"{target} is a folder. Give the name of a file.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {target.parent} to save in.")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def refuse_newer(what: object, version: object, newest: int) -> None:
    """Raise ValueError if `version`, as read from a file, is later than this release knows."""
    if isinstance(version, int) and version > newest:
        raise ValueError(
            f"{what} has version {version}, newer than the {newest} that this boardwidget reads. "
            "Upgrade boardwidget to open it."
        )
