"""The inspector: first paint, expanding and stepping in JupyterLab, recording, memory and size."""

import gc
import math
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import psutil

import boardwidget as bw
from boardwidget.search.evaluate import open_lines
from boardwidget.search.textbook import mcts
from boardwidget.widgets.base import asset
from tests.browser.lab import chromium, jupyter

ROUNDS = 15
STATE = bw.Match.from_moves("oustwit", "c3 e4 d2").state
SETUP = """
import boardwidget as bw
state = bw.Match.from_moves("oustwit", "c3 e4 d2").state
small = bw.Minimax(2).search(state)
large = bw.Minimax(4, keep=2_000_000).search(state)
board = bw.Board(state)
board
"""
TREE = """
import numpy
bw.AlphaBeta().search(bw.GameTree(numpy.random.default_rng(1).integers(100, size=(3, 3, 3, 3))))
"""
# From `act` to the frame after the one in which `wanted` is on the page.
UNTIL = """async (act, wanted) => {
  const shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(wanted)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(resolve));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  const start = performance.now();
  act();
  await shown;
  return performance.now() - start;
}"""
PAINT = f"""(cell) => {{
  jupyterapp.shell.currentWidget.content.activeCellIndex = cell;
  return ({UNTIL})(() => jupyterapp.commands.execute("notebook:run-cell"), ".bwi-item");
}}"""
CLICK = f"(target, wanted) => ({UNTIL})(() => target.click(), wanted)"


def in_jupyterlab():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:  # noqa: SIM117
        with jupyter(browser, Path(folder)) as lab:
            notebook = lab.open(
                SETUP, "small", "large", TREE, viewport={"width": 1280, "height": 2400}
            )
            first_paint(notebook)
            expanding(notebook)
            stepping(notebook)


def first_paint(notebook):
    page, frames = notebook.page, []
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.webSocketFrameReceived", lambda event: frames.append(event["response"]))

    def paint(cell):
        for each in 1, 2:
            page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {each}")
            notebook.command("notebook:clear-cell-output")
        page.wait_for_timeout(300)
        frames.clear()
        milliseconds = page.evaluate(PAINT, cell)
        page.wait_for_timeout(200)
        # The browser reports a binary frame in base64.
        sizes = [len(f["payloadData"]) * (0.75 if f["opcode"] == 2 else 1) for f in frames]
        return milliseconds, sum(sizes)

    rounds = [(*paint(1), *paint(2)) for _ in range(ROUNDS)]
    small, _, large, sent = map(median, zip(*rounds, strict=True))
    sizes = notebook.python("print(f'{large.kept:,} nodes, against {small.kept:,}')")
    print(f"First paint of {sizes}: {large / small:.2f}× (target 2×); {large:.0f} ms")
    print(f"Sent for it, with the bundle and the picture: {sent / 1000:.0f} KB (target 100 KB)")


def expanding(notebook):
    page, view = notebook.page, notebook.output(2)
    view.locator("[data-path='#folded']").evaluate("each => each.click()")
    closed = view.locator("[aria-level='2'][aria-expanded=false]")
    moves = closed.evaluate_all("items => items.map((item) => item.dataset.path)")
    view.locator("[data-path='#folded']").evaluate("each => each.click()")
    expands, clicks = [], []
    for move in moves[:ROUNDS]:
        page.wait_for_timeout(400)
        target = view.locator(f"button[data-at={move}]")
        expands.append(target.evaluate(CLICK, f"[data-path^='{move} ']"))
        view.locator(f"[data-path='{move}'] .bwi-knob").evaluate("each => each.click()")
        view.get_by_role("button", name="root", exact=True).click()
        clicks.append(board_click(notebook))
    expand, click = median(expands), median(clicks)
    print(f"Expanding a node, against a board click: {expand / click:.2f}× (target 2×)", end="; ")
    print(f"{expand:.0f} ms")


def stepping(notebook):
    view, steps, clicks = notebook.output(3), [], []
    view.get_by_role("button", name="Step through").click()
    forward = view.get_by_role("button", name="Step forward")
    view.locator("[aria-valuetext^='Step 1 ']").wait_for()
    for step in range(2, 2 + 2 * ROUNDS):
        notebook.page.wait_for_timeout(400)
        steps.append(forward.evaluate(CLICK, f"[aria-valuetext^='Step {step} ']"))
        clicks.append(board_click(notebook))
    step, click = median(steps), median(clicks)
    print(
        f"A step on 81 leaves, against a board click: {step / click:.2f}× (target 1.5×)", end="; "
    )
    print(f"{step:.0f} ms")


def board_click(notebook):
    notebook.page.wait_for_timeout(400)
    square = notebook.output(0).locator("[data-square=f6]")
    milliseconds = square.evaluate(CLICK, "[data-square=f6][aria-label^='f6, blue']")
    notebook.python("board.undo()")
    return milliseconds


def minimax(state, depth, side):
    if state.outcome:
        return math.inf if state.outcome.winner == side else -math.inf
    if not depth:
        return open_lines(state, side)
    values = [minimax(state.play(move), depth - 1, side) for move in state.legal_moves()]
    return max(values) if state.turn == side else min(values)


def alphabeta(state, depth, side, alpha=-math.inf, beta=math.inf):
    if state.outcome:
        return (1e9 + depth) * (1 if state.outcome.winner == side else -1)
    if not depth:
        return open_lines(state, side)
    for move in state.legal_moves():
        value = alphabeta(state.play(move), depth - 1, side, alpha, beta)
        if state.turn == side:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if state.turn == side else beta


def recording():
    """Each against a bare function that searches the same positions and builds no tree."""

    def seconds(search):
        gc.collect()
        start = time.process_time()
        search()
        return time.process_time() - start

    def unlogged():
        with patch.object(mcts, "LOGGED", 0):
            sampler(STATE)

    sampler, side = bw.MCTS(1000, seed=1), STATE.turn
    bare_minimax, bare_alphabeta = (
        partial(minimax, STATE, 3, side),
        partial(alphabeta, STATE, 4, side),
    )
    assert bw.trace(alphabeta, STATE, 4, side).nodes == bw.AlphaBeta(4).search(STATE).nodes
    pairs = {
        "Minimax": (partial(bw.Minimax(3), STATE), bare_minimax),
        "Minimax, past its cap": (partial(bw.Minimax(3, keep=5000), STATE), bare_minimax),
        "AlphaBeta": (partial(bw.AlphaBeta(4), STATE), bare_alphabeta),
        "MCTS, whose tree is the algorithm": (partial(sampler, STATE), unlogged),
        "trace": (partial(bw.trace, minimax, STATE, 3, side), bare_minimax),
    }
    for name, (recorded, bare) in pairs.items():
        ratio = median(seconds(recorded) / seconds(bare) for _ in range(7))
        print(f"Recording, {name}: {ratio:.2f}× (target 1.5×)")


def memory():
    """Games of Oustwit end sooner, so boards stay open until they have 200 plies between them."""

    def used():
        gc.collect()
        return psutil.Process().memory_info().rss

    bw.AI("hard", nodes=1).search(STATE)  # the compiler's memory is not the game's
    hard, opened, before = bw.AI("hard", seconds=0.05), [], used()
    while (plies := sum(board.plies for board, _ in opened)) < 200:
        board = bw.Board("oustwit", pace=0, move_limit=200 - plies)
        opened.append((board, board.inspect()))
        board.pause()
        for side in board.game.sides:
            board.attach(side, hard)
        board.resume()
        board.wait()
    assert sum(len(board.searches) for board, _ in opened) == 200
    print(f"200 inspected plies of Hard: {(used() - before) / 1e6:.0f} MB (target 100 MB)")
    for board, inspector in opened:
        inspector.close()
        board.close()


def size():
    sent = len((asset("inspector.js") + asset("inspector.css")).encode())
    print(f"The inspector's JavaScript and CSS: {sent / 1000:.1f} KB (target 120 KB)")


if __name__ == "__main__":
    for measure in (size, memory, recording, in_jupyterlab):
        measure()
