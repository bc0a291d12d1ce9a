// The tables that a search brings, such as an engine's passes and its line for each first move.
import { h } from "../ui/dom";
import type { SearchView } from "./view";

export function table(
  [caption, heads, rows, ofMoves]: SearchView["tables"][number],
  select?: (move: string) => void,
): HTMLElement {
  const cell = (text: string, column: number) => {
    if (column || !ofMoves) return h("td", {}, text);
    const link = h("button", { type: "button" }, text);
    link.onclick = () => select?.(text);
    return h("td", {}, h("span", "bwi-moves", link));
  };
  return h(
    "table",
    {},
    h("caption", {}, caption),
    h("tr", {}, ...heads.map((head) => h("th", { scope: "col" }, head))),
    ...rows.map((row) => h("tr", {}, ...row.map(cell))),
  );
}
