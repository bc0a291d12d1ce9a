"""The manual as a site: it builds, and every link in it leads somewhere."""

from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

import boardwidget as bw
from scripts.manual import ROOT
from scripts.manual.build import build, sphinx
from scripts.manual.reference import file_name
from tests.browser.lab import chromium
from tests.pages.serving import RUNTIME, file_server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    assert build(folder, RUNTIME)
    return folder


@cache
class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.loads = {""}, set(), set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.ids.add(found.get("id"))
        if target := found.get("href") or found.get("src"):
            (self.links if tag == "a" else self.loads).add(target)


def broken_links(folder):
    """Sphinx checks the Markdown's links. This reads what it wrote, raw HTML and the theme too."""
    for path in sorted(folder.rglob("*.html")):
        for link in sorted(Page(path).links | Page(path).loads):
            url = urlsplit(link)
            if url.scheme:
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if not target.is_file() or (url.fragment and url.fragment not in Page(target).ids):
                yield path.name, link


def test_every_link_and_anchor_leads_somewhere(site):
    assert list(broken_links(site)) == []


def test_a_broken_link_or_anchor_fails_the_build(tmp_path, capfd):
    sources = tmp_path / "sources"
    sources.mkdir()
    (sources / "other.md").write_text("# Other\n\n## A part\n")
    (sources / "index.md").write_text(
        "# Home\n\n[a](other.md#a-part) [b](#home) [c](gone.md) [d](other.md#no-part) [e](#nowhere)"
        ' ![f](lost.png) <a href="raw.html">g</a> <a href="other.html#raw">h</a>\n\n'
        "```{toctree}\nother\n```\n"
    )
    assert not sphinx(sources, tmp_path / "site")
    faults = capfd.readouterr().err.strip().splitlines()
    names = "gone.md", "no-part", "nowhere", "lost.png"
    assert len(faults) == 4 and all(any(name in fault for fault in faults) for name in names)
    missed = {link for _, link in broken_links(tmp_path / "site")}
    assert {"raw.html", "other.html#raw"} <= missed and "other.html#a-part" not in missed


def test_no_page_loads_anything_from_another_host(site):
    loaded = {link for path in site.rglob("*.html") for link in Page(path).loads}
    assert loaded and [link for link in loaded if urlsplit(link).netloc] == []


def test_the_api_page_links_every_name_to_its_docstring(site):
    links = Page(site / "docs" / "api.html").links
    for name in set(bw.__all__) - {"examples"}:
        assert f"../reference/{file_name(name)}.html#boardwidget.{name}" in links
    board = (site / "reference" / "Board-class.html").read_text(encoding="utf-8")
    assert "boardwidget.Board.undo" in board and "send_state" not in board and "kwargs" not in board


def test_every_notebook_keeps_its_pictures(site):
    for path in ROOT.glob("notebooks/*.ipynb"):
        stored = str(nbformat.read(path, as_version=4)).count('<img class="bw-still"')
        page = (site / "notebooks" / f"{path.stem}.html").read_text(encoding="utf-8")
        assert page.count('<img class="picture"') == stored, path.name


def test_every_live_picture_gives_way_to_the_thing_itself(site):
    loaded = [link for path in site.rglob("*.html") for link in Page(path).loads]
    frames = sorted(Path(link).stem for link in loaded if "live/" in link and link.endswith("html"))
    assert frames == sorted(path.stem for path in ROOT.glob("docs/pictures/live/*.svg"))


def test_a_reader_on_a_phone_plays_a_move_and_searches(site):
    with file_server(site.parent) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.goto(f"{server.url}/{site.name}/")
        board = page.frame_locator("iframe").first
        board.locator("[data-square=c3]").first.click()
        expect(board.locator(".bw-moves [role=option]")).to_have_count(2)
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        page.goto(f"{server.url}/{site.name}/search.html?q=gradescope")
        expect(page.locator("#search-results a[href*='docs/teaching.html']").first).to_be_visible()
