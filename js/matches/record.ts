import type { LevelRecord, MatchesView } from "../generated/matches";
import { h, set } from "../ui/dom";

const RESULTS = ["won", "drawn", "lost"] as const;

export function createRecord() {
  const heads = ["Your record", "Won", "Drawn", "Lost"].map((text) => h("th", {}, text));
  const body = h("tbody");
  const head = h("thead", "", h("tr", "", ...heads, h("td")));
  const element = h("table", "bw-matches-record", head, body);

  function draw({ record }: MatchesView): void {
    set(element, { hidden: record.length === 0 });
    body.replaceChildren(...record.map(line));
  }
  return { element, draw };
}

function line(tally: LevelRecord): HTMLElement {
  const shares = RESULTS.map((result) =>
    h("span", { "data-result": result, style: `flex: ${tally[result]}` }),
  );
  return h(
    "tr",
    "",
    h("th", { scope: "row" }, tally.level, h("span", "bw-muted", ` · ${tally.game}`)),
    ...RESULTS.map((result) => h("td", "", `${tally[result]}`)),
    h("td", "", h("div", { class: "bw-matches-bar", "aria-hidden": true }, ...shares)),
  );
}
