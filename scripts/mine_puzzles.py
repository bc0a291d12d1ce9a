"""Mine the shipped puzzles from seeded games between weak players, and prove each one.

python scripts/mine_puzzles.py [GAME ...]    (by default, both)

boardwidget/lessons/puzzles.py describes the file.
"""

import json
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import boardwidget as bw
from boardwidget.lessons import puzzles
from boardwidget.rules import State, as_game, grid
from boardwidget.search.evaluate import open_lines
from boardwidget.solver.solution import Solution

SEED = 1
EACH = 24  # puzzles of each grade
MOST_ANSWERS = 2  # a first move that is one of many is no puzzle
LARGEST_BOOK = 8  # positions
HORIZON = 6  # how many plies past a wrong move its fate is looked for, at least
DEFENCE_PROOF = 11  # the one defence must lead to a proven result within so many plies

Book = dict[str, tuple[State, dict[str, str]]]  # by the solver's moves: a position and its page


def shape(state: State) -> tuple[tuple[str, ...], ...]:
    """What positions that differ only by a turn, a reflection or the colours have in common."""
    sides = state.turn, state.game.opponent(state.turn)
    order = tuple if state.game.name == "tictactoe" else sorted  # marks have ages
    return min(
        tuple(tuple(order(moved[each] for each in state.pieces(side))) for side in sides)
        for moved in grid.symmetries(state.game.size)
    )


def positions(name: str, chance: Random) -> list[State]:
    """One game's unfinished positions, shuffled. Easy overlooks the tactics that we are after."""
    state, easy, met = as_game(name).start(), bw.AI("easy", seed=chance.getrandbits(32)), []
    while not state.outcome and len(met) < 30:
        met.append(state)
        state = state.play(
            easy(state) if chance.random() < 0.6 else chance.choice(state.legal_moves())
        )
    return chance.sample(met, len(met))


@lru_cache(maxsize=100_000)
def proof(state: State, plies: int) -> Solution:
    """A search of all `plies`, unless it is decided sooner. A small budget starts up faster."""
    nodes = 30_000
    while not (found := bw.solve(state, depth=plies, nodes=nodes)).result and found.depth < plies:
        nodes *= 20
    return found


def win_in(state: State, plies: int) -> int:
    """The distance of the mover's win (or, negative, loss), if it is at most `plies`; else 0."""
    found = proof(state, plies)
    if not found.plies or found.plies > plies:
        return 0
    return found.plies if found.result == "win" else -found.plies


def fastest(state: State, plies: int) -> list[str]:
    """The moves that win in `plies`, where none is faster."""
    after = {move: state.play(move) for move in state.legal_moves()}
    if plies == 1:
        return [
            move
            for move, each in after.items()
            if each.outcome and each.outcome.winner == state.turn
        ]
    return [move for move, each in after.items() if win_in(each, plies - 1) == 1 - plies]


def by_promise(state: State) -> list[str]:
    """The moves that keep the game going, the most natural first."""
    moves = [move for move in state.legal_moves() if not state.play(move).outcome]
    return sorted(moves, key=lambda move: -open_lines(state.play(move), state.turn))


def stubborn_reply(state: State, plies: int) -> str:
    """Of the replies that put off the loss for `plies` more, the one that leaves fewest ways."""
    longest = [move for move in by_promise(state) if win_in(state.play(move), plies) == plies]
    return min(longest, key=lambda move: len(fastest(state.play(move), plies)))


def refutation(after: State, horizon: int) -> tuple[str, ...]:
    """Best play to the end where that is forced, or else one reply that holds."""
    found = proof(after, horizon)
    if found.result is None:
        holding = (move for move in by_promise(after) if win_in(after.play(move), horizon - 1) <= 0)
        return (next(holding),)
    return found.line if found.plies else found.line[:1]


def page(state: State, right: dict[str, str], horizon: int) -> dict[str, str]:
    wrong = [move for move in state.legal_moves() if move not in right]
    return {
        "right": ",".join(f"{move} {reply}".strip() for move, reply in right.items()),
        "wrong": ",".join(" ".join([m, *refutation(state.play(m), horizon)]) for m in wrong),
    }


def solution(
    state: State, plies: int, path: str = ""
) -> Iterator[tuple[str, State, dict[str, str], int]]:
    """Every position that the solver can meet: the way there, the right moves and their replies."""
    moves = fastest(state, plies)
    right = {m: stubborn_reply(state.play(m), plies - 2) if plies > 1 else "" for m in moves}
    yield path, state, right, plies
    for move, reply in right.items():
        if reply:
            yield from solution(state.play(move).play(reply), plies - 2, f"{path} {move}".strip())


def attack(state: State, plies: int) -> Book | None:
    if len(fastest(state, plies)) > min(MOST_ANSWERS, len(state.legal_moves()) // 2):
        return None
    met = list(islice(solution(state, plies), LARGEST_BOOK + 1))
    if len(met) > LARGEST_BOOK:
        return None
    return {
        path: (each, page(each, right, max(HORIZON, left + 1))) for path, each, right, left in met
    }


def defence(state: State) -> Book | None:
    """A book if one move is proved not to lose, all others do, and not all of them at once."""
    if sum(win_in(state.play(move), 3) <= 0 for move in by_promise(state)) > 4:
        return None  # a quick look rules out most positions
    fates = {move: win_in(state.play(move), HORIZON) for move in by_promise(state)}
    saving = [move for move, plies in fates.items() if plies <= 0]
    if len(saving) != 1 or max(fates.values()) < 3:
        return None
    if proof(state, DEFENCE_PROOF).result not in ("win", "draw"):
        return None
    return {"": (state, page(state, {saving[0]: ""}, HORIZON))}


def offers(state: State, wanted: list[int | str]) -> Iterator[tuple[int | str, Book | None]]:
    """The grades that a position might have. A quick win is not passed off as a defence."""
    plies = win_in(state, 9)
    if "defence" in wanted and (plies == 0 or plies >= 7):
        yield "defence", defence(state)
    if plies > 0 and plies % 2 and (plies + 1) // 2 in wanted:
        yield (plies + 1) // 2, attack(state, plies)


def entry(grade: int | str, book: Book) -> dict[str, Any]:
    start = book[""][0]
    return {
        "grade": grade,
        "pieces": [" ".join(start.pieces(side)) for side in start.game.sides],
        "turn": start.turn,
        "book": {path: text for path, (_, text) in book.items()},
    }


def crowding(puzzle: dict[str, Any]) -> int:
    return len(" ".join(puzzle["pieces"]).split())


def mine(name: str, each: int = EACH, seed: int = SEED) -> list[dict[str, Any]]:
    chance, seen = Random(seed), set()
    found: dict[int | str, list[dict[str, Any]]] = {grade: [] for grade in puzzles.GRADES}
    while wanted := [grade for grade, graded in found.items() if len(graded) < each]:
        fresh = (state for state in positions(name, chance) if shape(state) not in seen)
        books = (offer for state in fresh for offer in offers(state, wanted) if offer[1])
        for grade, book in islice(books, 1):  # one a game, for variety
            seen |= {shape(met) for met, _ in book.values()}  # no puzzle is another's ending
            found[grade].append(entry(grade, book))
    return [puzzle for graded in found.values() for puzzle in sorted(graded, key=crowding)]


def save(name: str, mined: list[dict[str, Any]]) -> None:
    head = puzzles.PUZZLE_FILE.header | {"game": name, "seed": SEED}
    rows = ",\n".join(map(json.dumps, mined))  # a line for each, so that the file diffs well
    text = f'{json.dumps(head)[:-1]}, "puzzles": [\n{rows}\n]}}\n'
    folder = Path(bw.__file__).parent / "games" / name
    (folder / "puzzles.json").write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    for word in sys.argv[1:] or ["tictactoe", "oustwit"]:
        game = as_game(word).name
        save(game, mined := mine(game))
        print(f"{game}: {len(mined)} puzzles")
