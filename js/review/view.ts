// Words for what the kernel says about a review.
import type { ReviewView, Wire } from "../generated/review";
import type { Side } from "../grid/scene";
import { titled } from "../ui/dom";

export type { ReviewView };
export type Grade = NonNullable<ReviewView["grades"][number]>;
export type Label = NonNullable<ReviewView["labels"][number]>;
export type Activity = Wire["requests"]["open"][0]["activity"];

export interface Part {
  el: HTMLElement;
  draw(view: ReviewView): void;
}

export const GLYPHS: Record<Grade, string> = {
  good: "",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};

export const sideName = (view: ReviewView, side: Side): string => titled(view.scene.sides[side]);

/** "4. c3" for the first move of a pair, and "4… c3" for the second. */
export function moveName(view: ReviewView, ply: number): string {
  return `${Math.ceil(ply / 2)}${ply % 2 ? "." : "…"} ${view.moves[ply - 1]}`;
}

export const percent = (chance: number): string => `${Math.round(chance * 100)}%`;

/** Who stands better after `ply` moves. */
export function standing(view: ReviewView, ply: number): string {
  const chance = view.chances[ply];
  if (chance == null) return "Not graded yet";
  const leader = sideName(view, chance >= 0.5 ? 0 : 1);
  if (chance === 0 || chance === 1) return `${leader} wins`;
  if (view.exact) return "Drawn";
  const likely = chance === 0.5 ? "Even" : `${leader} ${percent(Math.max(chance, 1 - chance))}`;
  return [likely, proof(view, ply)].filter(Boolean).join(" · ");
}

/** The proved result after `ply` moves, if there is one. */
export function proof(view: ReviewView, ply: number): string {
  const result = view.proved[ply];
  if (!result) return "";
  const winner = sideName(view, result === "win" ? 0 : 1);
  return `with best play, ${result === "draw" ? "a draw" : `${winner} wins`}`;
}
