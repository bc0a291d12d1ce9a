"""The board's targets: clicks in JupyterLab, size, import time, rules speed and clean closing."""

import compileall
import gc
import random
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

import psutil

import boardwidget as bw
from boardwidget.widgets.base import asset
from tests.browser.lab import chromium, jupyter

CLICKS = 80
TRIVIAL = '''
import anywidget, traitlets, boardwidget as bw
class Counter(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
      const button = el.appendChild(document.createElement("button"));
      button.id = "trivial";
      button.onclick = () => model.send({});
      model.on("change:count", () => button.setAttribute("aria-label", model.get("count")));
    } }"""
    count = traitlets.Int().tag(sync=True)
counter = Counter()
counter.on_msg(lambda *message: setattr(counter, "count", counter.count + 1))
counter
'''
BOARD = """
moves = [("a1", "a2", "b1")[ply % 3] for ply in range({plies})]
{name} = bw.Board(bw.Match.from_moves("oustwit", moves))
{name}
"""
# Another board, which Hard thinks at while the first one is clicked.
THINK = "thinker = bw.Board('oustwit', players=(bw.AI('hard', seconds=600), 'human'))"
THINK_IN_PYTHON = "thinker = bw.Board('oustwit', players=(bw.AlphaBeta(seconds=600), 'human'))"
STOP = "short.undo()\nassert thinker.ply == 0\nthinker.close()"
ROUND_TRIP = """(target) => new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    resolve(performance.now() - start);
  });
  observer.observe(target, { attributeFilter: ["aria-label"] });
  const start = performance.now();
  target.click();
})"""


def clicks():
    cells = TRIVIAL, BOARD.format(name="short", plies=4), BOARD.format(name="long", plies=1999)
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:  # noqa: SIM117
        with jupyter(browser, Path(folder)) as lab:
            notebook = lab.open(*cells, viewport={"width": 1280, "height": 1900})
            trivial = notebook.page.locator("#trivial")
            short, long = (notebook.output(at).locator("[data-square=f6]") for at in (1, 2))

            def timed(target, afterwards):
                notebook.page.wait_for_timeout(300)
                milliseconds = target.evaluate(ROUND_TRIP)
                notebook.page.wait_for_timeout(700)  # the board sends its picture after 500 ms
                notebook.python(afterwards)
                return milliseconds

            notebook.python("bw.AI('hard').warm_up('oustwit')")
            turn = [
                (trivial, "0"),
                (short, "short.undo()"),
                (long, f"long.undo()\n{THINK}"),
                (short, f"{STOP}\n{THINK_IN_PYTHON}"),
                (short, STOP),
            ]
            rounds = [[timed(*each) for each in turn] for _ in range(CLICKS)]
            base, early, late, busy, in_python = map(median, zip(*rounds, strict=True))
    print(f"A trivial widget's click: {base:.1f} ms")
    print(f"Click at ply 5: {early / base:.2f}× (target 1.5×)")
    print(f"Click at ply 2,000: {late / base:.2f}× (target 1.5×)")
    print(f"Click while Hard thinks, against idle: {busy / early:.2f}× (target 1.5×)")
    print(f"Click while a pure-Python bot thinks, against idle: {in_python / early:.2f}×")


def size():
    sent = len((asset("board.js") + asset("board.css")).encode())
    print(f"JavaScript and CSS of a board: {sent / 1000:.1f} KB (target 40 KB)")


def import_time():
    def seconds(statement):
        code = f"from time import perf_counter as now; t = now(); {statement}; print(now() - t)"
        return float(subprocess.check_output([sys.executable, "-c", code]))

    compileall.compile_dir(Path(bw.__file__).parent, quiet=1)  # as installing does
    ours, theirs = "from boardwidget import Board", "import anywidget"
    ratio = median(seconds(ours) / seconds(theirs) for _ in range(11))
    print(f"Importing Board, against anywidget's: {ratio:.2f}× (target 1.5×)")


def rules_speed():
    rng, plays = random.Random(1), []
    while len(plays) < 200_000:
        state = bw.Oustwit().start()
        while not state.outcome:
            plays.append((state, rng.choice(state.legal_moves())))
            state = state.play(plays[-1][1])
    start = time.perf_counter()
    for state, move in plays:
        state.play(move)
    print(
        f"state.play: {len(plays) / (time.perf_counter() - start):,.0f} a second (target 100,000)"
    )


def closing():
    def cycle(count):
        boards = [bw.Board("oustwit", players=("human", "easy")) for _ in range(count)]
        for board in boards:
            board.play("c3")
            board.close()

    def memory():
        gc.collect()
        return psutil.Process().memory_info().rss

    cycle(5)  # whatever is loaded on first use is not a leak
    before, threads = memory(), threading.active_count()
    cycle(200)
    left, growth = threading.active_count() - threads, memory() / before - 1
    print(f"200 boards closed: {left} threads left, memory {growth:+.1%} (target 0, within 10%)")


if __name__ == "__main__":
    for measure in (closing, size, import_time, rules_speed, clicks):
        measure()
