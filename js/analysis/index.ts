import type { RenderProps } from "@anywidget/types";
import type { Wire } from "../generated/analysis";
import { button, enable, iconButton } from "../ui/button";
import { connect } from "../ui/connection";
import { h, set, write } from "../ui/dom";
import { BACK, DOWNLOAD, FIRST, FORWARD, LAST, TREE, UNDO } from "../ui/icons";
import { createPanels } from "../ui/panels";
import { createBoard } from "./board";
import { createComment } from "./comment";
import { createEngine } from "./engine";
import { createFiles } from "./files";
import { createTree } from "./tree";
import type { AnalysisView } from "./wire";

type Arguments<Name extends keyof Wire["requests"]> = Wire["requests"][Name][0];

const UP = "M12 19V5M6 11l6-6 6 6";
const TOP = "M5 4h14M12 20V9M7 14l5-5 5 5";
const BIN = "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13";
const KEYS = "← → walk · ↑ ↓ switch variation · Space best move · C comment";

function render(props: RenderProps): void {
  const kernel = connect<Wire>(props, "bw-analysis");
  let now: AnalysisView;

  const focusTree = () => tree.el.focus({ preventScroll: true });
  const play = (moves: string[]) => kernel.ask("play", { node: now.cursor.id, moves });
  const walk = (to: Arguments<"walk">["to"]) => () => {
    kernel.ask("walk", { to });
    board.hurry();
  };
  const edit = (action: Arguments<"edit">["action"]) => () =>
    kernel.ask("edit", { node: now.cursor.id, action });

  function playLine(moves: string[] | undefined): void {
    if (moves) play(moves);
    board.point(null);
    board.hurry();
    focusTree();
  }

  function showFiles(open: boolean): void {
    files.el.hidden = !open;
    set(share, { "aria-pressed": `${open}` });
    if (open) files.refresh();
  }

  const board = createBoard((move) => play([move]));
  const engine = createEngine(kernel, playLine, board.point);
  const tree = createTree((node) => {
    kernel.ask("seek", { node });
    board.hurry();
  });
  const comment = createComment(kernel, focusTree);
  const files = createFiles(kernel, () => {
    showFiles(false);
    focusTree();
  });
  const panels = createPanels(props, () => draw(now));

  const first = iconButton("First", walk("first"), FIRST);
  const back = iconButton("Back", walk("back"), BACK);
  const forward = iconButton("Forward", walk("forward"), FORWARD);
  const last = iconButton("Last", walk("last"), LAST);
  const promote = button("Promote", edit("promote"), UP);
  const toMain = button("Main line", edit("main"), TOP);
  const remove = button("Delete", edit("delete"), BIN);
  const restore = button("Undelete", edit("undelete"), UNDO);
  const toggleInspector = () => kernel.ask("inspect", { open: !panels.isOpen("inspect") });
  const inspect = button("Inspect", toggleInspector, TREE);
  const share = button("Files", () => showFiles(!!files.el.hidden), DOWNLOAD);
  promote.title = "Swap this variation with the line that it left (P)";
  toMain.title = "Make this variation the main line (M)";
  remove.title = "Delete this move and all that follows it (Delete)";
  restore.title = "Put back what was deleted last (U)";
  inspect.title = "See the search behind these values (I)";
  share.title = "Download, copy, paste or open an analysis";

  const keys: Record<string, () => unknown> = {
    arrowleft: walk("back"),
    arrowright: walk("forward"),
    arrowup: walk("up"),
    arrowdown: walk("down"),
    home: walk("first"),
    end: walk("last"),
    " ": () => playLine(now.values?.lines[0]?.moves.slice(0, 1)),
    c: () => comment.el.focus(),
    e: () => kernel.ask("live", { on: !now.live }),
    i: () => inspect.click(),
    p: () => promote.click(),
    m: () => toMain.click(),
    u: () => restore.click(),
    delete: () => remove.click(),
    backspace: () => remove.click(),
  };
  const side = h(
    "div",
    "bw-card bw-analysis-side",
    engine.el,
    tree.el,
    comment.el,
    h("div", { class: "bw-analysis-nav", dir: "ltr" }, first, back, forward, last),
    h("div", "bw-analysis-tools", promote, toMain, remove, inspect, share, restore),
  );
  side.onkeydown = (event) => {
    const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
    const own = target === comment.el || (key === " " && target !== tree.el);
    const action = keys[key.toLowerCase()];
    if (!action || own || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    if (!repeat || key.startsWith("Arrow")) action();
  };
  // On the board the arrows go from square to square. Whoever uses a mouse wants them for the moves.
  board.el.addEventListener("pointerup", () => setTimeout(focusTree));

  const hint = h("p", "bw-muted bw-analysis-keys", KEYS);
  const main = h("div", "bw-analysis-main", board.el, side, kernel.notice, hint, files.el);
  const off = h("p", "bw-card");
  const news = h("span", { role: "status" });
  const follow = button("Follow the game", () => kernel.ask("follow").then(focusTree), LAST);
  const movedOn = h("div", "bw-card bw-row bw-analysis-news", news, follow);
  kernel.root.append(off, movedOn, main, panels.below);
  showFiles(false);

  function draw(view: AnalysisView): void {
    const { cursor } = view;
    const edited = now && JSON.stringify(now.cursor) !== JSON.stringify(cursor);
    if (view.error !== (now?.error ?? "")) write(kernel.notice, view.error);
    now = view;
    write(off, view.off);
    off.hidden = !view.off;
    main.hidden = !!view.off;
    write(news, view.moved_on);
    movedOn.hidden = !view.moved_on || !!view.off;
    for (const part of [board, engine, tree, comment]) part.draw(view);
    for (const each of [first, back, remove]) enable(each, cursor.back);
    for (const each of [forward, last]) enable(each, cursor.forward);
    for (const each of [promote, toMain]) enable(each, cursor.level > 0);
    enable(restore, cursor.undelete);
    enable(inspect, !!view.values || panels.isOpen("inspect"));
    set(inspect, { "aria-pressed": `${panels.isOpen("inspect")}` });
    if (edited && !files.el.hidden) files.refresh();
  }

  kernel.watch(draw);
}

export default { render };
