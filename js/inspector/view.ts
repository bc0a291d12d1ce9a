// What the kernel sends, and how to read it. A path is the moves from the root, joined by spaces.
import type { Branch, Card, SearchView } from "../generated/inspector";
import type { Side } from "../grid/scene";

export type {
  Branch,
  Card,
  Excerpt,
  Frame,
  InspectorView,
  PairView,
  SearchView,
  WholeTrees,
} from "../generated/inspector";
export type Branches = Record<string, Branch>;

export const below = (path: string, move: string): string => (path ? `${path} ${move}` : move);
export const above = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf(" ")));
export const grouped = (count: number): string => count.toLocaleString("en");

/** The side whose win a card proves. */
export function winner(card: Card, search: SearchView): Side | null {
  if (card.look !== "win" && card.look !== "loss") return null;
  return (card.look === "win" ? search.side : 1 - search.side) as Side;
}
