"""The analysis board in JupyterLab: how soon values show, and a click while it searches."""

import tempfile
from pathlib import Path
from statistics import median

from tests.browser.lab import chromium, jupyter

CLICKS = 40
CELL = """
import boardwidget as bw
bw.AI("hard").warm_up("oustwit")
analysis = bw.analysis(bw.Match.from_moves("oustwit", "a2 d3"))
analysis
"""
# The times until the piece is on its square, and until the new position has values.
MOVE = """(target) => new Promise((resolve) => {
  const grid = target.closest(".bw-grid"), start = performance.now();
  let moved;
  const observer = new MutationObserver(() => {
    if (!target.ariaLabel.endsWith("empty")) moved ??= performance.now() - start;
    const valued = grid.querySelector(".bw-move-value") && !target.querySelector(".bw-move-value");
    if (moved && (valued || !window.live)) {
      observer.disconnect();
      resolve([moved, performance.now() - start]);
    }
  });
  observer.observe(grid, { attributes: true, childList: true, subtree: true });
  target.click();
})"""

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyter(browser, Path(folder)) as lab,
    ):
        notebook = lab.open(CELL)

        def timed(live):
            notebook.python(f"analysis.go('a2 d3'); analysis.live = {live}")
            notebook.page.evaluate("(live) => window.live = live", live)
            notebook.page.wait_for_timeout(600)
            return notebook.output(0).locator("[data-square=f6]").evaluate(MOVE)

        rounds = [(timed(False)[0], *timed(True)) for _ in range(CLICKS)]
    idle, busy, values = map(median, zip(*rounds, strict=True))
    print(f"A click while it searches, against idle: {busy / idle:.2f}× (target 1.5×)")
    print(f"First values: {values:.0f} ms after the click (target 200 ms)")
