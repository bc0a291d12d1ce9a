"""No code outside games/ names a game: it asks the game's `Knowledge`."""

import ast
import re
from pathlib import Path

import boardwidget as bw
from boardwidget.games import CATALOG

PACKAGE = Path(bw.__file__).parent
NAMES = re.compile("|".join(".?".join(each.folder.replace("_", "")) for each in CATALOG), re.I)


def names_in_code(source):
    """The games that it names outside docstrings and comments, where they serve as examples."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return NAMES.findall(ast.unparse(tree))


def test_no_code_outside_games_names_a_game():
    assert names_in_code('"Othello"\nkind = ConnectFour or "Tic-tac-toe"') == [
        "ConnectFour",
        "Tic-tac-toe",
    ]
    named = {
        str(path.relative_to(PACKAGE)): names
        for path in PACKAGE.rglob("*.py")
        if PACKAGE / "games" not in path.parents
        and (names := names_in_code(path.read_text(encoding="utf-8")))
    }
    assert not named
