"""The right searches: those written out in this folder, and variations on them."""

from tests.classroom.corpus.programs import written

BASES = written("minimax.py", "minimax")
BASES |= written("alphabeta.py", "alphabeta") | written("improved.py", "alphabeta")
MOVES = "in state.legal_moves()"
ANEW = """
def anew(state):
    if state.outcome or state.game.name != "tictactoe":
        return state
    return state.game.position(state.pieces("x"), state.pieces("o"), state.turn)

def """


def vary(base, name, *edits, **options):
    return BASES[base].edited(name, *edits, **options)


VARIATIONS = [
    vary("two_halves", "infinite wins", "return 1 if", "return inf if", "else -1", "else -inf"),
    vary(
        "flag", "last of equals", "score > best", "score >= best", "score < best", "score <= best"
    ),
    vary("flag", "moves in capitals", "choice, best = move,", "choice, best = move.upper(),"),
    vary(
        "negamax",
        "prints",
        "        if depth == 0:",
        "        print(depth)\n        if depth == 0:",
    ),
    vary(
        "negamax",
        "a global cache, keyed in full",
        "def value(state, depth):",
        "def value(state, depth):\n        key = state, depth, evaluate\n"
        "        if key not in SEEN:\n            SEEN[key] = work(state, depth)\n"
        "        return SEEN[key]\n\n    def work(state, depth):",
        "def negamax",
        "SEEN = {}\ndef negamax",
    ),
    vary(
        "with_a_table",
        "a global table, emptied",
        "table, me = {}, state.turn",
        "table.clear()\n    me = state.turn",
        "def with_a",
        "table = {}\ndef with_a",
    ),
    vary(
        "with_a_table",
        "keyed by repr",
        "(state, depth)\n        if key",
        "(repr(state), depth)\n        if key",
    ),
    vary(
        "pickles",
        "dataclasses.replace",
        "pickle.loads(pickle.dumps(state))",
        "dataclasses.replace(state)",
        "import copy",
        "import dataclasses",
    ),
    vary(
        "pickles",
        "minimax on states built anew",
        "pickle.loads(pickle.dumps(state))",
        "anew(state)",
        "\ndef pickles",
        f"{ANEW}pickles",
    ),
    vary("textbook", "strict", "v >= beta", "v > beta", "v <= alpha", "v < alpha"),
    vary("textbook", "no alpha at the root", "depth - 1, best, inf)", "depth - 1, -inf, inf)"),
    vary(
        "textbook",
        "evaluates finished games in vain",
        "        if not state.outcome:\n            return evaluate(state, me)",
        "        guess = evaluate(state, me)\n"
        "        if not state.outcome:\n            return guess",
    ),
    vary(
        "fail_soft",
        "strict, last of equals",
        "alpha >= beta",
        "alpha > beta",
        "value > best",
        "value >= best",
    ),
    vary(
        "fail_soft",
        "shuffled",
        MOVES,
        "in sorted(state.legal_moves(), key=lambda _: dice.random())",
        "def fail_soft",
        "dice = random.Random(0)\ndef fail_soft",
    ),
    vary(
        "fail_soft",
        "pickled alpha-beta",
        "state.play(move)",
        "pickle.loads(pickle.dumps(state.play(move)))",
        "import random",
        "import pickle",
    ),
    vary(
        "fail_soft",
        "alpha-beta on states built anew",
        "state.play(move)",
        "anew(state).play(move)",
        "\ndef fail_soft",
        f"{ANEW}fail_soft",
    ),
    vary(
        "fail_soft",
        "successors cached for good",
        "state.play(move)",
        "after(state, move)",
        "def fail_soft",
        "import functools\n@functools.cache\n"
        "def after(state, move):\n    return state.play(move)\ndef fail_soft",
    ),
    vary(
        "fail_soft",
        "evaluations cached",
        "    def search",
        "    import functools\n    evaluate = functools.cache(evaluate)\n    def search",
    ),
    vary("fail_soft", "scaled", "return evaluate(", "return 5 * evaluate("),
    vary("fail_hard", "fail-hard and strict", "score >= beta", "score > beta"),
    vary(
        "fail_hard",
        "centre first",
        MOVES,
        "in sorted(state.legal_moves(), key=lambda m: (m[0] != 'b', m[1] != '2'))",
    ),
    vary("one_function", "backwards", MOVES, "in state.legal_moves()[::-1]"),
    vary(
        "sorted_moves",
        "sorts above the last ply",
        "key=lambda move: static(state.play(move))",
        "key=lambda move: depth > 1 and static(state.play(move))",
    ),
    vary("sorted_moves", "sorts the wrong way", "move: static(", "move: -static("),
    vary(
        "deepening", "deepens by two", "range(1, depth + 1)", "range(2 - depth % 2, depth + 1, 2)"
    ),
    vary(
        "deepening",
        "remembers moves between calls",
        "    first = {}\n",
        "",
        "def deepening",
        "first = {}\ndef deepening",
    ),
    vary(
        "bounds_table",
        "deepening with a table",
        "    return search(state, depth, -inf, inf)[1]",
        "    return [search(state, d + 1, -inf, inf)[1] for d in range(depth)][-1]",
    ),
    vary("principal_variation", "a null window 1 wide", "0.001", "1"),
]
RIGHT = BASES | {each.name: each for each in VARIATIONS}
