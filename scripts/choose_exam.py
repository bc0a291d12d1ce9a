"""Choose the grader's positions, and write them to each game's exam.json.

The exam begins as a spread of games, depths and endings. Then each wrong search of the corpus,
and each mutant, that still errs nowhere in it gets the smallest positions in which it does.
Last come positions for the kinds of ending that decide none so far.
"""

import json
from itertools import islice, product
from pathlib import Path
from random import Random

import boardwidget as bw
from boardwidget.classroom.grader.assignment import silenced
from boardwidget.classroom.grader.depth.attempt import Attempt
from boardwidget.classroom.grader.depth.cases import late_positions, sampled_cases, smallest_first
from boardwidget.classroom.grader.depth.endings import (
    choices,
    deciding_cases,
    endings_in,
    errors_of,
    exposes,
)
from boardwidget.classroom.grader.depth.tree import Case, Evaluation, Tree
from tests.classroom.corpus.programs import impatient, mutants
from tests.classroom.corpus.right import BASES
from tests.classroom.corpus.wrong import WRONG

VANISHING, CLASSIC = bw.TicTacToe(), bw.TicTacToe(mark_limit=None, on_full="draw")
# On a small board, Oustwit is narrow enough to search deep, and positions soon recur.
TINY, SMALL = bw.Oustwit(size=3, pieces=4), bw.Oustwit(size=4, pieces=4, double_win="draw")
NARROW = [
    bw.Oustwit(size=size, pieces=pieces, double_win=rule)
    for size, pieces in [(3, 2), (3, 3), (3, 4), (3, 5), (4, 4), (4, 5), (4, 7), (4, 8)]
    for rule in ("mover", "opponent", "draw")
]
WITNESSES = 2


def deep_cases(game, depth, count, seed):
    trees = ((moves, Tree(state, depth)) for moves, state in late_positions(game, seed))
    cases = (Case.of(*each, Evaluation(seed + index)) for index, each in enumerate(trees))
    return list(islice((c for c in cases if len(c.best) < len(c.tree.root.children)), count))


def spread():
    cases = [case for game in (VANISHING, CLASSIC) for case in sampled_cases(game, 1_500)]
    cases += [case for game in (bw.Oustwit(), SMALL, TINY) for case in sampled_cases(game, 700)]
    shallow = [case for case in cases if case.tree.depth == 1]
    cases = shallow[::3] + [case for case in cases if case.tree.depth > 1]
    return cases + deep_cases(TINY, 4, 1, seed=0) + deepest_cases()


def deepest_cases():
    """With six marks down, so that a right search stays far from the time limit."""
    narrow = (each for each in late_positions(VANISHING, seed=0) if each[1].blinking)
    cases = (Case.of(moves, Tree(state, 6), Evaluation(0)) for moves, state in narrow)
    return list(islice((c for c in cases if len(c.best) < len(c.tree.root.children)), 4))


def close_to_a_draw():
    """A draw is on offer, and the best other move is a little better, or a little worse."""
    game, cases = bw.Oustwit(size=4, pieces=5, double_win="draw"), []
    positions = [
        (moves, state)
        for moves, state in late_positions(game, seed=0, games=600)
        if None in (winners := [state.play(move).outcome.winner for move in ending_moves(state)])
        if state.turn not in winners and len(winners) < len(state.legal_moves())
    ]
    for low, high in [(0, 0.1), (-0.1, 0)]:
        tried = (
            Case.of(moves, Tree(state, 1), Evaluation(seed))
            for seed, (moves, state) in enumerate(positions * 20_000)
        )
        close = (case for case in tried if low < best_guess(case) < high)
        cases += islice(close, WITNESSES)
    return cases


def ending_moves(state):
    return [move for move in state.legal_moves() if state.play(move).outcome]


def best_guess(case):
    return max(case.values[each] for each in case.tree.root.children.values() if each.leaf)


def candidates():
    plan = [(VANISHING, 3), (VANISHING, 4), (VANISHING, 5), (CLASSIC, 3), (CLASSIC, 4), (TINY, 3)]
    cases = [case for game, depth in plan for case in deep_cases(game, depth, 50, seed=10 * depth)]
    cases += deep_cases(TINY, 2, 50, seed=7) + deep_cases(SMALL, 2, 30, seed=7)
    return smallest_first(cases + deep_cases(TINY, 4, 8, seed=7))


def erring(program, cases):
    function = impatient(program.load())
    return (case for case in cases if not Attempt(function, case).right)


def main():
    exam, pool = smallest_first(spread()), candidates()
    for program in [*WRONG.values(), *(each for base in BASES.values() for each in mutants(base))]:
        with silenced():
            found = []
            if not any(erring(program, exam)):
                found = list(islice(erring(program, pool), WITNESSES))
        if found:
            exam = smallest_first(exam + found)
            print(f"{program.name}: {[case.tree.root.size for case in found]}", flush=True)
    exam = smallest_first(exam + close_to_a_draw())
    write([(case, case.evaluate.seed) for case in exam] + endings(exam) + full_boards())


def endings(exam):
    """For each kind of ending and wrong value for it that `exam` does not expose, a small case."""
    added = []
    for games in ([VANISHING, CLASSIC], NARROW):
        cases = [case for case in exam if case.state.game.name == games[0].name]
        exposed = {error for case in cases for error in errors_in(case) if exposes(case, error)}
        found = []
        for game in games:
            played, its_own = crowded_games(game), set(exposed)
            for largest in (150, 450, 700, 1_200):
                found += deciding_cases(played, its_own, largest=largest, budget=60_000)
        for case, *values in sorted(found, key=lambda each: each[0].tree.root.size):
            if new := {error for error in errors_in(case) - exposed if exposes(case, error)}:
                exposed |= new
                added.append((case, values))
    return added


def full_boards():
    """A full board's only rivals are wins and losses, so a wrong value for it makes a tie.

    These cases catch a search that takes the first of equal moves, and one that takes the last.
    """
    found = {}
    for moves, state in late_positions(CLASSIC, seed=0, games=400):
        free = len(state.legal_moves())
        for depth in (free, free + 1) if free < 4 else ():
            case = Case.of(moves, Tree(state, depth), Evaluation(0))
            for error, end in product(errors_in(case), (0, -1)):
                if error[0].winner is None and choices(case, error)[end] not in case.best:
                    found.setdefault((error, end), case)
    return [(case, 0) for case in dict.fromkeys(found[key] for key in sorted(found))]


def crowded_games(game, count=400):
    """Random games that put off their end, since a full board makes a small tree."""
    rng, played = Random(0), []
    for _ in range(count):
        moves, states = (), [game.start()]
        while len(moves) < 40 and not states[-1].outcome:
            after = {move: states[-1].play(move) for move in states[-1].legal_moves()}
            moves += (rng.choice([move for move in after if not after[move].outcome] or [*after]),)
            states.append(after[moves[-1]])
            if len(moves) % 3 == 0 and len(after) < 11:
                played.append((moves, states.copy()))
    return played


def errors_in(case):
    kinds = endings_in(case.tree).values()
    return {error for kind in kinds for error in errors_of(kind, case.tree.side)}


def write(exam):
    for name in dict.fromkeys(case.state.game.name for case, _ in exam):
        rows = [
            json.dumps([case.state.game.options, " ".join(case.moves), case.tree.depth, values])
            for case, values in exam
            if case.state.game.name == name
        ]
        path = Path(bw.__file__).parent / "games" / name / "exam.json"
        path.write_text("[\n" + ",\n".join(rows) + "\n]\n", encoding="utf-8")
    print(f"{len(exam)} positions, with {sum(case.tree.root.size for case, _ in exam):,} nodes")


if __name__ == "__main__":
    main()
