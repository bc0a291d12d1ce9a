import type { MatchesView, Wire } from "../generated/matches";
import type { Link } from "../ui/connection";
import { h, set, titled } from "../ui/dom";

const RESULTS = ["won", "lost", "drawn", "unfinished"];

export function createFilters(link: Link<Wire>) {
  const game = menu("Game");
  const opponent = menu("Opponent");
  const result = menu("Result");
  const element = h("div", "bw-row bw-matches-filters", game, opponent, result);
  element.onchange = () =>
    link.ask("filter", { game: game.value, opponent: opponent.value, result: result.value });

  function draw({ games, opponents, filters, total }: MatchesView): void {
    set(element, { hidden: total < 2 });
    fill(game, "All games", games, filters.game);
    fill(opponent, "All opponents", opponents, filters.opponent);
    fill(result, "All results", RESULTS, filters.result, titled);
  }
  return { element, draw };
}

const menu = (label: string) => h("select", { class: "bw-field", "aria-label": label });

/** The options are left alone unless they change, as the menu may be open. */
function fill(
  select: HTMLSelectElement,
  all: string,
  choices: string[],
  chosen: string,
  label = (text: string) => text,
): void {
  const values = [...new Set(["", ...choices, chosen])];
  if (JSON.stringify([...select.options].map((each) => each.value)) !== JSON.stringify(values)) {
    select.replaceChildren(...values.map((value) => h("option", { value }, label(value) || all)));
  }
  select.value = chosen;
}
