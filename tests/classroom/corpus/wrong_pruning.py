"""Searches that prune too little, or too much."""

from tests.classroom.corpus.slips import BETTER, SOFT_CUT, TIES, UNPRUNED, slip

WRONG_PRUNING = [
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
    slip(
        "rests on",
        "fail_soft",
        "the window is not swapped",
        "-beta, -alpha",
        "-alpha, -beta",
    ),
    slip(UNPRUNED, "fail_soft", "the window is not negated", "-beta, -alpha", "alpha, beta"),
    slip(BETTER, "fail_soft", "prunes too soon", SOFT_CUT, "if alpha >= beta - 0.05:"),
    slip(BETTER, "fail_soft", "the test is the wrong way round", SOFT_CUT, "if alpha <= beta:"),
    slip(TIES, "textbook", "takes a bound for a tie", "if v > best:", "if v >= best:"),
    slip(TIES, "fail_soft", "negamax takes a bound for a tie", "value > best", "value >= best"),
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
]
