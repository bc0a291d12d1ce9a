"""Tables as CSV files, in which a spreadsheet takes no text for a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import gettempdir

from ..draw.text import spreadsheet_text
from ..files import read_at_most, write_whole

_MAX_MEGABYTES = 20


def read_tables(path: Path) -> list[list[list[str]]]:
    """A file's rows that are not empty, as split at commas, at semicolons and at tabs."""
    too_big = f"{path} is over the limit of {_MAX_MEGABYTES} MB."
    try:
        text = read_at_most(path, _MAX_MEGABYTES * 10**6, too_big).decode("utf-8-sig")
        readers = (csv.reader(io.StringIO(text, newline=""), delimiter=each) for each in ",;\t")
        return [[row for row in lines if "".join(row).strip()] for lines in readers]
    except (UnicodeDecodeError, csv.Error):
        raise ValueError(f"{path} is not CSV in UTF-8. Export or save it as that.") from None


def plain(text: str) -> str:
    """Only its letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(map(spreadsheet_text, row) for row in rows)
    # Without the byte order mark, Excel garbles every accent.
    return text.getvalue().encode("utf-8-sig", "replace")


def write_or_rescue(path: Path, data: bytes) -> None:
    """Write `path`. If that fails, as when Excel has it open, save a spare before raising."""
    try:
        write_whole(path, data)
    except OSError as error:
        for folder in (path.parent, Path(gettempdir())):
            names = (folder / f"{path.stem}-{number}{path.suffix}" for number in count(2))
            with suppress(OSError):
                write_whole(spare := next(each for each in names if not each.exists()), data)
                break
        else:
            raise
        problem = f"{path} could not be written ({error.strerror or error})"
        raise type(error)(f"{problem}, so it is saved as {spare} instead.") from None
