"""Everything answers from the folder's own solver, and agrees with Bouton's rule for Nim."""

from functools import reduce
from operator import xor

import boardwidget as bw


def is_won(state):
    return bool(reduce(xor, (7 - height for height in state.heights)))


start = bw.examples.Nim().start()
assert bw.solve("nim", nodes=1).result == "win" and bw.solve(start.play("a7")).result == "loss"
assert not is_won(start.play(bw.AI("perfect")(start)))
assert not is_won(start.play(bw.Board("nim").hint()))
assert bw.analysis("nim").evaluate().settled

late = bw.Match.from_moves("nim", "a7 b7 c4 d5").state
assert bw.proof(late, nodes=1).check().passed

review = bw.review(bw.Match.from_moves(late, "c7 d7 e7"))
assert review.moves[1].grade != "good"
assert "take the last column" in review.moves[1].why
