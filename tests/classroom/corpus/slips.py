"""What the lists of wrong searches share: words that a report must have, and code to edit."""

from tests.classroom.corpus.right import vary

SIGNS, DRAW, BETTER = "Check the signs", "A draw has", "is better"
UNPRUNED, KEPT, TABLE = "which alpha-beta prunes", "from one call to the next", "keeps a table"
TIES = "and not >="
NEGAMAX_END = "0 if winner is None else 100 if winner == state.turn else -100"
SOFT_END = "0 if winner is None else 9 if winner == state.turn else -9"
SOFT_TOP = "search(state, depth, -inf, inf)[1]"
SOFT_CUT = "if alpha >= beta:"


def slip(words, base, name, *edits, **options):
    return vary(base, name, *edits, words=words, **options)
