"""Random use of one board from several threads at once."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import boardwidget as bw

SQUARES = st.sampled_from(bw.TicTacToe().squares)
BOTS = ["human", lambda state: state.legal_moves()[-1], bw.Minimax(1), lambda state: 1 / 0]
ACTIONS = st.one_of(
    st.tuples(st.sampled_from(["click", "play"]), SQUARES),
    st.tuples(st.just("attach"), st.sampled_from("xo"), st.sampled_from(BOTS)),
    st.tuples(st.sampled_from(["undo", "restart", "resign", "pause", "resume"])),
    st.tuples(st.just("seek"), st.integers(0, 8)),
)


class SharedBoard(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.switch_interval = sys.getswitchinterval()
        sys.setswitchinterval(1e-5)
        self.board = bw.Board(pace=0, move_limit=30)
        self.table = self.board._table
        self.heard, self.changes = [self.table.snapshot], []
        self.table.subscribe(self.heard.append)
        self.board.observe(self.changes.append, "moves")
        self.pool = ThreadPoolExecutor(4)

    def perform(self, barrier, name, *arguments):
        revision = self.board._view["revision"]
        barrier.wait(60)
        with suppress(ValueError):  # a refusal; anything else fails the test
            if name == "click":
                self.board._presenter._on_play(revision, *arguments)
            elif name == "seek":
                self.board.ply = arguments[0]
            else:
                getattr(self.board, name)(*arguments)

    def together(self, actions):
        barrier = threading.Barrier(len(actions))
        for future in [self.pool.submit(self.perform, barrier, *action) for action in actions]:
            future.result(60)

    @rule(actions=st.lists(ACTIONS, min_size=1, max_size=4))
    def act(self, actions):
        self.together(actions)

    @invariant()
    def the_record_is_a_legal_game(self):
        now = self.table.snapshot
        assert bw.Match.from_moves("tictactoe", now.match.moves).states == now.match.states
        assert 0 <= now.ply <= len(now.match.moves)

    @invariant()
    def changes_are_heard_in_order(self):
        for before, after in pairwise(self.heard[:]):
            assert after.revision - before.revision in (0, 1)
            shorter, longer = sorted((before.match.moves, after.match.moves), key=len)
            assert longer[: len(shorter)] == shorter
            assert len(after.match.moves) <= len(before.match.moves) + 1
        assert all(before.new == after.old for before, after in pairwise(self.changes[:]))

    def teardown(self):
        try:
            self.together([("close",), ("play", "b2"), ("restart",), ("attach", "x", BOTS[1])])
            closed = self.table.snapshot
            for thread in threading.enumerate():
                if thread.name == "boardwidget":
                    thread.join(60)
                    assert not thread.is_alive()
            assert self.table.snapshot is closed
        finally:
            self.pool.shutdown()
            sys.setswitchinterval(self.switch_interval)


TestSharedBoard = SharedBoard.TestCase
TestSharedBoard.settings = settings(max_examples=40, stateful_step_count=25)
