from xml.etree import ElementTree

import pytest
from hypothesis import given

import boardwidget as bw
from boardwidget.draw.board import centre
from boardwidget.widgets.export import _animation
from tests.strategies import endless, matches

SVG = "{http://www.w3.org/2000/svg}"


@given(matches())
def test_an_animation_runs_forward_and_ends_on_the_final_position(match):
    root = ElementTree.fromstring(_animation(match, 1))
    for track in root.iterfind(".//*[@keyTimes]"):
        times = [float(time) for time in track.get("keyTimes").split(";")]
        assert times == sorted(times) and (times[0], times[-1]) == (0, 1)
    pieces = root.iterfind(f".//{SVG}g[{SVG}animateTransform]")
    visible = sorted(each.get("transform") for each in pieces if each.get("opacity") != "0")
    size = (match.game.size,) * 2
    taken = [square for square in match.game.squares if match.state.at(square)]
    assert visible == sorted("translate({} {})".format(*centre(s, size)) for s in taken)


@pytest.mark.parametrize(
    ("plies", "name", "cause"),
    [
        (3, "game.jpg", ".svg, .png, .pdf, .tex, .gif, .html or .json"),
        (501, "a.gif", "500"),
        (1_001, "a.svg", "1,000"),
        (10_001, "a.html", "10,000"),
    ],
)
def test_refusals_write_nothing(tmp_path, plies, name, cause):
    with pytest.raises(ValueError, match=cause):
        bw.export(bw.Match.from_moves("oustwit", endless(plies)), tmp_path / name)
    assert list(tmp_path.iterdir()) == []
