"""How a class's folder is laid out. It is decided once, from all of the files.

An export's names follow Canvas's lib/content_zipper.rb and Moodle's assign/classes/downloader.php.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

Parts = tuple[str, ...]
Key = tuple[str, str, Parts]

LAYOUTS = {
    "canvas": "Canvas's export",
    "moodle": "Moodle's export",
    "nbgrader": "nbgrader's submitted folder",
    "files": "a file for each student",
    "folders": "a folder for each student",
    "sections": "folders that each hold several students",
}
# name_LATE_user_attachment_file. Anonymous marking drops the name, and has anon_ID for the user.
_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>late_)?(?:anon_(?P<anonymous>[a-z0-9]+)|(?<=_)(?P<id>[1-9]\d*))_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))",
    re.I,
)
_DATE = re.compile(r"(?:(?:19|20)\d\d_\d\d?_\d\d?|\d\d?_\d\d?_(?:19|20)\d\d)(?!\d)")
# Name_participant_assignsubmission_plugin, as a folder or in front of the file's own name.
# The default group has no number.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+_?(?P<file>.*)")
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


class Owner(NamedTuple):
    """Whose a file is, and its path among that student's own files."""

    student: str
    parts: Parts
    id: str = ""
    late: bool = False
    attachment: int = 0  # Canvas numbers its uploads in order
    folder: Parts = ()  # tells apart namesakes who have no IDs

    @property
    def key(self) -> Key:
        """Equal for all of one student's files."""
        return self.student, self.id, self.folder


def _canvas_owner(parts: Parts) -> Owner | None:
    for index, part in enumerate(parts):
        match = _CANVAS.fullmatch(part)
        if match and not (match["id"] and _DATE.match(part, match.start("id"))):
            user = match["id"] or match["anonymous"]
            student = match["name"] or (user if match["id"] else f"anon_{user}")
            own = (match["file"] or match["entry"], *parts[index + 1 :])
            return Owner(student, own, user, bool(match["late"]), int(match["attachment"] or 0))
    return None


def _moodle_owner(parts: Parts) -> Owner | None:
    for index, part in enumerate(parts):
        if match := _MOODLE.fullmatch(part):
            own = filter(None, (match["file"], *parts[index + 1 :]))
            return Owner(match["name"], tuple(own), match["id"] or "")
    return None


def _names_a_task(name: str) -> bool:
    return bool(_TASK_NAME.fullmatch(PurePosixPath(name).stem))


class Layout(NamedTuple):
    name: str  # one of LAYOUTS
    root: Parts  # the folder that holds the students, inside any that only wrap it

    def owner(self, path: Parts) -> Owner | None:
        """None for a file outside the students' folder."""
        if self.name in ("canvas", "moodle") and (exported := _moodle_owner(path)):
            return exported
        if self.name == "canvas" and (exported := _canvas_owner(path)):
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
    # Any deeper, a folder of this name is inside one student's own.
    near = [path[:-1][: len(root) + 1] for path in paths]
    tops = [path[: path.index("submitted") + 1] for path in near if "submitted" in path]
    submitted = min(tops, key=len, default=None)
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
    if any(_moodle_owner((name,)) or _canvas_owner((name,)) for name in inner + files):
        return folder
    # Beside a search.py, whatever holds no answer is taken for that student's helper.
    names = answering if any(map(_names_a_task, answering)) else inner + files
    students = [name for name in names if not _names_a_task(name)] if folder else inner + files
    if len(students) > 1 and (inner or not folders):
        return folder
    if len(inner) == 1 and answering.keys() <= set(inner):
        return _class_folder(paths, answers, (*folder, *inner), folders=folders)
    return None


def _exports(paths: Collection[Parts], answers: Collection[Parts], root: Parts) -> list[str]:
    """The export that fits, if any, with "folders" where that fits as well."""
    if any(_canvas_owner(path[: len(root) + 1]) for path in paths if not _moodle_owner(path)):
        owners = [each for path in answers if (each := _canvas_owner(path))]
        uploads = {(each.student, each.id, each.attachment, each.parts[0]) for each in owners}
        # One upload has one name, so hw_1_2_ann.py and hw_1_2_bo.py are not from Canvas.
        return ["canvas"] if len(uploads) == len({upload[:3] for upload in uploads}) else []
    if any(map(_moodle_owner, paths)):
        return ["moodle"]
    folders = [
        {each and (each.student, each.id) for each in map(_canvas_owner, rests)}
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
    personal = {name for name in counts if counts[name] == 1 and not _names_a_task(name)}
    students = [len(folder & personal) for folder in folders]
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
