// An exam's report: a bar for each distance, and the worst positions, which open in analysis.
import type { RenderProps } from "@anywidget/types";
import type { DistanceView, MistakeView, Wire } from "../generated/accuracy";
import { createGrid } from "../grid/grid";
import { onPress } from "../ui/button";
import { connect } from "../ui/connection";
import { h, set } from "../ui/dom";
import { createPanels } from "../ui/panels";

const HEADINGS = ["With best play", "Positions", "", "Kept", "Random"];
const KEY = "? is the move played, and ✓ keeps the result. Pick a board to analyse it.";

function distanceRow(each: DistanceView): HTMLElement {
  const style = `--score:${each.score};--random:${each.random}`;
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, each.label),
    h("td", "bw-muted", each.positions.toLocaleString("en")),
    h("td", {}, h("div", { class: "bw-share", style })),
    h("td", {}, each.score_text),
    h("td", "bw-muted", each.random_text),
  );
}

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-accuracy");
  const panels = createPanels(props, () => {});
  let cards: HTMLElement[] | undefined;
  let opened: number | null = null;

  function card({ scene, words }: MistakeView, index: number, parent: HTMLElement): HTMLElement {
    const grid = createGrid("Position");
    set(grid.el, { inert: true });
    const el = h("button", { type: "button", class: "bw-card" }, grid.el, h("span", "", words));
    parent.append(el);
    grid.show(scene);
    return onPress(el, () => link.ask("open", { index: index === opened ? null : index }));
  }

  link.watch((view) => {
    if (!cards) {
      const head = h("tr", {}, ...HEADINGS.map((text) => h(text ? "th" : "td", {}, text)));
      const body = h("tbody", {}, ...view.distances.map(distanceRow));
      const worst = h("div", "bw-worst");
      const key = view.worst.length > 0 && h("p", "", h("b", "", "The worst mistakes. "), KEY);
      const table = h("table", {}, h("thead", {}, head), body);
      const main = h("div", "bw-report", h("p", "bw-summary", view.summary), table, key, worst);
      link.root.append(main, link.notice, panels.below);
      cards = view.worst.map((each, index) => card(each, index, worst));
    }
    opened = view.opened;
    for (const [index, el] of cards.entries()) set(el, { "aria-pressed": `${index === opened}` });
  });
}

export default { render };
