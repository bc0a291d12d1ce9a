"""How a class's folder is laid out. It is decided once, from all of the files."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from .exports import Owner, canvas_owner, moodle_owner

Parts = tuple[str, ...]

LAYOUTS = {
    "canvas": "Canvas's export",
    "moodle": "Moodle's export",
    "nbgrader": "nbgrader's submitted folder",
    "files": "a file for each student",
    "folders": "a folder for each student",
    "sections": "folders that each hold several students",
}
_NBGRADER = {"submitted", "source", "release", "autograded", "feedback"}
# Words that say what a file is, or which version, and so cannot say whose it is.
_TASK = (
    r"(my|test)?_?(search|bot|agent|player|main|solution|minimax|negamax|alpha.?beta|handout|starter"
    r"|hw|homework|lab|assignment|untitled|notebook|src|code|helpers?|utils?|common|part|task|q\d)"
)
_VERSION = r"old|new|final|draft|copy|fixed|attempt|version|v\d"
_NUMBER = r"(?<!\d)(\d|\d{4}[_-]\d\d?[_-]\d\d?)(?!\d)"  # a longer one may be a student's ID
_TASK_NAME = re.compile(rf"(?!\d)(({_TASK}|{_VERSION}|{_NUMBER})[\W_]*+)+", re.I)
_VERSION_SUFFIX = re.compile(rf"[\W_]*({_VERSION}|{_NUMBER})\W*$", re.I)


def _names_a_task(name: str) -> bool:
    return bool(_TASK_NAME.fullmatch(PurePosixPath(name).stem))


@dataclass(frozen=True)
class Layout:
    name: str  # one of LAYOUTS
    root: Parts  # the folder that holds the students, inside any that only wrap it

    def owner(self, path: Parts) -> Owner | None:
        """None for a file outside the students' folder."""
        if self.name in ("canvas", "moodle"):
            exported = moodle_owner(path) or (canvas_owner(path) if self.name == "canvas" else None)
            if exported:
                return exported
        if path[: len(self.root)] != self.root:
            return None
        below = path[len(self.root) :]
        skipped = {"files": len(below) - 1, "sections": min(1, len(below) - 1)}.get(self.name, 0)
        folder, (name, *own) = below[:skipped], below[skipped:]
        if own:
            return Owner(name, tuple(own), folder=folder)
        return Owner(PurePosixPath(name).stem, (name,), folder=folder)

    def is_loose(self, path: Parts) -> bool:
        """Whether only its own name says whose a file is."""
        owner = self.owner(path)
        return bool(owner and (*self.root, *owner.folder, *owner.parts) == path)


def choose_layout(
    paths: Collection[Parts], answers: Collection[Parts], chosen: str | None, *, signed: bool
) -> Layout:
    """The layout of `paths`, of which `answers` are the files to be marked.

    `signed` answers name their own students, so only an export's names matter.
    Raises ValueError if two layouts fit and disagree, unless one is `chosen`.
    """
    root = _class_folder(paths, answers, (), folders=chosen in ("folders", "sections")) or ()
    submitted = min(
        (path[: path.index("submitted") + 1] for path in paths if "submitted" in path[:-1]),
        key=len,
        default=None,
    )
    if submitted and len(submitted) > len(root) + 1:
        submitted = None  # it is inside one student's folder
    exports = _exports(paths, answers, root)
    if chosen:
        name = chosen.strip().lower()
        if name not in LAYOUTS:
            raise ValueError(f"The layout is one of {', '.join(LAYOUTS)}, not {chosen!r}.")
        fits = [Layout(name, (submitted or root) if name == "nbgrader" else root)]
    elif exports:
        fits = [Layout(name, root) for name in exports[: 1 if signed else None]]
    elif signed:
        fits = [Layout("files", ())]
    elif submitted:
        fits = [Layout("nbgrader", submitted)]
        if not _below(answers, submitted[:-1]).keys() <= _NBGRADER:
            fits.append(Layout("sections", root))
    elif all(len(path) <= len(root) + 1 for path in paths):
        fits = [Layout("files", root)]
        stems = {PurePosixPath(path[-1]).stem for path in answers}
        versions = len({_VERSION_SUFFIX.sub("", stem) for stem in stems}) < len(stems)
        if root and (versions or any(_names_a_task(path[-1]) for path in answers)):
            fits.append(Layout("folders", ()))  # it may be one student's folder
    else:
        fits = [Layout("folders", root)]
        if _has_sections(answers, root):
            fits.append(Layout("sections", root))
    _require_agreement(fits, answers)
    return fits[0]


def _below(paths: Iterable[Parts], folder: Parts) -> dict[str, list[Parts]]:
    """Each entry of `folder`, with the rest of each path through it. That is () for a file."""
    entries = defaultdict(list)
    for path in paths:
        if path[: len(folder)] == folder and path != folder:
            entries[path[len(folder)]].append(path[len(folder) + 1 :])
    return entries


def _class_folder(
    paths: Collection[Parts], answers: Collection[Parts], folder: Parts, *, folders: bool
) -> Parts | None:
    """The first folder, at or under `folder`, that holds several students and is not one's own."""
    entries, answering = _below(paths, folder), _below(answers, folder)
    inner = [name for name, rests in entries.items() if any(rests)]
    suffixes = {PurePosixPath(path[-1]).suffix for path in answers}
    files = [name for name in entries.keys() - inner if PurePosixPath(name).suffix in suffixes]
    if any(moodle_owner((name,)) or canvas_owner((name,)) for name in inner + files):
        return folder
    # Beside a search.py, whatever holds no answer is taken for that student's helper.
    names = answering if any(map(_names_a_task, answering)) else inner + files
    if len(_personal(names) if folder else inner + files) > 1 and (inner or not folders):
        return folder
    if len(inner) == 1 and answering.keys() <= set(inner):
        return _class_folder(paths, answers, (*folder, *inner), folders=folders)
    return None


def _personal(names: Collection[str]) -> set[str]:
    """The names that could be students': ann_search.py, but not search.py or search-old.py."""
    return {name for name in names if not _names_a_task(name)}


def _exports(paths: Collection[Parts], answers: Collection[Parts], root: Parts) -> list[str]:
    """The export that fits, if any, with "folders" where that fits as well."""
    if any(canvas_owner(path[: len(root) + 1]) for path in paths if not moodle_owner(path)):
        owners = [each for path in answers if (each := canvas_owner(path))]
        uploads = {(each.student, each.id, each.attachment, each.parts[0]) for each in owners}
        # One upload has one name, so hw_1_2_ann.py and hw_1_2_bo.py are not from Canvas.
        if len(uploads) == len({upload[:3] for upload in uploads}):
            return ["canvas"]
        return []
    if any(map(moodle_owner, paths)):
        return ["moodle"]
    folders = [
        {each and (each.student, each.id) for each in map(canvas_owner, rests)}
        for rests in _below(answers, root).values()
    ]
    students = Counter(each for folder in folders for each in folder if each)
    if not students:
        return []
    if any(_names_a_task(student) for student, _ in students):
        return ["folders", "canvas"]  # as in ann/search_1_2_final.py
    mixed = any(None in folder and len(folder) > 1 for folder in folders)
    return ["canvas", "folders"] if mixed or max(students.values()) > 1 else ["canvas"]


def _has_sections(answers: Collection[Parts], root: Parts) -> bool:
    """Whether more folders hold several answers with personal names than hold none."""
    folders = [
        {rest[0] for rest in rests} for rests in _below(answers, root).values() if all(rests)
    ]
    counts = Counter(name for folder in folders for name in folder)
    students = [sum(counts[name] == 1 for name in _personal(folder)) for folder in folders]
    return sum(count > 1 for count in students) > students.count(0)


def _require_agreement(fits: list[Layout], answers: Collection[Parts]) -> None:
    readings = {}
    for layout in fits:
        students = defaultdict(set)
        for path in answers:
            if owner := layout.owner(path):
                students[owner.key].add(path)
        names = ", ".join(key[0] for key in sorted(students)[:4])
        more = f" and {len(students) - 4} more" if len(students) > 4 else ""
        grouping = frozenset(map(frozenset, students.values()))
        readings[grouping] = f"  {layout.name} ({LAYOUTS[layout.name]}) finds {names}{more}"
    if len(readings) > 1:
        raise ValueError(
            "The files can be read in more than one way:\n" + "\n".join(readings.values()) + "\n"
            f'Choose with layout="{fits[-1].name}", or --layout {fits[-1].name} in a terminal.'
        )
