"""The puzzles in a game's `puzzles.json`. scripts/mine_puzzles.py finds and proves them.

Each carries its whole solution, so that it can be played with no engine. Its "book" has a page
for every position that the solver can meet, under the solver's moves so far. A page lists every
legal move, as "right" or "wrong", with the play that follows: "c3 d4,b2 a1". A right move has
the longest resistance. A wrong one has best play to the end where that is forced, and otherwise
a reply that holds.
"""

import reprlib
from collections.abc import Container
from typing import Any

from ..files import TEXT, Format, list_of, object_with
from ..rules import Game, State, as_game
from ..solver.knowledge import knowledge_of
from .step import Step
from .tasks import Find, Picks, Task

_PUZZLE = object_with(grade={}, pieces=list_of(TEXT), turn=TEXT, book={"type": "object"})
PUZZLE_FILE = Format(
    "boardwidget-puzzles", "puzzle file", {1: object_with(game=TEXT, puzzles=list_of(_PUZZLE))}
)
GRADES = (1, 2, 3, 4, 5, "defence")


def shipped(game: Game | str, grade: int | str | None = None) -> list[Step]:
    """The puzzles of one grade, or of all, the easiest first."""
    knowledge = knowledge_of(game := as_game(game))
    if not (file := knowledge.data_file("puzzles.json")):
        raise ValueError(f"There are no puzzles for {game.title}. A review makes some of a game.")
    if not knowledge.has_usual_options:
        raise ValueError(f"There are no puzzles for {game!r}: only under the usual rules.")
    word = str(grade).strip().lower().replace("defense", "defence")
    wanted = [each for each in GRADES if grade is None or str(each) == word]
    if not wanted:
        raise ValueError(f"grade takes 1 to 5, or 'defence', not {reprlib.repr(grade)}.")
    return read(file.read_bytes(), wanted)


def read(text: bytes, grades: Container[object] = GRADES) -> list[Step]:
    data = PUZZLE_FILE.loads(text)
    game = as_game(data["game"])
    return [_step(game, each) for each in data["puzzles"] if each["grade"] in grades]


def _step(game: Game, puzzle: dict[str, Any]) -> Step:
    grade, book = puzzle["grade"], puzzle["book"]
    first, second = puzzle["pieces"]
    tasks: dict[Picks, Task] = {}

    def add(path: Picks, state: State) -> None:
        page = book[" ".join(path)]
        right = _lines(page["right"])
        words = _words(state.turn.title(), grade, len(path))
        lines = right | _lines(page["wrong"])
        tasks[path] = Find(state=state, goal=tuple(right), lines=lines, **words)
        for move, reply in right.items():
            if reply:
                add((*path, move), state.play(move).play(reply[0]))

    add((), game.position(first, second, puzzle["turn"]))
    return Step._of(tasks, "The only defence" if grade == "defence" else f"Win in {grade}")


def _lines(text: str) -> dict[str, tuple[str, ...]]:
    return {move: tuple(rest) for move, *rest in map(str.split, filter(None, text.split(",")))}


def _words(side: str, grade: int | str, played: int) -> dict[str, Any]:
    if isinstance(grade, str):
        return {
            "text": f"{side} to play. Only one move does not lose.",
            "success": "That holds. Every other move loses by force.",
        }
    left = grade - played
    moves = "one move" if left == 1 else f"{left} moves"
    return {
        "text": f"Keep going: win in {moves}." if played else f"{side} to play and win in {moves}.",
        "advice": f"Look for a win in {moves}.",
    }
