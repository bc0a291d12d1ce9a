"""Tables as CSV files, in which a spreadsheet takes no text for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import gettempdir

from ..draw.text import spreadsheet_text
from ..files import write_whole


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
