"""Gathers the site's sources in a temporary folder, and runs Sphinx on them."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from . import ROOT, live, notebooks, reference

# The sidebar. A page that is missing here fails the build.
CONTENTS = {
    "Play": ["docs/play", "docs/review", "docs/online"],
    "Study": ["course", "docs/search", "docs/solving", "docs/bots", "docs/learning"],
    "Teach": ["docs/exercises", "docs/teaching", "docs/grader"],
    "Write": ["docs/publishing", "docs/authoring", "docs/own-game"],
    "Look up": ["docs/api", "reference/index", "docs/formats", "docs/figures", "CHANGELOG"],
    "Run and contribute": ["docs/relay", "CONTRIBUTING", "docs/architecture"],
}
LINK = re.compile(r"\]\((?!\w+:|#)([^)#\s]+)")


def build(folder: Path, runtime: Path | None = None) -> bool:
    """Write the site, and say whether it is free of faults. `runtime` is as for `bw.publish`."""
    with TemporaryDirectory() as name:
        sources = Path(name)
        gather(sources, folder, runtime)
        return sphinx(sources, folder)


def sphinx(sources: Path, folder: Path) -> bool:
    command = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--fresh-env"]
    command += ["--conf-dir", Path(__file__).parent, "--doctree-dir", sources / ".doctrees"]
    return subprocess.call([*command, sources, folder.resolve()], cwd=ROOT) == 0


def gather(sources: Path, folder: Path, runtime: Path | None) -> None:
    """Copy each page to the path that it has in the repository, so that its links hold."""
    shutil.copytree(ROOT / "docs", sources / "docs")
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        text = live.publish_examples(page.read_text(encoding="utf-8"), folder, runtime)
        text = link_files(page, text, sources)
        if page.name == "README.md":
            text += "".join(toctree(pages, caption) for caption, pages in CONTENTS.items())
        write(sources / site_name(page.relative_to(ROOT).as_posix()), text)
    notebooks.gather(sources)
    reference.gather(sources)


def site_name(path: str) -> str:
    return path.replace("README.md", "index.md")


def link_files(page: Path, text: str, sources: Path) -> str:
    """Give each source file that the text links to a page, and point the link at that."""

    def relink(link: re.Match[str]) -> str:
        file = (page.parent / link[1]).resolve()
        if not file.is_file() or file.suffix not in (".py", ".c", ""):
            return site_name(link[0])
        name, code = file.relative_to(ROOT).as_posix(), file.read_text(encoding="utf-8")
        listing = f"# `{name}`\n\n`````{file.suffix[1:] or 'text'}\n{code}`````\n"
        write(sources / f"{name}.md", f"---\norphan: true\nnosearch: true\n---\n{listing}")
        return f"{link[0]}.md"

    return LINK.sub(relink, text)


def toctree(pages: list[str], caption: str) -> str:
    return "\n".join(["\n```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```\n"])


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
