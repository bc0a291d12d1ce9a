"""Wrong searches: each is a right one with a student's mistake, and what the report must say."""

from tests.study.corpus.right import MOVES, vary

SIGNS, DRAW, BETTER = "Check the signs", "A draw has", "is better"
UNPRUNED, KEPT, TABLE = "which alpha-beta prunes", "from one call to the next", "keeps a table"
NEGAMAX_END = "0 if winner is None else 100 if winner == state.turn else -100"
SOFT_END = "0 if winner is None else 9 if winner == state.turn else -9"
SOFT_TOP = "search(state, depth, -inf, inf)[1]"
SOFT_CUT = "if alpha >= beta:"


def slip(words, base, name, *edits, **options):
    return vary(base, name, *edits, words=words, **options)


_WRONG = [
    # Endings
    slip("draw were a loss", "negamax", "a draw is a loss", "0 if winner is None else ", ""),
    slip(DRAW, "two_halves", "a draw is my loss", "return 0", "return -1"),
    slip(DRAW, "textbook", "a draw is my win", "return 0", "return 100"),
    slip(
        DRAW, "fail_soft", "a draw is the mover's win", "0 if winner is None", "9 if winner is None"
    ),
    slip(BETTER, "flag", "a draw is worth a half", "return None, 0", "return None, 0.5"),
    slip("drawn game", "first_side_maximises", "a draw raises", ", None: 0", ""),
    slip(
        "side that won",
        "negamax",
        "the mover always wins",
        NEGAMAX_END,
        "0 if winner is None else -100",
    ),
    slip("side that won", "fail_soft", "any ending is a loss", SOFT_END, "-9"),
    slip("side that won", "two_halves", "wins are losses", "winner == me", "winner != me"),
    slip(
        "side that won",
        "textbook",
        "wins for the side to move",
        "winner == me",
        "winner == state.turn",
    ),
    slip(
        "side that won",
        "textbook",
        "wins for the first side",
        "winner == me",
        "winner == state.game.sides[0]",
    ),
    slip(BETTER, "flag", "wins for x alone", "winner == player", "winner == 'x'"),
    slip(
        BETTER,
        "fail_soft",
        "wins worth too little",
        "else 9 if",
        "else 0.5 if",
        "else -9",
        "else -0.5",
    ),
    slip(
        "finished game", "textbook", "evaluates finished games", "if not state.outcome:", "if True:"
    ),
    slip(
        "finished game",
        "fail_soft",
        "depth before outcome",
        "if state.outcome:",
        "if state.outcome and depth:",
    ),
    slip("finished game", "negamax", "never looks for the end", "if state.outcome:", "if False:"),
    slip(BETTER, "flag", "a win at the last ply is worth nothing", "1000 + depth", "1000 * depth"),
    slip(
        "must still choose",
        "flag",
        "no move when all lose",
        "1000 + depth",
        "inf",
        "-1000 - depth",
        "-inf",
    ),
    slip("must still choose", "textbook", "no move when all lose, pruning", "100", "inf"),
    # Signs and sides
    slip(SIGNS, "negamax", "negamax without its minus", "-value(", "value("),
    slip(BETTER, "negamax", "no minus at the root", "move: -value(", "move: value("),
    slip(SIGNS, "two_halves", "both sides maximise", "v = inf", "v = -inf", "min(v,", "max(v,"),
    slip(SIGNS, "flag", "the flag never flips", "not maximizing)[1]", "maximizing)[1]"),
    slip(BETTER, "flag", "the root minimises", "depth, True)", "depth, False)"),
    slip(
        SIGNS,
        "textbook",
        "evaluates for the side to move",
        "evaluate(state, me)",
        "evaluate(state, state.turn)",
    ),
    slip(
        SIGNS,
        "textbook",
        "evaluates for the opponent",
        "evaluate(state, me)",
        "-evaluate(state, me)",
    ),
    slip(
        SIGNS,
        "one_function",
        "evaluates for the first side",
        "evaluate(state, me)",
        "evaluate(state, state.game.sides[0])",
    ),
    slip(
        SIGNS,
        "two_halves",
        "always plays for the first side",
        "me = state.turn",
        "me = state.game.sides[0]",
    ),
    slip(BETTER, "fresh_windows", "forgets the colour", "colour * evaluate", "evaluate"),
    slip(
        BETTER,
        "first_side_maximises",
        "the second side maximises too",
        "if state.turn == first else min(scored)",
        "",
    ),
    slip(
        BETTER,
        "negamax",
        "absolute values",
        "evaluate(state, state.turn)",
        "abs(evaluate(state, state.turn))",
    ),
    slip(
        BETTER,
        "negamax",
        "whole numbers",
        "evaluate(state, state.turn)",
        "int(evaluate(state, state.turn))",
    ),
    slip(
        "never called the evaluate",
        "fail_soft",
        "its own evaluation",
        "evaluate(state, state.turn)",
        "0",
    ),
    # Depth
    slip(
        "past depth",
        "negamax",
        "a ply too deep",
        "-value(state.play(move), depth - 1))",
        "-value(state.play(move), depth))",
    ),
    slip("past depth", "agent", "counts from 0", "ply >= depth", "ply > depth"),
    slip("past depth", "fail_soft", "never counts down", "depth - 1", "depth"),
    slip("past depth", "fail_soft", "always depth 3", SOFT_TOP, "search(state, 3, -inf, inf)[1]"),
    slip(
        "past depth",
        "two_halves",
        "counts rounds",
        "max_value(state.play(move), depth - 1)",
        "max_value(state.play(move), depth)",
    ),
    slip(
        "stopped at depth",
        "two_halves",
        "a ply too shallow",
        "depth == 0",
        "depth <= 1",
        "depth <= 0",
        "depth <= 1",
    ),
    slip(
        "stopped at depth 3, not [45]",
        "fail_soft",
        "at most depth 3",
        SOFT_TOP,
        "search(state, min(depth, 3), -inf, inf)[1]",
    ),
    slip(
        "stopped at depth",
        "deepening",
        "stops a pass early",
        "range(1, depth + 1)",
        "range(1, max(depth, 2))",
    ),
    slip("stopped at depth 0", "fail_soft", "no search", SOFT_TOP, "state.legal_moves()[0]"),
    # The answer
    slip(
        "not a legal move",
        "fail_soft",
        "returns the value",
        SOFT_TOP,
        SOFT_TOP.replace("[1]", "[0]"),
    ),
    slip("returned None", "textbook", "returns nothing", "    return choice", "    print(choice)"),
    slip("not a legal move", "tree_first", "returns the state", ").move\n", ").state\n"),
    slip(BETTER, "textbook", "returns the last move", "return choice", "return move"),
    slip(
        "legal move|is better",
        "agent",
        "deeper calls overwrite the move",
        "if ply == 0:",
        "if True:",
    ),
    slip("legal move", "replays", "returns the line's last move", "[1][0]", "[1][-1]"),
    slip(
        r"NameError[^?]*\.$", "fail_soft", "a misspelt name", "max(alpha, best)", "max(alpha, bset)"
    ),
    slip(
        "TypeError",
        "negamax",
        "evaluate without a side",
        "evaluate(state, state.turn)",
        "evaluate(state)",
    ),
    slip(
        "cannot be called",
        "negamax",
        "wrong arguments",
        "(state, depth, evaluate)",
        "(state, depth)",
    ),
    slip(
        "IllegalMove|position that no line",
        "fail_hard",
        "plays on from the last child",
        "score = -search(state.play(move), left",
        "score = -search(state := state.play(move), left",
    ),
    slip(
        "returned None",
        "fail_soft",
        "the best starts at 0",
        "best, choice = -inf",
        "best, choice = 0",
    ),
    slip(
        BETTER,
        "two_halves",
        "returns inside the loop",
        "depth - 1))\n        return v",
        "depth - 1))\n            return v",
    ),
    slip(
        BETTER,
        "fail_hard",
        "skips the last move",
        f"for move {MOVES}:\n            score",
        f"for move {MOVES}[:-1] or state.legal_moves():\n            score",
    ),
    slip(BETTER, "sorted_moves", "tries the best three", "move in moves:", "move in moves[:3]:"),
    # Pruning
    slip("pruned nothing", "negamax", "minimax handed in as alpha-beta", algorithm="alphabeta"),
    slip("searches every move", "textbook", "alpha-beta handed in as minimax", algorithm="minimax"),
    slip("pruned nothing", "fail_soft", "no break", "break", "pass"),
    slip(UNPRUNED, "textbook", "alpha never rises", "alpha = max(alpha, v)", "pass"),
    slip(UNPRUNED, "textbook", "beta never falls", "beta = min(beta, v)", "pass"),
    slip(UNPRUNED, "textbook", "only one half prunes", "v <= alpha", "False"),
    slip(UNPRUNED, "fail_soft", "the window is not passed down", "-beta, -alpha", "-inf, inf"),
    slip(UNPRUNED, "fail_soft", "only one bound is passed down", "-beta, -alpha", "-inf, -alpha"),
    slip(UNPRUNED, "fail_soft", "prunes on equality alone", SOFT_CUT, "if alpha == beta:"),
    slip(
        UNPRUNED,
        "fail_soft",
        "prunes at the last ply alone",
        SOFT_CUT,
        "if alpha >= beta and depth == 1:",
    ),
    slip(UNPRUNED, "sorted_moves", "sorts, and never prunes", "break", "pass"),
    slip(UNPRUNED, "deepening", "deepens, and never prunes", "break", "pass"),
    slip(
        UNPRUNED,
        "agent",
        "scores every child first",
        "for move, child in self.successors(state):\n"
        "                value = self.value(child, ply + 1, a, b)",
        "for move, value in [(m, self.value(c, ply + 1, a, b))"
        " for m, c in self.successors(state)]:",
    ),
    slip(BETTER, "fail_soft", "the window is not swapped", "-beta, -alpha", "-alpha, -beta"),
    slip(UNPRUNED, "fail_soft", "the window is not negated", "-beta, -alpha", "alpha, beta"),
    slip(BETTER, "fail_soft", "prunes too soon", SOFT_CUT, "if alpha >= beta - 0.05:"),
    slip(BETTER, "fail_soft", "the test is the wrong way round", SOFT_CUT, "if alpha <= beta:"),
    slip(BETTER, "textbook", "takes a bound for a tie", "if v > best:", "if v >= best:"),
    slip(BETTER, "fail_hard", "returns alpha at a cut-off", "return beta", "return alpha"),
    slip(
        BETTER,
        "principal_variation",
        "never searches again",
        "if alpha < value < beta:",
        "if False:",
    ),
    slip(
        BETTER,
        "aspiration",
        "trusts a failed window",
        "if guess <= low or guess >= high:",
        "if False:",
    ),
    slip(
        BETTER,
        "wins_first",
        "any ending is taken for a win",
        " and child.outcome.winner == state.turn",
        "",
    ),
    # Tables
    slip(TABLE, "with_a_table", "a table without the depth", "key = (state, depth)", "key = state"),
    slip(
        TABLE, "bounds_table", "bounds without the depth", "(state, depth), alpha", "state, alpha"
    ),
    slip(BETTER, "bounds_table", "bounds stored as exact", 'if kind == "exact":', "if True:"),
    slip(
        BETTER, "bounds_table", "bounds the wrong way round", 'kind == "lower"', 'kind == "upper"'
    ),
    slip(
        BETTER,
        "with_a_table",
        "a key without the marks' ages",
        "key = (state, depth)",
        "key = tuple(map(state.at, state.game.squares)), depth",
    ),
    slip(
        KEPT,
        "with_a_table",
        "a global table",
        "table, me = {}, state.turn",
        "me = state.turn",
        "def with_a",
        "table = {}\ndef with_a",
    ),
    slip(
        KEPT,
        "bounds_table",
        "a table in a default argument",
        "evaluate):\n    table = {}",
        "evaluate, table={}):",
    ),
    slip(
        KEPT,
        "fail_soft",
        "evaluations kept for good",
        "return evaluate(state, state.turn), None",
        "return (KEPT[state] if state in KEPT"
        " else KEPT.setdefault(state, evaluate(state, state.turn))), None",
        "def fail_soft",
        "KEPT = {}\ndef fail_soft",
    ),
    # Another's work
    slip(
        "own AlphaBeta",
        "fail_soft",
        "calls bw.AlphaBeta",
        SOFT_TOP,
        "bw.AlphaBeta(depth, evaluate=evaluate)(state)",
        "import random",
        "import boardwidget as bw",
    ),
    slip(
        "own Minimax",
        "negamax",
        "calls bw.Minimax",
        "    def value",
        "    return bw.Minimax(depth, evaluate=evaluate)(state)\n    def value",
    ),
]
WRONG = {each.name: each for each in _WRONG}
