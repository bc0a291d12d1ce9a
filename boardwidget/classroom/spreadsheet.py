"""Tables as CSV files, in which a spreadsheet takes no text for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..files import write_whole


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    csv.writer(text := io.StringIO()).writerows(map(as_text, row) for row in rows)
    # Without the byte order mark, Excel garbles every accent.
    write_whole(path, text.getvalue().encode("utf-8-sig", "replace"))


def as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and re.match(r"[\t\r]|\s*[=+\-@]", cell) else cell
