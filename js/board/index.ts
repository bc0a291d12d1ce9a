import type { RenderProps } from "@anywidget/types";
import type { BoardView, Wire } from "../generated/board";
import { createGrid } from "../grid/grid";
import { connect } from "../ui/connection";
import { h, set, write } from "../ui/dom";
import { createPanels } from "../ui/panels";
import { createActions } from "./actions";
import { type Cursor, createHistory } from "./history";
import { createSeat } from "./seat";
import { createStatus } from "./status";
import { createTools } from "./tools";

const AFTER_RESTART = "If it restarted, run bw.matches() in a cell to resume a saved game.";

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-board", AFTER_RESTART);
  // The view on the screen, which trails the kernel's while moves animate.
  let shown: BoardView;

  const ask: typeof link.ask = (type, ...args) => {
    grid.hurry();
    return link.ask(type, ...args);
  };

  const grid = createGrid("Board", (move) => {
    if (shown.ply === shown.plies || shown.replay)
      link.ask("play", { revision: shown.revision, move });
    else write(link.notice, "You are looking back. Go to the last move to play on.");
  });
  const cursor: Cursor = {
    seek: (ply) => ask("seek", { ply }),
    browse: (plies) => ask("browse", { plies }),
  };
  grid.el.addEventListener("keydown", (event) => {
    const plies = { PageUp: -1, PageDown: 1 }[event.key];
    if (!plies) return;
    event.preventDefault();
    cursor.browse(plies);
  });

  const panels = createPanels(props, () => draw(shown));
  panels.below.addEventListener("bw-close", (event) => {
    event.stopPropagation();
    link.ask("panel", { name: "setup", open: false });
  });
  const near = createSeat(link, 0, grid.hands[0]);
  const far = createSeat(link, 1, grid.hands[1]);
  const status = createStatus(link.notice, () => ask("act", { action: "resume" }));
  const history = createHistory(cursor, props.signal);
  const actions = createActions(ask, panels);
  const tools = createTools(link, panels);
  const main = h(
    "div",
    "bw-main",
    h("div", "bw-table", far.el, grid.el, near.el),
    h("div", "bw-card bw-side", status.el, history.el, actions.el, tools.el),
  );
  link.root.append(panels.above, main, tools.cards, panels.below);

  function draw(view: BoardView): void {
    if (view.scene.id !== shown?.scene.id) link.clearNotice();
    shown = view;
    set(main, { hidden: panels.isOpen("setup") });
    for (const part of [near, far, status, history, actions, tools]) part.draw(view);
  }

  link.watch((view) => grid.show(view.scene, () => draw(view)));
}

export default { render };
