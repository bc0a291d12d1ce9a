"""The snippet, as a cell's output in real Quarto, MyST and nbconvert sites, and on another site."""

import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import boardwidget as bw
from tests.browser.lab import square
from tests.pages.serving import RUNTIME, file_server

pytestmark = pytest.mark.slow

QUARTO = """
project: {type: website, resources: [live]}
format: {html: {theme: {light: default, dark: dark.scss}}}
"""
DARK = "/*-- scss:defaults --*/\n$body-bg: #222;\n$body-color: #eee;\n"
SPHINX = """
extensions, html_theme, nb_execution_mode = ["myst_nb"], "furo", "off"
"""
NO_CDN = "--HTMLExporter.mathjax_url=", "--HTMLExporter.require_js_url="
HEIGHT = "(body) => Math.ceil(body.getBoundingClientRect().height)"
FITS = """(frame) => {
  const { body } = frame.contentDocument;
  const spare = frame.clientHeight - body.offsetHeight;
  return Math.abs(spare) <= 1 && body.scrollWidth <= frame.clientWidth;
}"""


@pytest.fixture(scope="module")
def chapter(files):
    """A folder with a published page, and a notebook whose output is that page's snippet."""
    board = bw.Board("tictactoe")
    page = bw.publish(board, files.folder / "chapter" / "live" / "play.html", RUNTIME)
    board.close()
    snippet = page.embed("live/play.html")
    output = nbformat.v4.new_output("display_data", {"text/html": snippet._repr_html_()})
    cells = [
        nbformat.v4.new_markdown_cell("# A chapter\n\nPlay it here."),
        nbformat.v4.new_code_cell("page.embed()", outputs=[output]),
        nbformat.v4.new_markdown_cell(f"And pasted into the text:\n\n{snippet}\n\nThe end."),
    ]
    kernelspec = {"name": "python3", "display_name": "Python", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec})
    nbformat.write(notebook, files.folder / "chapter" / "index.ipynb")
    return page


def build(files, name, *command, **extra_files):
    folder = shutil.copytree(files.folder / "chapter", files.folder / name)
    for file, text in extra_files.items():
        (folder / file).write_text(text)
    subprocess.run(command, cwd=folder, check=True)
    return folder


def check_frames(reader, go_dark):
    """Both frames work on one runtime, fit at any width, and follow the site into the dark."""
    frames = reader.locator("iframe")
    expect(frames).to_have_count(2)
    for frame in frames.all():
        square(frame.content_frame, "b2").click()
        expect(frame.content_frame.get_by_role("status").first).to_have_text("O to move.")
        expect(frame.content_frame.locator("html")).to_have_attribute("data-theme", "light")
    assert len(reader.workers) == 1
    go_dark()
    for width in (1000, 380):
        reader.set_viewport_size({"width": width, "height": 900})
        for frame in frames.all():
            expect(frame.content_frame.locator("html")).to_have_attribute("data-theme", "dark")
            reader.wait_for_function(FITS, arg=frame.element_handle())


def test_quarto(reader, files, chapter):
    quarto = shutil.which("quarto") or Path(sys.executable).with_name("quarto")
    assert Path(quarto).exists(), "This test needs Quarto on PATH."
    build(files, "quarto", quarto, "render", **{"_quarto.yml": QUARTO, "dark.scss": DARK})
    reader.goto(f"{files.url}/quarto/_site/index.html")
    reader.faults.clear()  # Quarto's own page asks a CDN for jQuery and RequireJS
    check_frames(reader, lambda: reader.evaluate("quartoToggleColorScheme()"))


def test_myst_as_jupyter_book_builds_it(reader, files, chapter):
    command = sys.executable, "-m", "sphinx", "--quiet", ".", "html"
    folder = build(files, "myst", *command, **{"conf.py": SPHINX})
    shutil.move(folder / "live", folder / "html")
    reader.goto(f"{files.url}/myst/html/index.html")
    check_frames(reader, lambda: reader.evaluate("document.body.dataset.theme = 'dark'"))


def test_nbconvert(reader, files, chapter):
    command = sys.executable, "-m", "nbconvert", "--to=html", *NO_CDN, "index.ipynb"
    build(files, "nbconvert", *command)
    reader.goto(f"{files.url}/nbconvert/index.html")
    dark = ":root { --jp-ui-font-color1: #eee; --jp-content-font-color1: #eee }"
    check_frames(reader, lambda: reader.add_style_tag(content=dark))


def test_ten_frames_on_another_site(reader, files, chapter, tmp_path):
    snippet = chapter.embed(f"{files.url}/chapter/live/play.html", height=100)
    body = f'<body style="color:#eee;background:#123">{snippet * 10}'
    (tmp_path / "index.html").write_text(f'<!doctype html><link rel="icon" href="data:,">{body}')
    with file_server(tmp_path) as blog:
        reader.goto(blog.url)
    frames = reader.locator("iframe")
    last = frames.last.content_frame
    expect(last.locator(".bw-board")).to_have_css("background-color", "rgb(17, 34, 51)")
    square(last, "b2").click()
    expect(last.get_by_role("status").first).to_have_text("O to move.")
    expect(frames.last).to_have_js_property("clientHeight", last.locator("body").evaluate(HEIGHT))
    assert len(reader.workers) == 1 and sum(".wasm" in name for name in files.requests) == 1

    # Whichever frame runs the worker may be removed.
    with reader.expect_worker():
        frames.evaluate_all("(all) => all.slice(0, 9).forEach((frame) => frame.remove())")
    square(last, "a1").click()
    expect(last.locator(".bw-moves [role=option]")).to_have_text(["b2", "a1"])
