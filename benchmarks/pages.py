"""A published board, against a still picture, bare Pyodide, JupyterLite and JupyterLab.

Everything is served from loopback to a new browser profile. JupyterLite's packages come from pip.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from statistics import median
from urllib.parse import unquote

import boardwidget as bw
from benchmarks.board import ROUND_TRIP
from boardwidget.draw.page import page as html_page
from boardwidget.draw.svg import Svg
from boardwidget.pages.assets import RUNTIME_FILES
from tests.browser.lab import ROOT, chromium, jupyter, press, square, write_notebook
from tests.pages.serving import RUNTIME, file_server

PAINTS, STARTS, LITE_STARTS, CLICKS = 9, 3, 1, 12
BOARD = 'bw.Board("oustwit", players=("human", "medium"))'
BARE = """<script type="module">
const source = `import { loadPyodide } from "${new URL("pyodide/pyodide.mjs", location)}";
  postMessage((await loadPyodide()).runPython("1 + 1"));`;
const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
new Worker(script, { type: "module" }).onmessage = () => (window.answered = performance.now());
</script>"""
# Clicks as soon as there is a board, and notes when the move is on it.
CLICK_EARLY = """new MutationObserver(() => {
  const square = document.querySelector("[data-square=c3]");
  if (square && !window.drawn) (window.drawn = performance.now()), square.click();
  if (document.querySelector(".bw-moves [role=option]")) window.answered ??= performance.now();
}).observe(document, { subtree: true, childList: true });"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
FROM_PYODIDE = "micropip", "ipython", "jedi", "tqdm", "platformdirs", "typing-extensions"
FROM_PYPI = "anywidget", "psygnal", "comm", "ipywidgets", "jupyterlab_widgets"
FROM_PYPI += "fastjsonschema", "lazy_loader", "packaging"


def write_pages(folder):
    board = eval(BOARD)
    bw.publish(board, folder / "play.html", RUNTIME)
    bw.publish(bw.Board("oustwit"), folder / "two.html", RUNTIME)
    still = Svg(board._presenter.picture()).img("A board")
    (folder / "still.html").write_text(html_page("A board", still), encoding="utf-8")
    (folder / "bare.html").write_text(html_page("Pyodide", BARE), encoding="utf-8")
    shutil.copytree(RUNTIME, folder / "pyodide")


def write_lite(folder):
    """The npm package of Pyodide has no wheels, so those that its lock names come from pip."""
    lock = json.loads((RUNTIME / "pyodide-lock.json").read_text())
    needed, pending = {}, list(FROM_PYODIDE)
    while pending:
        name = pending.pop().replace("_", "-").lower()
        needed[name] = lock["packages"][name]
        pending += needed[name]["depends"]
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    download = [*pip, "download", "--no-deps", "--only-binary=:all:", "--platform=any"]
    download += [f"--python-version={lock['info']['python']}", "--dest"]
    pins = [f"{name}=={each['version']}" for name, each in needed.items()]
    runtime, source = folder / "lite-pyodide", folder / "lite-source"
    shutil.copytree(RUNTIME, runtime)
    subprocess.run([*download, runtime, *pins], check=True)
    for each in needed.values():
        each["sha256"] = sha256((runtime / each["file_name"]).read_bytes()).hexdigest()
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": needed}))
    subprocess.run([*download, source / "pypi", *FROM_PYPI], check=True)
    wheel = [*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", source / "pypi"]
    subprocess.run([*wheel, ROOT], check=True)

    (source / "files").mkdir()
    cell = f"%pip install -q boardwidget\nimport boardwidget as bw\n{BOARD}"
    write_notebook(source / "files" / "play.ipynb", [cell], kernel="python")
    kernel = {"pyodideUrl": "/lite-pyodide/pyodide.mjs", "disablePyPIFallback": True}
    settings = {"@jupyterlite/pyodide-kernel-extension:kernel": kernel}
    others = ["ipylab", "jupyterlab-jupytext", "@jupyter/nbgrader"]
    others += ["@voila-dashboards/jupyterlab-preview"]
    data = {"exposeAppInBrowser": True, "litePluginSettings": settings}
    (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": data}))
    build = [sys.executable, "-m", "jupyterlite_core", "build", "--no-sourcemaps"]
    subprocess.run(
        [*build, "--output-dir", folder / "lite"], cwd=source, check=True, capture_output=True
    )
    # The extensions that were installed for the tests are no part of a user's site.
    config = json.loads((path := folder / "lite" / "jupyter-lite.json").read_text())
    data = config["jupyter-config-data"]
    data["federated_extensions"] = [
        each for each in data["federated_extensions"] if each["name"] not in others
    ]
    path.write_text(json.dumps(config))


def visit(browser, url, *readings, then=lambda page: None):
    """The value of each expression, in a tab with an empty cache."""
    page = browser.new_page()
    page.set_default_timeout(600_000)
    page.add_init_script(CLICK_EARLY)
    page.goto(url, wait_until="commit")
    then(page)
    values = [page.wait_for_function(each, polling=100).json_value() for each in readings]
    page.close()
    return values


def run_cell(page):
    session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
    page.wait_for_function(f"{session}?.session?.kernel", polling=100)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")


def first_paint(browser, url):
    rounds = [
        visit(browser, f"{url}/still.html", FIRST_PAINT)
        + visit(browser, f"{url}/play.html", FIRST_PAINT, "window.drawn")
        for _ in range(PAINTS)
    ]
    still, ours, drawn = map(median, zip(*rounds, strict=True))
    print(f"First paint: {ours:.0f} ms, {ours / still:.2f}× a still picture's (target 1.5×)")
    print(f"The board takes clicks after {drawn:.0f} ms")


def first_answer(browser, server):
    def answered(name, **options):
        return visit(browser, f"{server.url}/{name}", "window.answered", **options)[0]

    rounds = [(answered("bare.html"), answered("play.html")) for _ in range(STARTS)]
    bare, ours = map(median, zip(*rounds, strict=True))
    print(f"First answer: {ours:.0f} ms, {ours / bare:.2f}× bare Pyodide's start (target 1.5×)")
    notebook = "lite/notebooks/index.html?path=play.ipynb"
    lite = median(answered(notebook, then=run_cell) for _ in range(LITE_STARTS))
    print(f"The same: {ours / lite:.2f}× JupyterLite's {lite:.0f} ms (target 0.33×)")


def fetched(browser, server):
    server.requests.clear()
    visit(
        browser,
        f"{server.url}/play.html",
        "document.querySelector('[data-legal]') && window.answered",
    )
    paths = [server.folder / unquote(name[1:]) for name in server.requests]
    size = sum(path.stat().st_size for path in paths if path.name not in RUNTIME_FILES.values())
    print(f"Fetched beyond Pyodide, with no compression: {size / 1000:.0f} KB (target 600 KB)")


def clicks(browser, server):
    (server.folder / "lab").mkdir()
    with jupyter(browser, server.folder / "lab") as lab:
        notebook = lab.open('import boardwidget as bw\nbw.Board("oustwit")')
        page = browser.new_page()
        page.goto(f"{server.url}/two.html")
        page.locator("[data-state=live]").wait_for(timeout=600_000)

        def timed(tab):
            milliseconds = square(tab, "f6").evaluate(ROUND_TRIP)
            tab.wait_for_timeout(700)  # a notebook's board sends its picture after 500 ms
            press(tab.locator(".bw-board"), "Undo")
            tab.locator(".bw-moves [role=option]").wait_for(state="detached")
            tab.wait_for_timeout(700)
            return milliseconds

        rounds = [(timed(notebook.page), timed(page)) for _ in range(CLICKS)]
    in_lab, ours = map(median, zip(*rounds, strict=True))
    print(f"A click: {ours:.1f} ms, {ours / in_lab:.2f}× JupyterLab's (target 1×)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, file_server(name) as server, chromium() as browser:
        write_pages(server.folder)
        write_lite(server.folder)
        first_paint(browser, server.url)
        fetched(browser, server)
        first_answer(browser, server)
        clicks(browser, server)
