// What the kernel sends. The other end is boardwidget/widgets/inspector*.py.
import type { Shape, Side } from "../grid/scene";

export type Look = "exact" | "bound" | "win" | "loss" | "draw" | "none" | "open";

export interface Card {
  move: string;
  /** Null once the game is over. */
  turn: Side | null;
  /** A character for each square, file by file: ".", a side, or "a" or "b" for one that blinks. */
  cells: string;
  value: string;
  look: Look;
  opens: boolean;
  best: boolean;
  heat?: number;
  /** Left out of a folded row. */
  minor?: boolean;
  cut?: boolean;
  /** How many of its moves alpha-beta cut off. */
  pruned?: number;
  visits?: number;
  explore?: string;
  window?: [string, string];
  /** The positions that each compared search saw from here: 0 if skipped, null if not kept. */
  counts?: [number | null, number | null];
}

export interface Branch {
  about: string;
  chance: number | null;
  winning: string[];
  line: [string, Side][];
  children: Card[];
  /** How many folded children were left out, to be fetched when they are wanted. */
  withheld: number;
  pruned: string[];
  brief: string;
  why: string;
  waiting: number;
}

/** A path is the moves from the root, joined by spaces. */
export type Branches = Record<string, Branch>;

export interface Sight {
  root: Card;
  branches: Branches;
  selected: string;
}

export interface Frame extends Sight {
  index: number;
  total: number;
  phase: string;
  text: string;
  window: [string, string] | null;
  over: number | null;
  cutoff: number | null;
  ending: { cells: string; winning: string[] } | null;
}

export interface Comparison {
  names: [string, string];
  summary: string;
  totals: [number, number];
  byDepth: [number | null, number | null][];
  coverage: string;
  tree: Sight;
}

export interface Search {
  kind: "minimax" | "alphabeta" | "mcts" | "engine" | "trace";
  size: number;
  sides: [string, string];
  shapes: [Shape, Shape];
  /** The side to move at the root, whose view every value takes. */
  side: Side;
  headline: string;
  facts: string;
  note: string;
  coverage: string;
  solved: boolean;
  running: boolean;
  steps: boolean;
  tree: Sight;
  engine: { iterations: string[][]; moves: string[][] } | null;
  comparison: Comparison | null;
}

export interface View {
  key: number;
  caption: string;
  searchers: string[];
  search: Search | null;
  busy: string;
  failure: string;
  /** The plies of a board's searches before and after this one. */
  neighbours: [number | null, number | null] | null;
}

export const below = (path: string, move: string): string => (path ? `${path} ${move}` : move);
export const above = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf(" ")));
export const grouped = (count: number): string => count.toLocaleString("en");

/** The side whose win a card proves. */
export function winner(card: Card, search: Search): Side | null {
  if (card.look !== "win" && card.look !== "loss") return null;
  return (card.look === "win" ? search.side : 1 - search.side) as Side;
}
