"""What a class hands in, as Canvas and Moodle export it, and a table for the gradebook."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>[^_]+)_(?P<late>late_)?(?P<id>\d+)_(\d+_|text\.|link\.)", re.I)
_LITTER = ("__MACOSX", "__pycache__", "node_modules", "venv")


@dataclass(frozen=True)
class Submission:
    student: str
    id: str  # as the export gives it, or ""
    late: bool
    files: tuple[Path, ...]  # empty if all that was handed in is of another kind

    def main_file(self, function: str) -> Path | None:
        """The first of the files that seems to define the function, or else the first."""
        name = re.escape(function).encode()
        definition = re.compile(rb"\bdef\s+%b\b|\b%b\s*=" % (name, name))
        defining = (path for path in self.files if definition.search(path.read_bytes()))
        return next(defining, None) or next(iter(self.files), None)


def submissions(folder: Path, suffixes: Collection[str]) -> list[Submission]:
    """Each student's files with one of `suffixes`, in the order of their names.

    What has no name from Canvas or Moodle belongs to the student that its file, or its folder
    in `folder`, is named for.
    """
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Name the one that holds the submissions.")
    files: defaultdict[tuple[str, str], list[Path]] = defaultdict(list)
    late = set()
    for path in sorted(folder.rglob("*")):
        parts = [unicodedata.normalize("NFC", part) for part in path.relative_to(folder).parts]
        if not path.is_file() or any(part.startswith(".") or part in _LITTER for part in parts):
            continue
        wanted = [path] if path.suffix.lower() in suffixes else []
        matches = (pattern.match(part) for part in parts for pattern in (_MOODLE, _CANVAS))
        if match := next(filter(None, matches), None):
            files[key := (match["name"], match["id"])] += wanted
            if match.groupdict().get("late"):
                late.add(key)
        elif wanted:
            files[parts[0] if len(parts) > 1 else Path(parts[0]).stem, ""] += wanted
    keys = sorted(files, key=lambda key: (key[0].casefold(), key))
    return [Submission(*key, key in late, tuple(files[key])) for key in keys]
