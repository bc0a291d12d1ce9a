"""Write a game's values.json: the positions on which `bw.accuracy` examines a player.

python -m scripts.prove_positions oustwit --from-ply 4
python -m scripts.prove_positions connect-four --from-ply 12 --nodes 2000000

The positions come from games between the lowest levels, with some random moves. One is kept if
some move loses its result, and if its exact distance and every move's result are proved within
the budget. So the hardest positions are left out. Ctrl-C writes those found so far: the last
are the slowest to find, and Oustwit's file was stopped at 2,972.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from tqdm import tqdm

import boardwidget as bw
from boardwidget.files import write_whole
from boardwidget.learning.exam.proved import DRAW, FILE_NAME, LOSS, WIN, Proved, dumps
from boardwidget.rules import as_game
from boardwidget.rules.catalog import entry_of
from boardwidget.search.budget import Budget
from boardwidget.solver.knowledge import Knowledge, knowledge_of

LEVELS, RANDOM_MOVES = (1, 2, 3), 0.2
FROM_EACH_GAME = 4
MOST_GAMES = 20  # for each position that is wanted. A small game may not have enough
LARGEST_SHARE = 1 / 7  # of positions at one distance, since most would be wins in one
VALUES = {"win": WIN, "draw": DRAW, "loss": LOSS}


def candidates(game: bw.Game, games: int, from_ply: int, chance: Random) -> Iterator[bw.State]:
    for _ in range(games):
        seed = chance.getrandbits(32)
        players = {side: bw.AI(chance.choice(LEVELS), seed=seed) for side in game.sides}
        states, state = [], game.start()
        while not state.outcome and len(states) < 200:
            states.append(state)
            at_random = chance.random() < RANDOM_MOVES
            move = chance.choice(state.legal_moves()) if at_random else players[state.turn](state)
            state = state.play(move)
        late = states[from_ply:]
        yield from chance.sample(late, min(FROM_EACH_GAME, len(late)))


def move_results(knowledge: Knowledge, state: bw.State, nodes: int) -> dict[str, int] | None:
    """The result of each move for the side that plays it, or None if one is not proved."""
    results = {}
    for move in state.legal_moves():
        after = state.play(move)
        found = (
            bw.solve(after).result
            if after.outcome
            else knowledge.result(after, Budget(nodes=nodes))
        )
        if not found:
            return None
        results[move] = VALUES[found] if after.turn == state.turn else -VALUES[found]
    return results


def prove(game: bw.Game, count: int, from_ply: int, nodes: int, seed: int) -> Iterator[Proved]:
    knowledge, seen, kept = knowledge_of(game), set(), Counter()
    for state in candidates(game, MOST_GAMES * count, from_ply, Random(seed)):
        if (key := knowledge.keys.of(state)[0]) in seen:
            continue
        seen.add(key)
        solution = knowledge.solve(state, Budget(nodes=nodes), None)
        is_wanted = solution.result != "loss" and kept[solution.plies] < LARGEST_SHARE * count
        if not (solution.is_exact and is_wanted):
            continue
        results = move_results(knowledge, state, nodes)
        if results and (proved := Proved(state, solution.plies, results)).has_wrong_move:
            assert max(results.values()) == VALUES[solution.result], state
            kept[proved.plies] += 1
            yield proved
            if kept.total() == count:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", type=as_game)
    parser.add_argument("--positions", type=int, default=3000)
    parser.add_argument("--from-ply", type=int, default=0, help="the earliest to take")
    parser.add_argument("--nodes", type=int, default=200_000, help="the budget of each proof")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    path = (
        Path(bw.__file__).parents[1].joinpath(*entry_of(given.game).package.split("."), FILE_NAME)
    )
    proving = prove(given.game, given.positions, given.from_ply, given.nodes, given.seed)
    positions = []
    try:
        positions.extend(tqdm(proving, total=given.positions))
    except KeyboardInterrupt:
        print("Stopped early.")
    write_whole(path, dumps(positions))
    print(f"{path}: {len(positions):,} positions")


if __name__ == "__main__":
    main()
