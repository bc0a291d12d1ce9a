"""What a class hands in, as Canvas and Moodle export it, and a table for the gradebook."""

from __future__ import annotations

import re
import runpy
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from ..rules import Game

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


def distinct_names(found: Iterable[Submission], longest: int) -> list[str]:
    """A printable name for each submission. Namesakes are told apart by their IDs."""
    names, taken = [], Counter[str]()
    for each in found:
        name = " ".join("".join(c if c.isprintable() else " " for c in each.student).split())
        name = name[: longest - 30] or "?"
        taken[name] += 1
        names.append(name if taken[name] == 1 else f"{name} ({each.id[:20] or taken[name]})")
    return names


def game_named(name: str) -> Game | str:
    """A game's name as it is, or the last game that a .py file defines."""
    if not name.lower().endswith(".py"):
        return name
    found = runpy.run_path(name, run_name=(module := f"game_in_{Path(name).stem}")).values()
    kinds = [each for each in found if isinstance(each, type) and each.__module__ == module]
    if not (games := [kind for kind in kinds if issubclass(kind, Game)]):
        raise ValueError(f"{name} defines no subclass of Game.")
    return games[-1]()
