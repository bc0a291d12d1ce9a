// What surrounds the tree: the heading and tabs above it, the key and downloads below.
import { button, enable, icon, iconButton } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { BACK, DOWNLOAD, FORWARD } from "../ui/icons";
import { SCISSORS } from "./card";
import type { InspectorView, SearchView } from "./view";

const TABS = { tree: "Tree", steps: "Step through", lines: "Lines", compare: "Compare" };
const FORMS = { svg: "SVG", dot: "Graphviz", csv: "CSV", txt: "Text" };
type Form = keyof typeof FORMS;
export type Tab = keyof typeof TABS;

export function offers({ search, searchers }: InspectorView, tab: Tab): boolean {
  const compare = searchers.length || search?.comparison;
  return (
    !!search && !!{ tree: true, steps: search.steps, lines: search.tables.length, compare }[tab]
  );
}

export function createHeader(choose: (tab: Tab) => void, seek: (ply: number) => void) {
  let neighbours: InspectorView["neighbours"] = null;
  const arrows = [
    iconButton("Earlier search", () => seek(neighbours?.[0] ?? 0), BACK),
    iconButton("Later search", () => seek(neighbours?.[1] ?? 0), FORWARD),
  ];
  const browse = h("div", "bw-row", ...arrows);
  const [title, facts] = [h("p", "bwi-headline"), h("p", "bw-muted")];
  const tabs = Object.entries(TABS).map(
    ([tab, name]) => [tab as Tab, button(name, () => choose(tab as Tab))] as const,
  );
  const group = { class: "bwi-tabs", role: "group", "aria-label": "What to show" };
  const strip = h("div", group, ...tabs.map(([, each]) => each));
  return {
    el: h("div", "bwi-header", h("div", "bwi-heading", browse, h("div", "", title, facts)), strip),
    draw(view: InspectorView, current: Tab): void {
      const { search, caption } = view;
      neighbours = view.neighbours;
      set(browse, { hidden: !neighbours });
      for (const [index, arrow] of arrows.entries()) enable(arrow, neighbours?.[index] != null);
      const others = neighbours?.some((ply) => ply !== null);
      const none = others ? "No search at this move" : "Nothing to inspect yet";
      write(title, search?.headline ?? none);
      set(title, { "data-running": search?.running });
      write(facts, [caption, search?.facts].filter(Boolean).join(". "));
      set(strip, { hidden: !search });
      for (const [tab, each] of tabs) {
        set(each, { hidden: !offers(view, tab), "aria-pressed": `${tab === current}` });
      }
    },
  };
}

export function createFooter(save: (form: Form) => void) {
  const [key, coverage] = [h("div", "bwi-key"), h("p", "bw-muted")];
  const saves = Object.entries(FORMS).map(([form, name]) => {
    const each = button(name, () => save(form as Form), DOWNLOAD);
    set(each, { "aria-label": `Download ${name}` });
    return each;
  });
  return {
    el: h("div", "bwi-footer", h("div", "", key, coverage), h("div", "bw-row", ...saves)),
    draw(search: SearchView, tab: Tab): void {
      const { legend, skipped, side, comparison } = search;
      const entry = (look: string, sample: string, ...meaning: (Node | string)[]) => {
        const attributes = {
          class: "bwi-value",
          "data-look": look,
          "data-winner": look === "win" && side,
        };
        return h("span", "", h("span", attributes, sample), ...meaning);
      };
      const meanings = {
        exact: entry("exact", "+3", "exact"),
        expected: entry("exact", "+3", "expected"),
        sampled: entry("sampled", "+0.30", "mean result"),
        noted: entry("noted", "+3", "as noted"),
        bound: entry("bound", "≤ +3", "bound"),
        win: entry("win", "wins in 5", "proof, in plies"),
        pruned: entry("pruned", "\u00a0", icon(SCISSORS), skipped),
        skipped: entry("pruned", "\u00a0", skipped),
      };
      const heat = search.visits ? "more visits" : "better for the mover";
      const shapes = ["△ MAX", "▽ MIN", "○ chance", `✕ ${skipped}`];
      key.replaceChildren(
        h("span", "", `Values are for ${search.sides[side]}:`),
        ...("drawings" in search.tree
          ? shapes.map((each) => h("span", "", each))
          : legend.map((each) => meanings[each])),
        ...(search.files ? [entry("heat", "\u00a0", heat)] : []),
      );
      const second = tab === "compare" && comparison?.coverage;
      const differs = second && second !== search.coverage;
      write(coverage, differs ? `A: ${search.coverage} B: ${second}` : search.coverage);
    },
  };
}
