"""Figures are read back by other programs: Poppler, Pillow, pdfLaTeX and nbconvert."""

import io
import re
import subprocess
import sys
import threading

import nbformat
import pytest
import typst
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbconvert import LatexExporter
from PIL import Image, ImageChops, ImageColor

import boardwidget as bw
from boardwidget.draw import board, theme
from boardwidget.draw.formats import convert
from boardwidget.examples import Breakthrough, ConnectFour, Othello
from boardwidget.play.throttle import Rate, Throttle
from boardwidget.rules import drawable
from boardwidget.widgets.nbconvert import PicturesLatex
from tests.widgets.page import eventually

TREE = bw.GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
GAMES = [bw.TicTacToe(), bw.Oustwit(), ConnectFour(), Othello(), Breakthrough()]
NAMES = [
    r"\input{x}",
    "50% & $1 #2",
    "a_b^c~",
    '<b>"--"',
    "Zoë",
    "Łukasz",
    "Жанна",
    "<body>",
    "#panic()",
]


def pages(path):
    """The text of each page of a PDF, without its spaces."""
    done = subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, check=True)
    return ["".join(page.split()) for page in done.stdout.decode().split("\f")[:-1]]


def compiled(path):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
    done = subprocess.run(
        command, cwd=path.parent, capture_output=True, text=True, errors="replace"
    )
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Overfull" not in done.stdout and "Missing character" not in done.stdout
    return path.with_suffix(".pdf")


def is_grey(image):
    red, green, blue = image.convert("RGB").split()
    return not any(ImageChops.difference(red, other).getbbox() for other in (green, blue))


def opening(game, plies=4):
    match = bw.Match.from_moves(game)
    for _ in range(plies):
        moves = match.state.legal_moves()
        match = match.play(moves[len(moves) // 2])
    return match


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(convert, "_fonts", lambda: typst.Fonts(include_system_fonts=False))


def subjects():
    search, real = bw.AlphaBeta().search(TREE), bw.AlphaBeta(2).search("tictactoe")
    yield TREE, "14"
    yield search, "≤2"
    yield search.steps()[1], "−∞"
    yield bw.compare(bw.Minimax().search(TREE), search), "Minimax"
    yield real, "b2"
    yield real.steps()[3], "a1"
    yield bw.MCTS(20, seed=1).search("tictactoe").steps()[-1], "Playout20"
    yield opening(bw.Oustwit()).state, "Redtomove"


def test_each_kind_goes_to_each_format_in_both_styles(tmp_path, no_system_fonts):
    for subject, words in subjects():
        for style in ("color", "print"):
            for name in ("a.svg", "a.pdf"):
                bw.export(subject, tmp_path / name, style=style)
            (page,) = pages(tmp_path / "a.pdf")
            assert words in page
            picture = convert.png((tmp_path / "a.svg").read_text(encoding="utf-8"), scale=0.5)
            assert is_grey(Image.open(io.BytesIO(picture))) == (style == "print")


def test_steps_are_a_page_each_with_their_sentences(tmp_path, no_system_fonts):
    steps = bw.AlphaBeta().search(TREE).steps()
    bw.export(steps, tmp_path / "slides.pdf")
    found = pages(tmp_path / "slides.pdf")
    assert len(found) == len(steps) > 10
    for step, page in zip(steps, found, strict=True):
        assert "".join(step.text.split()).replace("-", "") in page.replace("-", "")
    assert all(sign in found[1] for sign in "αβ∞")


def test_names_stay_text_in_a_pdf(tmp_path, no_system_fonts):
    bw.export(bw.GameTree(dict.fromkeys(NAMES, 1)), tmp_path / "a.pdf")
    (page,) = pages(tmp_path / "a.pdf")
    assert [name for name in NAMES if name.replace(" ", "") not in page] == []


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_print_tells_every_square_from_every_other_kind(tmp_path, game):
    state = opening(game).state
    bw.export(state, tmp_path / "a.png", style="print")
    image, size = Image.open(tmp_path / "a.png").convert("L"), drawable(state).size
    cell = board.WIDTH / max(size)
    left = 22 + (board.WIDTH - cell * size[0]) / 2

    def ink(square):
        x, y = (each * cell / 100 for each in board.centre(square, size))
        box = [3 * (at + by * cell) for by in (-0.4, 0.4) for at in (left + x, 10 + y)]
        return image.crop(box).resize((24, 24)).point(lambda shade: 255 * (shade < 100))

    kinds = [ink(square) for square in {state.at(each): each for each in game.squares}.values()]
    assert len(kinds) == 3
    for one, other in zip(kinds, kinds[1:] + kinds[:1], strict=True):
        assert ImageChops.difference(one, other).histogram()[255] > 24 * 24 / 12


def test_a_gif_has_a_frame_for_each_position(tmp_path):
    match = opening(bw.Oustwit())
    bw.export(match, tmp_path / "a.GIF", pace=0.5)
    with Image.open(tmp_path / "a.GIF") as gif:
        durations = [gif.seek(frame) or gif.info["duration"] for frame in range(gif.n_frames)]
        assert durations == [500] * 4 + [1500] and gif.info["loop"] == 0
    bw.export(bw.Match.from_moves("tictactoe"), tmp_path / "empty.gif", style="print")
    with Image.open(tmp_path / "empty.gif") as gif:
        assert gif.n_frames == 1 and is_grey(gif)


@pytest.mark.slow
def test_tikz_compiles_alone_and_inside_a_document(tmp_path):
    search = bw.AlphaBeta().search(TREE)
    bw.export(search, tmp_path / "alone.tex")
    (page,) = pages(compiled(tmp_path / "alone.tex"))
    assert "α" in page and "∞" in page and "14" in page
    assert (tmp_path / "alone.tex").read_text(encoding="utf-8").count("{cut}") == 2
    named = bw.GameTree({name: bw.Chance([1, -2]) for name in [*NAMES, "Nguyễn", "字"]})
    trees = [named, *(subject for subject, _ in subjects())][:-1]
    for number, tree in enumerate(trees):
        bw.export(tree, tmp_path / f"{number}.tex", style="print")
    inputs = "".join(
        rf"\noindent\resizebox{{\linewidth}}{{!}}{{\input{{{number}.tex}}}}\newpage" + "\n"
        for number in range(len(trees))
    )
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{inputs}\end{{document}}"
    )
    found = pages(compiled(tmp_path / "paper.tex"))
    assert len(found) == len(trees)
    for text in (r"\input{x}", "50%&$1#2", "a_b^c~", '<b>"--"', "<body>", "[U+5B57]"):
        assert text in found[0]


@pytest.mark.parametrize(
    ("subject", "name", "options", "cause"),
    [
        (lambda: bw.Minimax(3).search("tictactoe").steps(), "a.pdf", {}, r"500.*\[:50\]"),
        (lambda: bw.Minimax().search(TREE).steps(), "a.png", {}, "pick one"),
        (list, "a.pdf", {}, "empty"),
        (lambda: "oustwit", "a.tex", {}, "for trees"),
        (lambda: TREE, "a.gif", {}, "takes a match"),
        (lambda: TREE, "a.html", {}, "Only a match"),
        (lambda: TREE, "a.svg", {"style": "sepia"}, "'color' or 'print'"),
        (lambda: TREE, "a.svg", {"depth": 2}, "for a search"),
        (lambda: bw.GameTree([[1] * 40] * 40), "a.tex", {}, "1,000 nodes"),
        (lambda: opening("oustwit"), "a.gif", {"pace": 1000}, "120 seconds"),
        (lambda: 7, "a.pdf", {}, "not 7"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, subject, name, options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        bw.export(subject(), tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


def displayed(*things):
    """A notebook whose one cell displayed `things`."""
    with capture_output() as captured:
        for thing in things:
            data, _ = InteractiveShell.instance().display_formatter.format(thing)
            if data:
                InteractiveShell.instance().display_pub.publish(data)
    cell = nbformat.v4.new_code_cell()
    cell.outputs = [nbformat.v4.new_output("display_data", each.data) for each in captured.outputs]
    return nbformat.v4.new_notebook(cells=[cell])


@pytest.fixture
def shell():
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


def included(exporter, notebook):
    """The files that the notebook's LaTeX includes."""
    latex, resources = exporter().from_notebook_node(notebook)
    return [resources["outputs"][name] for name in re.findall(r"paperheight\}\}\{(.+?)\}", latex)]


def test_boards_and_trees_reach_nbconverts_latex(shell):
    game = bw.Board("oustwit")
    notebook = displayed(game, bw.AlphaBeta().search(TREE))
    game.close()
    pictures = [Image.open(io.BytesIO(each)) for each in included(LatexExporter, notebook)]
    assert [picture.width > 500 for picture in pictures] == [True, True]


def test_without_the_extra_svg_and_tikz_work_and_the_rest_say_what_to_install(
    shell, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "typst", None)
        for name in ("a.svg", "a.tex"):
            bw.export(TREE, tmp_path / name, style="print")
        with pytest.raises(ModuleNotFoundError, match="pip install typst pillow"):
            bw.export(TREE, tmp_path / "a.pdf")
        notebook = displayed(bw.AlphaBeta().search(TREE), TREE, bw.Oustwit().start())
    assert not any("image/png" in output.data for output in notebook.cells[0].outputs)
    assert [each[:4] for each in included(PicturesLatex, notebook)] == [b"%PDF"] * 3


def test_a_click_does_not_wait_for_a_picture_that_is_being_drawn():
    drawing, clicked, waits = threading.Event(), threading.Event(), []
    repaint = Throttle(lambda: (drawing.set(), waits.append(clicked.wait(20))), Rate(100, 1))
    repaint(defer=True)
    assert drawing.wait(20)
    repaint(defer=True)
    clicked.set()
    repaint.close()
    assert waits[0]


def test_no_move_waits_for_a_png_and_a_cell_ends_with_its_picture(shell, monkeypatch):
    board, drawn = bw.Board("oustwit", players=("human", lambda s: s.legal_moves()[0])), []
    displayed(board)
    moving = {threading.current_thread()}  # and the program's, which delivers its own move
    board.observe(lambda _: moving.add(threading.current_thread()), "moves")

    def draw(svg):
        drawn.append((threading.current_thread(), svg))
        return b""

    monkeypatch.setattr(convert, "compact_png", draw)
    with capture_output():
        board.play("c3")
        board.wait()
        eventually(lambda: drawn and drawn[-1][1] == board._presenter.picture())
        assert len(board.moves) == 2 and moving.isdisjoint(thread for thread, _ in drawn)
        shell.user_ns["board"] = board
        shell.run_cell("board.undo()")
        assert drawn[-1][1] == board._presenter.picture() and not board.moves
    board.close()


def test_a_saved_png_is_small_and_keeps_the_pale_colours():
    search = bw.AlphaBeta(3).search(bw.Match.from_moves("oustwit", "c3 e4 d2").state)
    saved = convert.compact_png(search.svg())
    colours = {colour for _, colour in Image.open(io.BytesIO(saved)).convert("RGB").getcolors()}
    assert len(saved) < 16_000
    assert {ImageColor.getrgb(each) for each in (theme.PAPER, theme.SQUARE, "#fff")} <= colours
