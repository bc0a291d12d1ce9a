import type { RenderProps } from "@anywidget/types";
import { createHistory } from "../board/history";
import type { Wire } from "../generated/review";
import { createGrid } from "../grid/grid";
import { placeOf, squaresOf } from "../grid/scene";
import { button } from "../ui/button";
import { connect } from "../ui/connection";
import { h, set, write } from "../ui/dom";
import { download } from "../ui/download";
import { BACK, BULB, DOWNLOAD } from "../ui/icons";
import { createPanels } from "../ui/panels";
import { createComment } from "./comment";
import { createGraph } from "./graph";
import { createLine } from "./line";
import { createHeader, createTally } from "./summary";
import { GLYPHS, moveName, type ReviewView, standing } from "./view";

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-review");
  let now: ReviewView;

  function go(ask: () => void): void {
    if (!line.el.hidden) leaveLine();
    ask();
    grid.hurry();
  }
  const seek = (ply: number) => go(() => link.ask("seek", { ply }));
  const browse = (plies: number) => go(() => link.ask("browse", { plies }));

  async function save(): Promise<void> {
    const file = await link.ask("download");
    if (file) download(file.name, file.text);
  }

  async function showLine(better: boolean): Promise<void> {
    const { ply } = now;
    const scenes = await link.ask("line", { ply, better });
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
  const comment = createComment(showLine, (activity) => link.ask("open", { activity }));
  const line = createLine(grid.show, () => {
    leaveLine();
    graph.slider.focus({ preventScroll: true });
  });
  const history = createHistory({ seek, browse }, props.signal);
  const graph = createGraph(seek, browse);
  const tally = createTally(seek);
  const back = button("Back to the review", () => link.ask("leave"), BACK);
  const retrying = h(
    "div",
    "bw-row",
    back,
    h("p", "bw-muted", "Practice does not count in your record."),
  );
  const panels = createPanels(props, () => {
    const focused = link.root.matches(":focus-within");
    draw(now);
    if (focused) link.root.scrollIntoView({ block: "nearest" });
    if (focused) (main.hidden ? back : graph.slider).focus({ preventScroll: true });
  });
  const practise = button(
    "Practise the slips",
    () => link.ask("open", { activity: "puzzles" }),
    BULB,
  );
  const tools = h(
    "div",
    "bw-row bw-review-tools",
    practise,
    button("Save as a page", save, DOWNLOAD),
    link.notice,
  );
  grid.el.append(badge);
  const main = h(
    "div",
    "bw-review-main",
    header.el,
    h("div", { class: "bw-review-board", dir: "ltr" }, gauge, grid.el),
    graph.el,
    h("div", "bw-card bw-side", comment.el, line.el, history.el),
    tally.el,
    tools,
  );
  link.root.append(main, retrying, panels.below);
  props.signal.addEventListener("abort", line.close);

  function drawBoard(view: ReviewView): void {
    const grade = view.grades[view.ply - 1] ?? "good";
    const { files, ranks, last } = view.scene;
    const [column, row] = placeOf(squaresOf(last?.move).at(-1) ?? "a1", ranks);
    const style = `left:${((column + 0.84) * 100) / files}%;top:${((row + 0.16) * 100) / ranks}%`;
    set(badge, { hidden: grade === "good" || !line.el.hidden, "data-grade": grade, style });
    write(badge, GLYPHS[grade]);
    const chance = view.chances[view.ply];
    const label = standing(view, view.ply);
    set(gauge, { "aria-label": label, title: label, style: `--chance:${chance ?? 0.5}` });
    set(gauge, { "data-unknown": chance == null || !line.el.hidden });
    if (line.el.hidden) grid.show(view.scene);
  }

  function drawMoves({ moves, ply, plies, movers, grades, labels }: ReviewView): void {
    history.draw({ moves, ply, plies, first: 0, movers, revision: 0 });
    history.el.querySelectorAll("[data-ply]").forEach((entry, index) => {
      const grade = grades[index];
      const label = `${moves[index]}, ${labels[index] ?? "not graded yet"}`;
      set(entry, {
        "data-grade": grade,
        "data-glyph": GLYPHS[grade ?? "good"],
        "aria-label": label,
      });
    });
  }

  function draw(view: ReviewView): void {
    if (view.ply !== now?.ply) line.close();
    now = view;
    if (view.error) write(link.notice, view.error);
    main.hidden = panels.isOpen("activity");
    for (const each of tools.querySelectorAll("button")) each.hidden = !view.coaching.length;
    practise.hidden ||= !view.puzzles;
    retrying.hidden = !main.hidden;
    comment.el.hidden = !line.el.hidden;
    for (const part of [header, comment, graph, tally]) part.draw(view);
    drawBoard(view);
    drawMoves(view);
  }

  link.watch(draw);
}

export default { render };
