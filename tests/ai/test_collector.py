import gc
import threading

import pytest

import boardwidget as bw
from boardwidget.ai.player import Cancelled

STATE = bw.Oustwit(size=7).start()
SEARCHERS = [bw.AlphaBeta(3), bw.AI("hard", nodes=20_000)]


@pytest.mark.parametrize("searcher", SEARCHERS, ids=repr)
def test_a_search_provokes_next_to_no_collections(searcher):
    usual, phases = gc.get_threshold(), []
    gc.collect()
    gc.callbacks.append(lambda phase, info: phases.append(phase))
    try:
        searcher(STATE)
    finally:
        gc.callbacks.pop()
    assert phases.count("start") <= 1
    assert gc.get_threshold() == usual


@pytest.mark.parametrize("searcher", SEARCHERS, ids=repr)
def test_a_cancelled_search_restores_the_collector(searcher):
    usual, stop = gc.get_threshold(), threading.Event()
    stop.set()
    with pytest.raises(Cancelled):
        searcher.search(STATE, stop=stop)
    assert gc.get_threshold() == usual


def test_so_does_an_error_that_a_notebook_keeps():
    usual = gc.get_threshold()
    with pytest.raises(ZeroDivisionError) as kept:
        bw.AI("medium").search(STATE, report=lambda search: 1 / 0)
    assert kept.tb
    assert gc.get_threshold() == usual
