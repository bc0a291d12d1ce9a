"""Write the app as static files, which any file server can serve, such as GitHub Pages.

It has every game against the computer or passed between two people, the lessons, the puzzles and
review. A phone can add it to its home screen, and then plays with no network.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    option = parser.add_argument
    option("folder", type=Path, metavar="FOLDER", help="where to write it. Other files there stay")
    option(
        "--runtime",
        metavar="FOLDER",
        help="a folder that holds Pyodide, to be served with the site (default: Pyodide's own CDN)",
    )


def run(arguments: Namespace) -> int:
    from ..pages.site.build import write_site

    page = write_site(arguments.folder, arguments.runtime)
    folder = f'"{page.parent}"'
    print(f"Wrote {page}. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")
    return 0
