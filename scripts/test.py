"""Install what is needed, and run every check and every test. Options go on to pytest.

With --quick, run only the checks and the tests that need no browser and take little time.
"""

import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import BIN, FOLDER, PYTHON, ROOT, install, run

JS = ROOT / "js"


def tex_has(name: str) -> bool:
    finder = shutil.which("kpsewhich")
    return bool(finder and subprocess.run([finder, name], capture_output=True).stdout)


def install_programs() -> None:
    """The tests use real browsers, a real database and a real TeX, and js/ needs Node."""
    postgres = shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = {
        "chromium": shutil.which("chromium"),
        "firefox-esr": shutil.which("firefox-esr") or shutil.which("firefox"),
        "npm": shutil.which("npm"),
        "postgresql": postgres,
        "nginx-light": shutil.which("nginx") or Path("/usr/sbin/nginx").exists(),
        "texlive-latex-base": shutil.which("pdflatex"),
        "texlive-pictures": tex_has("tikz.sty"),
        "poppler-utils": shutil.which("pdftotext"),
    }
    missing = [package for package, present in found.items() if not present]
    if missing and Path("/etc/debian_version").exists():
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "--yes", "--no-install-recommends", "fonts-dejavu-core", *missing)
    elif missing not in ([], ["chromium"]):  # Playwright can supply that one
        sys.exit(f"Install these and put them on PATH, then try again: {', '.join(missing)}.")


def install_quarto() -> None:
    """Published pages are tested inside Quarto's output. Debian has no Quarto; conda-forge has."""
    launcher, prefix = BIN / "quarto", str(FOLDER / "quarto")
    if launcher.exists() or shutil.which("quarto"):
        return
    if not (micromamba := shutil.which("micromamba")):
        sys.exit("Install Quarto, or else micromamba, and put it on PATH. Then try again.")
    run(micromamba, "create", "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", "quarto")
    # Quarto finds its parts through variables that are set when its environment is activated.
    command = shlex.join([micromamba, "run", "-p", prefix, "quarto"])
    BIN.mkdir(exist_ok=True)
    launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    launcher.chmod(0o755)


def install_all(quick: bool) -> None:
    """Python's packages take longest, so the rest is installed meanwhile."""
    with ThreadPoolExecutor() as pool:
        packages = pool.submit(install, "test")
        install_programs()
        if not quick:
            install_quarto()
        if not (quick and (JS / "node_modules").exists()):
            run(shutil.which("npm"), "ci", "--silent", cwd=JS)
        packages.result()
    if not shutil.which("chromium"):
        run(PYTHON, "-m", "playwright", "install", "chromium")


def main() -> None:
    quick, options = "--quick" in sys.argv, [word for word in sys.argv[1:] if word != "--quick"]
    install_all(quick)
    npm = shutil.which("npm")
    run(PYTHON, "-m", "scripts.generate", "--check")
    run(npm, "run", "--silent", "check", cwd=JS)
    run(npm, "run", "--silent", "build", "--", "--check", cwd=JS)
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "mypy", "--strict")
    run(BIN / "lint-imports")
    # The tests start hundreds of processes, and PYTHONDONTWRITEBYTECODE would have each compile.
    run(PYTHON, "-m", "compileall", "-q", "boardwidget")
    # A notebook's cells, like a module's server, must stay on one worker. Reordering would leave
    # the files with one slow test to the end, beside an idle worker.
    workers = ["--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]
    chosen = ["-m", "not slow", "--ignore=tests/browser"] if quick else ["--nbval", "notebooks"]
    with TemporaryDirectory() as home:
        os.environ["BOARDWIDGET_HOME"] = home  # the course must not touch your saved matches
        run(PYTHON, "-m", "pytest", *workers, "tests", *chosen, *options)


if __name__ == "__main__":
    main()
