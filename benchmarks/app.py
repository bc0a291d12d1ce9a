"""The app: how soon a new visitor has a board, and the memory once 30 have come and gone."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from boardwidget.app.kernels import GRACE
from tests.browser.app import phone, processes, shared_app
from tests.browser.lab import chromium, square

VISITORS, BETWEEN = int(sys.argv[1]) if sys.argv[1:] else 30, 5  # seconds
# Presses the first screen's button as soon as it shows, and notes the time in the page itself.
EAGER_VISITOR = """{
  let pressed = false;
  (function look() {
    const shown = (css) => [...document.querySelectorAll(css)].filter((e) => e.offsetParent);
    const play = shown("button").find((each) => each.textContent === "Play the computer");
    if (play && !pressed) pressed = !play.click();
    if (shown("[data-legal]").length) window.playableAt = performance.now();
    else requestAnimationFrame(look);
  })();
}"""


def megabytes(folder):
    return sum(each.memory_info().rss for each in processes(folder)) / 1e6


def visit(browser, link):
    """From opening the link, with nothing cached, to a board that takes moves."""
    page = phone(browser, "about:blank")
    page.add_init_script(EAGER_VISITOR)
    page.goto(link)
    seconds = page.wait_for_function("window.playableAt").json_value() / 1000
    square(page, "c3").tap()
    page.locator(".bw-moves [role=option]").nth(1).wait_for()
    page.context.close()
    time.sleep(BETWEEN)
    return seconds


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as name,
        chromium() as browser,
        shared_app(folder := Path(name)) as link,
    ):
        time.sleep(10)
        before = megabytes(folder)
        times = [visit(browser, link) for _ in range(VISITORS)]
        time.sleep(GRACE + 5)
        after = megabytes(folder)
    print(
        f"A playable board: {median(times):.2f} s median, {max(times):.2f} s at most (target 2 s)"
    )
    print(f"Memory: {before:.0f} MB, then {after / before - 1:+.1%} (target: within 20%)")
