import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pandas
import pytest

import boardwidget as bw
from boardwidget.search.views import export
from boardwidget.search.views.picture import side_by_side
from tests.search.positions import Rook, after

STATE = bw.TicTacToe().position("a1 b2", "c3 a3")
SVG = "{http://www.w3.org/2000/svg}"
NASTY = '<b>"x" & \\N'


def boxes(svg):
    """Each card's and note's left, top, right and text; and the rings among them."""
    cards, rings = [], []

    def visit(group, x, y):
        if moved := re.fullmatch(r"translate\(([-.\d]+) ([-.\d]+)\)", group.get("transform", "")):
            x, y = x + float(moved[1]), y + float(moved[2])
        for rect in group.findall(f"{SVG}rect[@x]"):
            left, label = x + float(rect.get("x")), next(group.iter(f"{SVG}text")).text
            found = rings if rect.get("class") == "marked" else cards
            found.append((left, y, left + float(rect.get("width")), label))
        for child in group.findall(f"{SVG}g"):
            visit(child, x, y)

    visit(ElementTree.fromstring(svg), 0, 0)
    return cards, rings


def test_the_text_form():
    search = bw.AlphaBeta(2).search(STATE)
    assert repr(search) == "<Search by Alpha-beta (depth 2): b3 (−2), depth 2, 18 nodes>"
    assert str(search).startswith("X plays b3. Alpha-beta (depth 2), 18 positions, 2 plies deep.")
    assert search.text(depth=1).splitlines()[2:] == [
        "X to move  −2",
        "├─ a2  loses in 2",
        "├─ b1  loses within 2",
        "├─ b3  −2 *",
        "├─ c1  ≤ −4",
        "└─ c2  ≤ −5",
    ]
    assert "pruned: X already has −2 elsewhere" in search.text(depth=2)


@pytest.mark.parametrize(
    "searcher",
    [bw.AlphaBeta(3), bw.Minimax(2), bw.MCTS(60, seed=1), bw.AI("easy", seed=1)],
    ids=str,
)
@pytest.mark.parametrize("state", [STATE, bw.Oustwit(4, 5).start(), Rook().start()], ids=type)
@pytest.mark.parametrize("depth", [None, 2])
def test_pictures_repeat_and_no_card_overlaps(searcher, state, depth):
    search = searcher.search(state)
    svg = search.svg(depth)
    assert svg == searcher.search(state).svg(depth)
    cards = sorted(boxes(svg)[0], key=lambda card: (card[1], card[0]))
    width = float(ElementTree.fromstring(svg).get("width"))
    assert all(0 <= left < right <= width for left, _, right, _ in cards)
    assert all(a[1] != b[1] or a[2] <= b[0] for a, b in pairwise(cards))
    if depth:
        shown = [node for ply, node in search.root.walk() if ply <= depth]
        assert len([card for card in cards if not re.search("pruned|unvisited", card[3])]) == len(
            shown
        )


def test_two_trees_side_by_side_mark_one_node():
    trees = [("Pruned", bw.AlphaBeta(3).search(STATE).root), ("Full", bw.Minimax(3).search(STATE))]
    rings = boxes(side_by_side(trees, marked=("a2", "c1", "b3")))[1]
    assert [ring[3] for ring in rings] == ["b3 c2 pruned", "b3"]
    wide = bw.Minimax(1).search("oustwit")  # a1 is the worst move, which a fold would hide
    assert [ring[3] for ring in boxes(side_by_side([("", wide)], ["a1", "b2"]))[1]] == ["a1"]


def test_graphviz_has_every_node_and_names_stay_text():
    search = replace(bw.AlphaBeta(2).search(STATE), name=NASTY)
    source = search.dot(depth=2)
    nodes = re.findall(r'^  ("[^"]*") \[label=', source, re.MULTILINE)
    edges = re.findall(r'^  ("[^"]*") -> ("[^"]*")', source, re.MULTILINE)
    cutoffs = sum(bool(node.pruned) for _, node in search.root.walk())
    assert len(set(nodes)) == search.nodes + cutoffs
    assert sorted(nodes[1:]) == sorted(head for _, head in edges)
    assert r"<b>\"x\" &amp; \\N" in source
    assert NASTY in "".join(ElementTree.fromstring(search.svg()).itertext())


def test_rows_add_up_to_the_legal_moves():
    search = bw.AlphaBeta(3).search(STATE)
    frame = pandas.DataFrame(search.rows())
    assert (frame.status == "searched").sum() == search.nodes and (frame.status == "pruned").any()
    assert tuple(frame[frame.best].move[1:]) == search.line
    below = Counter(" ".join(path.split()[:-1]) for path in frame.path[1:])
    assert all(count == len(after(STATE, path).legal_moves()) for path, count in below.items())
    assert len(search.rows(depth=1)) == 6


def test_a_download_is_bounded_and_holds_no_formula(monkeypatch):
    search = bw.AlphaBeta(3).search(STATE)
    assert export.table(search)[0] == 3
    monkeypatch.setattr(export, "ROWS", 60)
    depth, text = export.table(search)
    rows = list(csv.DictReader(io.StringIO(text)))
    assert depth == 2 and len(rows) == len(search.rows(2)) <= 60 and rows[0]["alpha"] == "'-inf"


def test_a_tree_too_large_to_draw_is_refused():
    with pytest.raises(ValueError, match="too many to draw"):
        bw.Minimax(3, lambda state, side: 0).search("oustwit").svg(depth=3)


def test_a_comparison_accounts_for_every_node():
    full, pruned = bw.Minimax(3).search(STATE), bw.AlphaBeta(3).search(STATE)
    comparison = bw.compare(full, pruned)
    assert comparison.by_depth == [(1, 1), (5, 5), (20, 14), (48, 23)]
    assert comparison.skipped[0] == {} and ("b1", "c1") in comparison.skipped[1]
    assert comparison.summary == (
        "Alpha-beta (depth 3) saw 43 positions, 58% of the 74 that Minimax (depth 3) saw. "
        "Both play b3, with the same value."
    )
    assert re.search(r"ply 3 +48 +23", str(comparison)) and boxes(comparison.svg())[0]
    best, worst = (bw.AlphaBeta(4, order=order).search(STATE) for order in ("best", "worst"))
    for first, second in (full, pruned), (best, worst):
        by_first, by_second = (sum(each.values()) for each in first.compare(second).skipped)
        assert first.nodes + by_first == second.nodes + by_second


def test_what_was_not_kept_does_not_count_as_skipped():
    assert bw.compare(
        bw.Minimax(4, keep=30).search(STATE), bw.Minimax(4).search(STATE)
    ).skipped == (({}, {}))


def test_only_searches_of_one_position_compare():
    search = bw.Minimax(1).search(STATE)
    with pytest.raises(ValueError, match="different positions"):
        search.compare(bw.Minimax(1).search("tictactoe"))
    with pytest.raises(TypeError, match=r"\.search\(state\)"):
        bw.compare(search, bw.Minimax(1))
