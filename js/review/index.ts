import type { RenderProps } from "@anywidget/types";
import { createHistory } from "../board/history";
import { createGrid } from "../grid/grid";
import { placeOf, type Scene } from "../grid/scene";
import { button } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { BACK } from "../ui/icons";
import { connect } from "../ui/link";
import { createPanels } from "../ui/panels";
import { createComment } from "./comment";
import { createGraph } from "./graph";
import { createLine } from "./line";
import { createHeader, createTally } from "./summary";
import { GLYPHS, moveName, standing, type View } from "./view";

function render(props: RenderProps): void {
  const link = connect<View>(props, "bw-review");
  let now: View;

  function go(type: string, args: object): void {
    if (!line.el.hidden) leaveLine();
    link.ask(type, args);
    grid.hurry();
  }
  const seek = (ply: number) => go("seek", { ply });
  const browse = (plies: number) => go("browse", { plies });

  async function showLine(better: boolean): Promise<void> {
    const { ply } = now;
    const scenes = await link.ask<Scene[]>("line", { ply, better });
    if (!scenes || ply !== now.ply) return;
    const title = `${better ? "Better than" : "The answer to"} ${moveName(now, ply)}`;
    line.open(title, scenes, better ? 0 : 1);
    draw(now);
  }

  function leaveLine(): void {
    line.close();
    draw(now);
  }

  const grid = createGrid("Reviewed position");
  const badge = h("i", { class: "bw-review-badge", "aria-hidden": true });
  const gauge = h("div", { class: "bw-gauge", role: "img" }, h("span"));
  const header = createHeader(seek, (on) => link.ask("run", { on }));
  const comment = createComment(showLine, () => link.ask("retry", { ply: now.ply }));
  const line = createLine(grid.show, () => {
    leaveLine();
    graph.el.focus({ preventScroll: true });
  });
  const history = createHistory({ seek, browse }, props.signal);
  const graph = createGraph(seek, browse);
  const tally = createTally(seek);
  const back = button("Back to the review", () => link.ask("leave"), BACK);
  const retrying = h("div", "bw-row", back, h("p", "bw-muted", "The record does not change."));
  const panels = createPanels(props, () => {
    const focused = link.root.matches(":focus-within");
    draw(now);
    if (focused) (main.hidden ? back : graph.el).focus({ preventScroll: true });
  });
  grid.el.append(badge);
  const main = h(
    "div",
    "bw-review-main",
    header.el,
    h("div", { class: "bw-review-board", dir: "ltr" }, gauge, grid.el),
    graph.el,
    h("div", "bw-card bw-side", comment.el, line.el, history.el),
    tally.el,
  );
  link.root.append(link.notice, main, retrying, panels.below);
  props.signal.addEventListener("abort", line.close);

  function drawBoard(view: View): void {
    const grade = view.grades[view.ply - 1] ?? "good";
    const { size, last } = view.scene;
    const [column, row] = placeOf(last?.move ?? "a1", size);
    const style = `left:${((column + 0.84) * 100) / size}%;top:${((row + 0.16) * 100) / size}%`;
    set(badge, { hidden: grade === "good" || !line.el.hidden, "data-grade": grade, style });
    write(badge, GLYPHS[grade]);
    const chance = view.chances[view.ply];
    const label = standing(view, view.ply);
    set(gauge, { "aria-label": label, title: label, style: `--chance:${chance ?? 0.5}` });
    set(gauge, { "data-unknown": chance == null || !line.el.hidden });
    if (line.el.hidden) grid.show(view.scene);
  }

  function drawMoves({ moves, ply, plies, movers, grades }: View): void {
    history.draw({ moves, ply, plies, first: 0, movers, revision: 0 });
    history.el.querySelectorAll("[data-ply]").forEach((entry, index) => {
      const grade = grades[index];
      const label = `${moves[index]}, ${grade ?? "not graded yet"}`;
      set(entry, {
        "data-grade": grade,
        "data-glyph": GLYPHS[grade ?? "good"],
        "aria-label": label,
      });
    });
  }

  function draw(view: View): void {
    if (view.ply !== now?.ply) line.close();
    now = view;
    if (view.error) write(link.notice, view.error);
    main.hidden = panels.isOpen("retry");
    retrying.hidden = !main.hidden;
    comment.el.hidden = !line.el.hidden;
    for (const part of [header, comment, graph, tally]) part.draw(view);
    drawBoard(view);
    drawMoves(view);
  }

  link.watch(draw);
}

export default { render };
