"""The names that Canvas and Moodle give to the files of an export.

The rules are in Canvas's lib/content_zipper.rb and Moodle's mod/assign/classes/downloader.php.
"""

from __future__ import annotations

import re
from typing import NamedTuple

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

Key = tuple[str, str, tuple[str, ...]]


class Owner(NamedTuple):
    """Whose a file is, and its path among that student's own files."""

    student: str
    parts: tuple[str, ...]
    id: str = ""
    late: bool = False
    attachment: int = 0  # Canvas numbers its uploads in order
    folder: tuple[str, ...] = ()  # tells apart namesakes who have no IDs

    @property
    def key(self) -> Key:
        """Equal for all of one student's files."""
        return self.student, self.id, self.folder


def canvas_owner(parts: tuple[str, ...]) -> Owner | None:
    for index, part in enumerate(parts):
        match = _CANVAS.fullmatch(part)
        if match and not (match["id"] and _DATE.match(part, match.start("id"))):
            user = match["id"] or match["anonymous"]
            student = match["name"] or (user if match["id"] else f"anon_{user}")
            own = (match["file"] or match["entry"], *parts[index + 1 :])
            return Owner(student, own, user, bool(match["late"]), int(match["attachment"] or 0))
    return None


def moodle_owner(parts: tuple[str, ...]) -> Owner | None:
    for index, part in enumerate(parts):
        if match := _MOODLE.fullmatch(part):
            own = filter(None, (match["file"], *parts[index + 1 :]))
            return Owner(match["name"], tuple(own), match["id"] or "")
    return None
