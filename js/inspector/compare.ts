// Asking for a second search, and the two side by side.
import { button } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { grouped, type InspectorView, type PairView } from "./view";

export interface Part {
  el: HTMLElement;
  draw(view: InspectorView): void;
}

/** Has the kernel search the position anew. An empty name calls that off. */
export function createRunner(verb: string, run: (name: string) => void): Part {
  const choice = h("select", { class: "bw-field", "aria-label": "Algorithm" });
  let running = false;
  const go = button(verb, () => run(running ? "" : choice.value));
  const busy = h("span", { class: "bw-muted", "aria-live": "polite" });
  const el = h("div", "bw-row", choice, go, busy);
  return {
    el,
    draw({ searchers, busy: progress, failure }) {
      if ([...choice.options].map(({ value }) => value).join() !== searchers.join()) {
        choice.replaceChildren(...searchers.map((name) => h("option", {}, name)));
      }
      running = !!progress;
      write(go, running ? "Stop" : verb);
      write(busy, progress || failure);
      set(el, { hidden: !searchers.length });
    },
  };
}

export function createCompare(run: (name: string) => void): Part {
  const runner = createRunner("Compare", run);
  const result = h("div", "bwi-result");
  let key: number;
  return {
    el: h("div", "bwi-compare", runner.el, result),
    draw(view) {
      runner.draw(view);
      if (key === view.key) return;
      key = view.key;
      const comparison = view.search?.comparison;
      const invitation = "Run a second search of this position, and see what each one skips.";
      result.replaceChildren(
        ...(comparison ? chart(comparison) : [h("p", "bw-muted", invitation)]),
      );
    },
  };
}

function chart({ names, summary, byDepth, totals }: PairView): HTMLElement[] {
  const columns = [...byDepth, totals];
  const cell = (pair: (number | null)[], series: number) => {
    const count = pair[series] ?? null;
    const bar = h("i", { "data-series": series });
    bar.style.width = `${(100 * (count ?? 0)) / Math.max(1, ...pair.map((each) => each ?? 0))}%`;
    return h("td", {}, count === null ? "–" : grouped(count), bar);
  };
  const heads = [...byDepth.map((_, index) => `Ply ${index + 1}`), "All"];
  const table = h(
    "table",
    {},
    h("tr", {}, ...["Positions", ...heads].map((head) => h("th", { scope: "col" }, head))),
    ...names.map((name, series) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, h("b", { "data-series": series }, "AB"[series]), ` ${name}`),
        ...columns.map((pair) => cell(pair, series)),
      ),
    ),
  );
  const scroller = {
    class: "bwi-table",
    tabindex: 0,
    role: "group",
    "aria-label": "Positions by depth",
  };
  return [h("div", scroller, table), h("p", "", summary)];
}
