"""What the scripts that make the shipped proofs share."""

import json
from pathlib import Path

import boardwidget as bw
from boardwidget.games import oustwit
from boardwidget.games.oustwit.openings import after
from boardwidget.solver.proofs.strategy import key_of

FOLDER = Path(oustwit.__file__).parent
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


class Journal:
    """Results so far, one a line, so that a long search can be stopped and started again."""

    def __init__(self, path):
        self.path = Path(path)
        self.path.touch()
        self.rows = [json.loads(line) for line in self.path.read_text().splitlines()]

    def find(self, **fields):
        return [row for row in self.rows if fields.items() <= row.items()]

    def add(self, **row):
        self.rows.append(row)
        with self.path.open("a") as file:
            print(json.dumps(row), file=file)
        print(row, flush=True)


def update_table(**changes):
    """Write the table with a line for each opening, so that it reads and diffs well."""
    table = json.loads(TABLE.read_text()) | changes
    rows = ",\n".join(f"    {json.dumps(row)}" for row in table["openings"])
    TABLE.write_text(
        f'{{\n  "version": {table["version"]},\n  "best_line": {json.dumps(table["best_line"])},\n'
        f'  "openings": [\n{rows}\n  ]\n}}\n'
    )
