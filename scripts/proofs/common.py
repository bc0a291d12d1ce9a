"""What the scripts that make the shipped proofs share."""

import json
from pathlib import Path

import boardwidget as bw
from boardwidget.ai import proofs
from boardwidget.ai.proofs.positions import key_of
from boardwidget.ai.proofs.table import VERSION, after

FOLDER = Path(proofs.__file__).parent
TABLE = FOLDER / "openings.json"
START = bw.Oustwit().start()


def distinct(lines):
    """Those lines one move longer that lead to positions of their own, whatever the orientation."""
    found = {}
    for line in lines:
        for move in after(line).legal_moves():
            longer = f"{line} {move}".strip()
            found.setdefault(key_of(after(longer))[0], longer)
    return list(found.values())


def read_table():
    return json.loads(TABLE.read_text())


def update_table(**changes):
    """Write the table with a line for each opening, so that it reads and diffs well."""
    table = read_table() | changes
    rows = ",\n".join(f"    {json.dumps(row)}" for row in table["openings"])
    TABLE.write_text(
        f'{{\n  "version": {VERSION},\n  "best_line": {json.dumps(table["best_line"])},\n'
        f'  "openings": [\n{rows}\n  ]\n}}\n'
    )
