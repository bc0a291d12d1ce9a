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

export function engineTables({ engine }: Search, select: (move: string) => void): HTMLElement[] {
  if (!engine) return [];
  const moves = engine.moves.map(([move = "", ...rest]) => {
    const link = h("button", { type: "button" }, move);
    link.onclick = () => select(move);
    return [h("span", "bwi-moves", link), ...rest];
  });
  const heads = ["Value", "Positions"];
  const deepening = table("Iterations", ["Depth", ...heads, "Best line"], engine.iterations);
  const first = table("First moves", ["Move", ...heads, "Then"], moves);
  return engine.iterations.length ? [deepening, first] : [first];
}
