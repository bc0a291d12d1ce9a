"""Each student's own files, and the reason for each file that is nobody's."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path, PurePosixPath

from .layout import Key, Owner, choose_layout
from .unpacking import NOT_WORK, File, read_files

CODE = (".py", ".ipynb")
Owned = list[tuple[Owner, File]]


@dataclass(frozen=True)
class Submission:
    """What one student handed in."""

    student: str
    id: str = ""  # as the export gives it
    late: bool = False
    files: tuple[File, ...] = ()  # under the names that the student gave them
    answers: tuple[File, ...] = ()  # those that may hold the answer, the likeliest first
    problems: tuple[str, ...] = ()  # a sentence for each file that could not be read

    def contents(self) -> dict[str, bytes]:
        return {file.name: file.data for file in self.files}


@dataclass(frozen=True)
class ClassFolder:
    """Every file is in one of the `submissions`, or in `unused` by its origin, with the reason."""

    layout: str
    root: str  # the folder that holds the students, if others wrap it
    submissions: tuple[Submission, ...]
    unused: Mapping[str, str]

    @property
    def problems(self) -> tuple[str, ...]:
        """A sentence for each unused file, apart from litter such as .DS_Store."""
        return tuple(_sentence(*each) for each in self.unused.items() if each[1] != NOT_WORK)


def read_class(
    source: str | PathLike[str],
    suffixes: Collection[str] = CODE,
    function: str | None = None,
    layout: str | None = None,
) -> ClassFolder:
    """Find who handed in what, in the order of their names.

    Args:
        source: A folder or a zip.
        suffixes: The kinds of file that can be an answer.
        function: What an answer defines. None is for files that name their own student: each is
            then a submission by itself, unless an export says whose it is.
        layout: One of `LAYOUTS`. By default it is the one that fits.
    """
    everything = read_files(Path(source).expanduser())
    unused = {file.origin: file.problem for file in everything if file.problem}
    files = [file for file in everything if file.problem != NOT_WORK]
    answers = [file.parts for file in _answers(files, suffixes, function)]
    found = choose_layout([file.parts for file in files], answers, layout, signed=not function)

    owned: defaultdict[Key, Owned] = defaultdict(list)
    code, loose = [file for file in files if file.suffix in CODE], []
    for file in files:
        if (owner := found.owner(file.parts)) is None:
            unused.setdefault(file.origin, f"outside {'/'.join(found.root)}")
        elif found.is_loose(file.parts) and (
            file.suffix not in suffixes or _is_library(file, code, function)
        ):
            loose.append((owner, file))
        else:
            owned[owner.key].append((owner, file))

    for file in _share(loose, owned):
        kinds = " or ".join(suffixes)
        unused.setdefault(file.origin, f"not a {kinds} file, and belongs to no student")

    submissions, namesakes = [], Counter(student for student, _, _ in owned)
    for (student, _, folder), own in owned.items():
        # Namesakes in different sections have no IDs, so their folders tell them apart.
        name = "/".join([*folder, student]) if function and namesakes[student] > 1 else student
        files = _under_own_names(own, unused)
        problems = tuple(_sentence(file.origin, file.problem) for _, file in own if file.problem)
        late, answering = any(owner.late for owner, _ in own), _answers(files, suffixes, function)
        submissions.append(Submission(name, own[0][0].id, late, tuple(files), answering, problems))
    submissions.sort(key=lambda each: (each.student.casefold(), each.student, each.id))
    result = ClassFolder(found.name, "/".join(found.root), tuple(submissions), unused)
    if function and not submissions:
        raise ValueError(f"{source} has no .py files or notebooks. {' '.join(result.problems[:3])}")
    return result


def lone_submission(student: str, path: Path) -> Submission:
    """One file, with those beside it that its code imports or names."""
    files = [File((path.name,), path.name, path.read_bytes())]
    beside = sorted(each for each in path.parent.iterdir() if each.is_file() and each != path)
    for code in files:  # this reaches the files that it appends, which may use others
        for each in [each for each in beside if _uses(code, File((each.name,), each.name))]:
            files.append(File((each.name,), each.name, each.read_bytes()))
            beside.remove(each)
    return Submission(student, files=tuple(files), answers=(files[0],))


def distinct_names(found: Sequence[Submission], longest: int) -> list[str]:
    """A printable name for each submission. All namesakes show their IDs, or else a number."""
    plain = ("".join(c if c.isprintable() else " " for c in each.student) for each in found)
    stems = [" ".join(name.split())[: longest - 30] or "?" for name in plain]
    counts, names = Counter(stems), list[str]()
    for stem, each in zip(stems, found, strict=True):
        name, number = f"{stem} ({each.id[:20]})" if each.id and counts[stem] > 1 else stem, 1
        while name in names:
            name = f"{stem} ({(number := number + 1)})"
        names.append(name)
    return names


def _share(loose: Owned, students: Mapping[Key, Owned]) -> list[File]:
    """Give each file to the student it is named for, or else to all whose code uses it.

    Returns the files that nobody got.
    """
    shared: Owned = []
    for owner, file in loose:
        students.get(owner.key, shared).append((owner, file))
    given = set()
    for own in students.values():
        for _, code in own:  # this reaches the files that it appends, which may use others
            for each in shared:
                if _uses(code, each[1]) and each not in own:
                    own.append(each)
                    given.add(each[1].origin)
    return [file for _, file in shared if file.origin not in given]


def _under_own_names(owned: Owned, unused: dict[str, str]) -> list[File]:
    """The readable files, as their student named them. A second copy is added to `unused`."""
    files: dict[str, File] = {}
    names = {owner.parts[0] for owner, _ in owned if owner.parts}
    for owner, original in sorted(owned, key=lambda each: -each[0].attachment):
        if (file := replace(original, parts=owner.parts)).problem:
            continue
        if owner.attachment and not any(_uses(code, file) for _, code in owned):
            # Canvas renames a second upload of helpers.py to helpers-1.py.
            first = re.sub(r"-\d+(?=\.\w+$)", "", file.parts[0])
            if first not in names:
                names.add(first)
                file = replace(file, parts=(first, *file.parts[1:]))
        if twin := files.get(file.name.casefold()):
            if twin.data == file.data:
                unused[file.origin] = f"a copy of {twin.origin}"
                continue
            file = replace(file, parts=(*file.parts[:-1], f"({len(files)}) {file.parts[-1]}"))
        files[file.name.casefold()] = file
    return list(files.values())


def _answers(
    files: Iterable[File], suffixes: Collection[str], function: str | None
) -> tuple[File, ...]:
    """The files that name the function, those that define it first. Failing any, all the rest."""
    wanted = [file for file in files if file.suffix in suffixes and not file.problem]
    if not function:
        return tuple(wanted)
    definition = rf"def\s+{function}\b|{function}\s*="
    naming = [file for file in wanted if _has(file, rf"{function}\b")]
    return tuple(
        sorted(naming or wanted, key=lambda file: (not _has(file, definition), len(file.name)))
    )


def _is_library(file: File, code: Iterable[File], function: str | None) -> bool:
    """Whether a loose .py file is there to be imported, and is no student's answer."""
    may_answer = file.suffix != ".py" or _has(file, rf"{function}\b")
    return not may_answer and any(_uses(each, file) for each in code)


def _uses(code: File, file: File) -> bool:
    """Whether `code` imports `file`, or has its name."""
    path = PurePosixPath(file.name)
    if code.suffix not in CODE or path.stem.encode(errors="replace") not in code.data:
        return False
    stem = re.escape(path.stem)
    imports = rf"from +{stem} +import|(import ([\w. ]+,)*|%run |import_module\(\W+) *{stem}\b"
    pattern = imports if file.suffix == ".py" else re.escape(path.name)
    return code.origin != file.origin and _has(code, pattern)


def _has(file: File, pattern: str) -> bool:
    # In a notebook's JSON, a line can start after the two characters \n.
    return bool(re.search(rf"(?:\\n|(?<!\w))(?:{pattern})".encode(errors="replace"), file.data))


def _sentence(origin: str, reason: str) -> str:
    return f"{origin} was left out: it is {reason}."
