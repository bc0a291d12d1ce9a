from xml.etree import ElementTree

import boardwidget as bw
from boardwidget.draw.board import picture
from boardwidget.draw.position import Drawing
from boardwidget.draw.theme import SIDE_COLORS
from boardwidget.rules import drawable


def test_the_diagram_shows_the_blinking_mark():
    assert str(bw.TicTacToe().position("a1 b1 c3", "a2 b2 a3")).splitlines() == [
        "3 O . X",
        "2 O O .",
        "1 x X .",
        "  a b c",
        "X to move. a1 is blinking.",
    ]


def test_the_picture_puts_a1_bottom_left():
    root = ElementTree.fromstring(bw.Oustwit().position("a1", "f6")._repr_svg_())
    colors = {each.get("d", "").partition("m")[0]: each.get("fill") for each in root.iter()}
    assert (colors["M50 550"], colors["M550 50"]) == SIDE_COLORS


def test_labels_stay_text():
    label = "<script>&"
    svg = picture(
        drawable(bw.TicTacToe().start(), drawings=[Drawing("a1", label=label)], status=label)
    )
    assert list(ElementTree.fromstring(svg).itertext()).count(label) == 3
