"""A real Jupyter host on loopback, driven through Chromium. Benchmarks use it too."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
TIMEOUT = 60  # seconds; only a failing test waits this long
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
# These come with what other tests install. They are no part of a user's page, and slow it down.
EXTENSIONS = "@jupyter/nbgrader", "ipylab", "jupyterlab-jupytext"
NBGRADER = "formgrader", "validate_assignment", "assignment_list", "course_list"
CONFIG = {
    "labconfig/page_config.json": {"disabledExtensions": dict.fromkeys(EXTENSIONS, True)},
    "jupyter_server_config.json": {
        "ServerApp": {
            "jpserver_extensions": {f"nbgrader.server_extensions.{n}": False for n in NBGRADER}
        }
    },
}

expect.set_options(timeout=TIMEOUT * 1000)


@contextmanager
def chromium():
    """The Chromium on PATH, or else the one that Playwright installed."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def write_notebook(path, cells, kernel="python3"):
    kernelspec = {"name": kernel, "display_name": "Python", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), path)


@contextmanager
def serving(folder, *arguments, port=None):
    """Run `python -m ARGUMENTS` in `folder`, with "{port}" filled in, and yield its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = port or probe.getsockname()[1]
    private = folder / ".private"
    names = "JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR JUPYTERLAB_SETTINGS_DIR"
    names += " JUPYTERLAB_WORKSPACES_DIR IPYTHONDIR BOARDWIDGET_HOME XDG_CONFIG_HOME"
    names += " JUPYTER_CONFIG_PATH"  # unlike the first, it outranks the environment's own
    folders = {name: str(private / name) for name in names.split()}
    files = {Path(folders["JUPYTER_CONFIG_PATH"], name): values for name, values in CONFIG.items()}
    for plugin, values in SETTINGS.items():
        files[Path(folders["JUPYTERLAB_SETTINGS_DIR"], f"{plugin}.jupyterlab-settings")] = values
    for path, values in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    command = [sys.executable, "-m", *(word.replace("{port}", str(port)) for word in arguments)]
    log = private / "server.log"
    with log.open("w") as stream:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | folders, stdout=stream, stderr=stream
        )
    try:
        url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 2 * TIMEOUT
        while not _answers(url):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield url
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in [*psutil.Process(server.pid).children(recursive=True), server]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


def _answers(url):
    """Without asking for a page, for which the app would start a kernel."""
    with suppress(OSError), socket.create_connection(("127.0.0.1", urlsplit(url).port), 5):
        return True
    return False


@contextmanager
def jupyter(browser, folder, app="lab"):
    """JupyterLab, or for "notebook" Notebook 7, serving `folder`."""
    options = [
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.port={port}",
        "--ServerApp.port_retries=0",
        "--IdentityProvider.token=",
        "--ServerApp.disable_check_xsrf=True",
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with serving(folder, "jupyterlab" if app == "lab" else app, *options) as url:
        yield Lab(browser, folder, url, app)


class Lab:
    def __init__(self, browser, folder, url, app):
        self.browser, self.folder, self.url, self.app = browser, folder, url, app
        self.notebooks = []

    def open(self, *cells, name=None, run=True, **context):
        """A notebook of `cells` (or the file `name`) with its own page and kernel, run through.

        `context` goes to Playwright: viewport, has_touch, reduced_motion and so on.
        """
        key = secrets.token_hex(4)
        name = name or f"{key}.ipynb"
        if cells:
            write_notebook(self.folder / name, cells)
        page = self.browser.new_page(**{"viewport": {"width": 1280, "height": 1100}} | context)
        page.set_default_timeout(TIMEOUT * 1000)
        notebook = Notebook(page, self.folder / name)
        self.notebooks.append(notebook)
        route = f"lab/workspaces/{key}/tree" if self.app == "lab" else "notebooks"
        page.goto(f"{self.url}/{route}/{name}")
        notebook.ready()
        if self.app == "lab":
            page.evaluate("jupyterapp.shell.collapseLeft()")
        if run:
            notebook.command("notebook:run-all-cells")
            assert notebook.errors() == []
        return notebook

    def close_notebooks(self):
        while self.notebooks:
            self.notebooks.pop().page.close()
        with urllib.request.urlopen(f"{self.url}/api/sessions") as reply:
            sessions = json.load(reply)
        for session in sessions:
            request = urllib.request.Request(f"{self.url}/api/sessions/{session['id']}")
            request.method = "DELETE"
            urllib.request.urlopen(request).close()


class Notebook:
    _KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"

    def __init__(self, page, path):
        self.page, self.path = page, path
        self.page_errors = []
        page.on("pageerror", lambda error: self.page_errors.append(error))

    def ready(self):
        self.page.wait_for_function(f"{self._KERNEL}?.connectionStatus === 'connected'")
        self.page.evaluate(f"{self._KERNEL}.info.then(() => jupyterapp.restored).then(() => 0)")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
        self.page.evaluate(script, [name, arguments])

    def python(self, code):
        """Run `code` in the kernel, outside any cell, and return what it printed."""
        reply = self.page.evaluate(
            f"""async (code) => {{
              const future = {self._KERNEL}.requestExecute({{ code, stop_on_error: false }});
              let text = "";
              future.onIOPub = ({{ content }}) => {{ text += content.text ?? ""; }};
              return {{ ...(await future.done).content, text }};
            }}""",
            code,
        )
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
        return reply["text"].strip()

    def output(self, cell):
        """The output area of the cell with that index."""
        return self.page.locator(".jp-Notebook .jp-Cell").nth(cell).locator(".jp-OutputArea").first

    def errors(self):
        stderr = "[data-mime-type='application/vnd.jupyter.stderr']"
        return self.page.locator(stderr).all_inner_texts()

    def restart_kernel(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.ready()

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.ready()

    def theme(self, name):
        """Switch to "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {name}']").wait_for(
            state="attached"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")


def square(scope, name):
    return scope.locator(f"[data-square='{name}']").first


def violations(page, selector=".bw"):
    """What axe-core finds serious or critical in the widgets."""
    page.evaluate((ROOT / "js/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("(selector) => axe.run(selector).then((r) => r.violations)", selector)
    return [
        f"{each['id']}: {node['html'][:120]} {node['failureSummary']}"
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).first.click()
