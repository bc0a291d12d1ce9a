// What an item of the tree looks like, and what a screen reader says of it.
import { piece } from "../grid/piece";
import { icon } from "../ui/button";
import { h } from "../ui/dom";
import type { Item } from "./outline";
import { thumbnail } from "./thumbnail";
import { type Branch, type Card, grouped, type SearchView, winner } from "./view";

export const SCISSORS =
  "M6 3a3 3 0 100 6 3 3 0 000-6M6 15a3 3 0 100 6 3 3 0 000-6M8.5 7.7L21 18M8.5 16.3L21 6";
const compact = new Intl.NumberFormat("en", { notation: "compact" });

export function valueTag(card: Card, search: SearchView): HTMLElement {
  const attributes = {
    class: "bwi-value",
    "data-look": card.look,
    "data-long": card.value.length > 11,
    "data-winner": winner(card, search),
  };
  return h("span", attributes, card.value || (card.look === "open" ? "?" : "–"));
}

export function face(item: Item, branch: Branch | undefined, search: SearchView): Element[] {
  const { card, count } = item;
  if (item.kind === "folded") {
    return [h("b", "", item.open ? "−" : `${count}`), h("span", "", item.open ? "fewer" : "more")];
  }
  if (item.kind === "waiting") return [h("b", "", `${count}`), h("span", "", "to try")];
  if (item.kind === "pruned") {
    const moves = count <= 2 ? branch?.pruned.join(" ") : count;
    return [h("b", "", `${moves} ${search.skipped}`), h("span", "", branch?.brief)];
  }
  const parts = [
    h(
      "span",
      "bwi-title",
      h("b", "", card.move || "root"),
      card.turn === null
        ? h("span", "bwi-turn", "end")
        : h("span", "bwi-turn", piece(search.shapes, card.turn)),
    ),
    search.files > 0 && thumbnail(card.cells, card.move, search),
    valueTag(card, search),
    card.visits !== undefined && h("span", "bwi-small", visits(card.visits)),
    ...figures(card).map((text) => h("span", "bwi-small", text)),
    card.counts && counts(card.counts),
    card.window && h("span", "bwi-window", `α ${card.window[0]}  β ${card.window[1]}`),
    card.opens && knob(item),
    card.cut && h("span", "bwi-knob bwi-cut", "…"),
  ];
  return parts.filter((part) => part instanceof Element);
}

/** A closed node already tells how many of its moves were pruned. */
function knob({ open, card }: Item): HTMLElement {
  const pruned = !open && card.pruned ? [icon(SCISSORS), `${card.pruned}`] : [];
  return h("span", "bwi-knob", open ? "−" : "+", ...pruned);
}

const figures = (card: Card) =>
  Object.entries(card.figures ?? {}).map(([name, [text]]) => `${name} ${text}`);

const visits = (count: number) => `${compact.format(count)} visit${count === 1 ? "" : "s"}`;

function counts(pair: (number | null)[]): HTMLElement {
  const skipper = pair.indexOf(0);
  if (skipper >= 0) return h("span", "bwi-small bwi-skip", `${"AB"[skipper]} skipped`);
  const each = pair.map((count, index) =>
    h("b", { "data-series": index }, count === null ? "?" : compact.format(count)),
  );
  return h("span", "bwi-small bwi-counts", ...each);
}

export function spoken(item: Item, branch: Branch | undefined, search: SearchView): string {
  const { card, count } = item;
  if (item.kind === "folded") return item.open ? "Show fewer moves" : `Show ${count} more moves`;
  if (item.kind === "waiting") return `${count} still to try`;
  if (item.kind === "pruned") return `${count} ${search.skipped}: ${branch?.brief}`;
  return [
    card.move || "root",
    card.value,
    card.turn === null ? "game over" : `${search.sides[card.turn]} to move`,
    card.visits !== undefined && visits(card.visits),
    ...figures(card),
    ...(card.counts ?? []).map(
      (seen, index) =>
        seen !== null && `${"AB"[index]} ${seen ? `saw ${grouped(seen)}` : "skipped it"}`,
    ),
    card.pruned && `${card.pruned} moves pruned`,
    card.cut && "not kept further",
    card.move && card.best && "best",
  ]
    .filter(Boolean)
    .join(", ");
}
