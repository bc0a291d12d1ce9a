// What the kernel says about a review. It is written by boardwidget/widgets/review_view.py.
import type { Scene, Side } from "../grid/scene";
import { titled } from "../ui/dom";

export type Grade = "good" | "inaccuracy" | "mistake" | "blunder";

export interface Comment {
  best: string;
  why: string;
  advice: string;
  /** The mover's chances, from 0 to 1. */
  before: number;
  after: number;
  refuted: boolean;
}

export interface View {
  scene: Scene;
  ply: number;
  plies: number;
  moves: string[];
  movers: Side[];
  /** One for each move; null until it is graded. */
  grades: (Grade | null)[];
  /** The first side's, one for each position. */
  chances: (number | null)[];
  names: [string | null, string | null];
  result: string;
  /** The game is solved, so a chance is a win, a draw or a loss. */
  exact: boolean;
  turningPly: number | null;
  /** On the move that led to the position shown. */
  comment: Comment | null;
  waiting: boolean;
  error: string;
}

export interface Part {
  el: HTMLElement;
  draw(view: View): void;
}

export const GLYPHS: Record<Grade, string> = {
  good: "",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};

export const sideName = (view: View, side: Side): string => titled(view.scene.sides[side]);

/** "4. c3" for the first move of a pair, and "4… c3" for the second. */
export function moveName(view: View, ply: number): string {
  return `${Math.ceil(ply / 2)}${ply % 2 ? "." : "…"} ${view.moves[ply - 1]}`;
}

export const percent = (chance: number): string => `${Math.round(chance * 100)}%`;

/** Who stands better after `ply` moves. */
export function standing(view: View, ply: number): string {
  const chance = view.chances[ply];
  if (chance == null) return "Not graded yet";
  const leader = sideName(view, chance >= 0.5 ? 0 : 1);
  if (chance === 0 || chance === 1) return `${leader} wins`;
  return view.exact ? "Drawn" : `${leader} ${percent(Math.max(chance, 1 - chance))}`;
}
