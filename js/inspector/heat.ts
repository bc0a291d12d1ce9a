// The heat map: what each square says of the moves that end on it.
import { squaresOf } from "../grid/scene";
import { h, named, set } from "../ui/dom";
import type { Outline } from "./outline";
import { type Branch, below, type Card, type SearchView, winner } from "./view";

const NUMBERED = 5; // more badges than this hide the values

export const badge = (index: number, mover: number) =>
  h("span", { class: "bwi-badge", "data-winner": mover }, `${index + 1}`);

/** The moves from `parent`, the most promising first. */
export function ranked(branch: Branch, parent: Card, search: SearchView): Card[] {
  function merit(card: Card): number {
    const side = winner(card, search);
    if (card.best) return 3;
    return side === null ? (card.heat ?? 0) : side === parent.turn ? 2 : -1;
  }
  return [...branch.children].sort((one, other) => merit(other) - merit(one));
}

/** A square: a button if the search rates a move to it. `shown` may name figures to show. */
export function candidate(
  name: string,
  moves: Card[],
  branch: Branch,
  outline: Outline,
  search: SearchView,
  shown: string[],
): HTMLElement {
  const endsHere = (move: string) => squaresOf(move).at(-1) === name;
  const found = moves.find(({ move }) => endsHere(move));
  const card = found && showing(found, shown);
  const pruned = branch.pruned.some(endsHere);
  const square = card || pruned ? h("button", { type: "button", tabindex: -1 }) : h("div");
  const { path } = outline;
  if (card) {
    set(square, {
      "data-look": card.look,
      "data-winner": winner(card, search),
      "data-best": card.best,
      "data-visited": card.look === "none" && !!card.visits,
    });
    square.style.setProperty("--heat", `${card.heat ?? 0}`);
    const long = moves.some(({ look, value }) => look === "bound" && value.length > 5);
    const tally = card.visits === undefined ? "" : `×${card.visits}`;
    const second = card.figures?.[shown[1] ?? ""]?.[0];
    const label = [card.move, card.value, second, card.best && "best"].filter(Boolean).join(", ");
    square.append(...named(figures(card, long, shown[1] ? second : tally), label));
    square.onclick = () => outline.select(below(path, card.move), true);
  } else if (pruned) {
    set(square, { "aria-label": `${name}, ${search.skipped}`, "data-look": "pruned" });
    square.onclick = () => outline.select(`${path}#pruned`);
  }
  const badges = branch.line
    .slice(0, shown.length ? 0 : NUMBERED)
    .flatMap(([move, mover], index) => (endsHere(move) ? [badge(index, mover)] : []));
  if (badges.length)
    square.append(h("span", { class: "bwi-badges", "aria-hidden": true }, ...badges));
  return square;
}

/** `card` with the first of the figures `shown` in place of its value. */
export function showing(card: Card, [figure]: string[]): Card {
  if (!figure) return card;
  const [value, heat] = card.figures?.[figure] ?? ["", 0];
  return { ...card, value, heat, look: "exact", best: false };
}

/** A value as a square has room for it. */
function figures({ move, value }: Card, stacked: boolean, tally = ""): HTMLElement[] {
  const [, result, distance] = value.match(/^(\D+) (\w+ \d+)$/) ?? [];
  if (result || value === "draw") {
    return [h("span", "bwi-proof", h("b", "", result ?? value), h("small", "", distance))];
  }
  const [from, to] = squaresOf(move);
  const [number = "", sign = ""] = value.split(" ").reverse();
  const above = [to && `${from}→`, stacked && sign].filter(Boolean).join(" ");
  const figure = (stacked ? "" : sign) + number;
  return [
    h("small", "", above),
    h("b", "", figure || tally || "·"),
    h("small", "", figure && tally),
  ];
}
