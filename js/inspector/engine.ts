// How an engine's answer changed as it deepened, and its line for each first move.
import { h } from "../ui/dom";
import type { Search } from "./view";

function table(caption: string, heads: string[], rows: (Node | string)[][]): HTMLElement {
  return h(
    "table",
    {},
    h("caption", {}, caption),
    h("tr", {}, ...heads.map((head) => h("th", { scope: "col" }, head))),
    ...rows.map((row) => h("tr", {}, ...row.map((cell) => h("td", {}, cell)))),
  );
}

export function engineTables({ lines }: Search, select: (move: string) => void): HTMLElement[] {
  if (!lines) return [];
  const moves = lines.moves.map(([move = "", ...rest]) => {
    const link = h("button", { type: "button" }, move);
    link.onclick = () => select(move);
    return [h("span", "bwi-moves", link), ...rest];
  });
  // Values that were looked up have no positions to count.
  if (!lines.iterations.length) {
    const values = moves.map((row) => row.filter((_, column) => column !== 2));
    return [table("First moves", ["Move", "Value", "Then"], values)];
  }
  return [
    table("Passes", ["Depth", "Value", "Positions so far", "Best line"], lines.iterations),
    table("First moves, in the last pass", ["Move", "Value", "Positions", "Then"], moves),
  ];
}
