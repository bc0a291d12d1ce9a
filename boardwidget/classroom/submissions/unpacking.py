"""Every file in a folder or a zip, with the zips inside it opened."""

import io
import re
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from ..output_folder import MANIFEST
from .layout import Parts

MAX_MEGABYTES = 500  # for one file, and for what one zip unpacks to
MAX_CLASS_MEGABYTES = 2000
MAX_FILES = 100_000
MAX_ZIP_DEPTH = 3

NOT_WORK = "hidden, or made by a tool"
_TOOLS = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|venv|Thumbs\.db|desktop\.ini", re.S)
_TOO_BIG = f"over the limit of {MAX_MEGABYTES} MB"
_ZIP_ERRORS = (BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    """A file that was handed in. One with a `problem` could not be read, and has no data."""

    parts: Parts  # its path, in which a zip counts as a folder
    origin: str  # where the instructor finds it, such as "bo.zip/search.py"
    data: bytes = field(default=b"", repr=False)
    problem: str = ""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def read_files(source: Path) -> list[File]:
    """Raises ValueError if `source` is neither a folder nor a readable zip, or is too large."""
    if source.is_dir():
        found = _folder(source, ())
    elif source.is_file() and source.suffix.lower() == ".zip":
        found = _zip(source, (), source.name, 1)
    else:
        raise ValueError(f"{source} is not a folder or a zip of submissions.")
    files, size = [], 0
    for file in found:
        files.append(file)
        size += len(file.data)
        if file.parts == ("",):
            raise ValueError(f"{source} is {file.problem}.")
        if size > MAX_CLASS_MEGABYTES * 10**6 or len(files) > MAX_FILES:
            raise ValueError(
                f"{source} is over the limit of {MAX_CLASS_MEGABYTES:,} MB and {MAX_FILES:,} files."
            )
    return files


def _folder(folder: Path, above: Parts) -> Iterator[File]:
    for path in sorted(folder.iterdir()):
        parts = (*above, unicodedata.normalize("NFC", path.name))
        origin = "/".join(parts)
        try:
            if _TOOLS.fullmatch(path.name) or (path.is_dir() and (path / MANIFEST).exists()):
                yield File(parts, origin, problem=NOT_WORK)
            elif path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
                files = _folder(path, parts)
                # A student whose folder is empty still gets a row.
                yield next(files, File((*parts, ""), origin, problem="an empty folder"))
                yield from files
            elif not path.is_file():
                yield File(parts, origin, problem="not an ordinary file")
            elif path.suffix.lower() == ".zip":
                yield from _zip(path, (*above, parts[-1][:-4]), origin, 1)
            elif path.stat().st_size > MAX_MEGABYTES * 10**6:
                yield File(parts, origin, problem=_TOO_BIG)
            else:
                yield File(parts, origin, path.read_bytes())
        except OSError as error:
            yield File(parts, origin, problem=f"unreadable ({error.strerror})")


def _zip(source: Path | io.BytesIO, above: Parts, origin: str, depth: int) -> Iterator[File]:
    try:
        with ZipFile(source) as archive:
            members = [each for each in archive.infolist() if each.filename[-1:] not in "/\\"]
            if depth > MAX_ZIP_DEPTH:
                problem = f"a zip inside {MAX_ZIP_DEPTH} others"
            elif sum(each.file_size for each in members) > MAX_MEGABYTES * 10**6:
                problem = f"{_TOO_BIG} when unzipped"
            elif members:
                for each in sorted(members, key=lambda each: each.filename):
                    yield from _member(each.filename, archive.read(each), above, origin, depth)
                return
            else:
                problem = "an empty zip"
    except _ZIP_ERRORS:
        problem = "a zip that is damaged or has a password"
    yield File((*above, ""), origin, problem=problem)


def _member(name: str, data: bytes, above: Parts, origin: str, depth: int) -> Iterator[File]:
    # Windows separates with backslashes, and a drive's colon would lead out of a student's folder.
    inner = re.findall(r"[^/\\:]+", unicodedata.normalize("NFC", name))
    inner = [part for part in inner if part != "."] or ["."]
    # bo.zip/bo/search.py is bo/search.py.
    parts = (*above, *(inner[1:] if inner[1:] and above[-1:] == (inner[0],) else inner))
    for count, part in enumerate(inner, 1):
        if _TOOLS.fullmatch(part):
            yield File(parts, "/".join([origin, *inner[:count]]), problem=NOT_WORK)
            return
    origin = "/".join([origin, *inner])
    if name.lower().endswith(".zip"):
        yield from _zip(io.BytesIO(data), (*parts[:-1], parts[-1][:-4]), origin, depth + 1)
    else:
        yield File(parts, origin, data)
